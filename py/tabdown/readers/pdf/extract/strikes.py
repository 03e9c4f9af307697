"""Finds the words that a line is drawn through."""

from bisect import bisect_left
from itertools import compress

import numpy as np

from tabdown.readers.pdf.extract.boxes import NOTHING, last_under
from tabdown.readers.pdf.extract.bulk import Array, changes
from tabdown.readers.pdf.extract.fonts import Faces
from tabdown.readers.pdf.extract.glyphs import HIDDEN, STRUCK, Glyphs, decode
from tabdown.readers.pdf.extract.probes import Canvas, switched_off
from tabdown.readers.pdf.page import Box

# In ems above the baseline: an underline is below the first, and an overbar above the second.
_LOWEST, _HIGHEST = 0.15, 0.48
# In ems: a strike ends with its words or the space beside them. A rule of a table or chart that
# happens to cross some text runs on.
_MAX_OVERHANG = 0.7
_MAX_SHORTFALL = 0.12  # in ems: the bar of a built-up letter, or a stroke of a map, stops short
_MIN_LENGTH = 4  # in points: what is shorter may be a letter of a map, drawn as a shape
_CLEAR = 2  # in points above and below a strike: past the edge of the thickest


def strike_marked(glyphs: Glyphs, areas: list[Box]) -> Glyphs:
    """An annotation names the area that it strikes out."""
    if not areas:
        return glyphs
    return glyphs.flagged(last_under(glyphs.boxes, areas, glyphs.frame.size) != NOTHING, STRUCK)


def strike_ruled(
    glyphs: Glyphs, faces: Faces, rules: list[Box], canvas: Canvas
) -> tuple[Glyphs, set[Box]]:
    """Also gives the rules that strike."""
    struck = {
        rule: chosen
        for rule, crossed in _crossings(glyphs, rules).items()
        if len(chosen := _struck_by(rule, np.concatenate(crossed), glyphs, faces))
    }
    if not struck:
        return glyphs, set()
    with switched_off(glyphs.runs.objects):
        seen = list(compress(struck, _stand_alone(list(struck), canvas)))
    if seen:
        glyphs = glyphs.flagged(np.concatenate([struck[rule] for rule in seen]), STRUCK)
    return glyphs, set(seen)


def _stand_alone(rules: list[Box], canvas: Canvas) -> list[bool]:
    """Whether each shows on a plain ground. Tables paint strips that do not show, maps are busy."""
    left, level, right, _ = np.array(rules).T
    inset = (right - left) / 8  # clear of a box around the words
    bands = [(-_CLEAR, _CLEAR), (-_CLEAR - 1, -_CLEAR), (_CLEAR, _CLEAR + 1)]
    boxes = np.hstack([[left + inset, level + a, right - inset, level + b] for a, b in bands])
    on, above, below = canvas.are_flat(boxes).reshape(len(bands), -1)
    alone: list[bool] = (~on & (above | below)).tolist()
    return alone


def _crossings(glyphs: Glyphs, rules: list[Box]) -> dict[Box, list[Array]]:
    """The glyphs of each stretch of a line that a rule passes through at half height."""
    if not rules:
        return {}
    (starts,) = changes(glyphs.baselines).nonzero()
    baselines, runs = glyphs.baselines[starts], glyphs.owners[starts]
    ems, levels = glyphs.runs.sizes[runs], np.array(sorted({rule[1] for rule in rules}))
    firsts = levels.searchsorted(baselines - _HIGHEST * ems)
    lasts = levels.searchsorted(baselines - _LOWEST * ems)
    (lines,) = ((firsts < lasts) & (glyphs.runs.turns[runs] == glyphs.frame.turns)).nonzero()
    if not len(lines):
        return {}
    rules = sorted(rules, key=lambda rule: rule[1])
    tops, ends = [rule[1] for rule in rules], np.append(starts[1:], len(glyphs.codes))
    lefts = np.minimum.reduceat(glyphs.lefts, starts)
    rights = np.maximum.reduceat(glyphs.rights, starts)
    crossings: dict[Box, list[Array]] = {}
    for start, end, left, right, baseline, em in zip(
        *(each[lines].tolist() for each in (starts, ends, lefts, rights, baselines, ems)),
        strict=True,
    ):
        level = (bisect_left(tops, baseline - height * em) for height in (_HIGHEST, _LOWEST))
        for rule in rules[slice(*level)]:
            if rule.left < right and left < rule.right > rule.left + _MIN_LENGTH:
                crossings.setdefault(rule, []).append(np.arange(start, end))
    return crossings


def _struck_by(rule: Box, crossed: Array, glyphs: Glyphs, faces: Faces) -> Array:
    middles = (glyphs.lefts[crossed] + glyphs.rights[crossed]) / 2
    under = (rule.left < middles) & (middles < rule.right) & (glyphs.flags[crossed] & HIDDEN == 0)
    chosen: Array = crossed[under]
    if not any(map(str.isalnum, decode(glyphs.codes[chosen]))):
        return chosen[:0]
    run = glyphs.owners[chosen[0]]
    overhangs = (glyphs.lefts[chosen].min() - rule.left, rule.right - glyphs.rights[chosen].max())
    em = glyphs.runs.sizes[run]
    fits = all(-_MAX_SHORTFALL * em < overhang < _MAX_OVERHANG * em for overhang in overhangs)
    return chosen if fits and not faces.fonts[faces.of_runs[run]].math else chosen[:0]
