"""Groups glyphs into spans, and finds the spaces between their words."""

from array import array
from collections.abc import Sequence
from itertools import repeat
from typing import NamedTuple

import numpy as np

from tabdown.model import BOLD, CODE, ITALIC, PLAIN
from tabdown.readers.pdf.extract.annotations import Link
from tabdown.readers.pdf.extract.bulk import Array, call_each, changes
from tabdown.readers.pdf.extract.characters import (
    compose_accents,
    compose_negations,
    drop_unseen_hyphens,
    sort_right_to_left,
)
from tabdown.readers.pdf.extract.glyphs import DIAGONAL, Glyphs, decode
from tabdown.readers.pdf.extract.symbols import centre_large_signs
from tabdown.readers.pdf.page import WIDE_GAP, WORD_GAP, Font, Formula, Span, Tag

_FILL_AND_STROKE = 2  # the render mode that makes a bold face from a regular one
_INVISIBLE_MODE = 3
# In ems. Italic letters overhang their space, so one that the file states may measure below 0.
_MIN_STATED_SPACE = -0.1
# Accents and the letters of a ligature step back, but never by a whole letter and more.
_MAX_STEP_BACK = 0.7
_MIN_FIXED_SPACE = 0.3  # listings spread their letters, and a real space is a whole cell
_MIN_TRACKING = 0.09
_FIRST_IDEOGRAPH, _LAST_IDEOGRAPH = 0x2E80, 0x9FFF


class Drawn(NamedTuple):
    """Spans, and how each is drawn."""

    spans: list[Span]
    turns: Array
    invisible: Array


def build_spans(
    glyphs: Glyphs, fonts: list[Font], run_fonts: Array, links: list[Link], tags: dict[int, Tag]
) -> Drawn:
    sort_right_to_left(glyphs)
    compose_accents(glyphs)
    drop_unseen_hyphens(glyphs)
    heights = {}
    if any(font.math for font in fonts):
        compose_negations(glyphs, fonts, run_fonts)
        heights = centre_large_signs(glyphs, fonts, run_fonts)
    runs, lefts, rights = glyphs.runs, glyphs.lefts, glyphs.rights
    sizes = np.maximum(glyphs.sizes, 0.01)
    ems = sizes[runs]
    gaps = np.zeros(len(runs))
    gaps[1:] = (lefts[1:] - rights[:-1]) / ems[1:]
    looks = [run_fonts, sizes, glyphs.colours, glyphs.leaning, glyphs.turns]
    if tags:
        looks.append(call_each("FPDFPageObj_GetMarkedContentID", len(sizes), glyphs.objects))
    breaks = _find_moves(glyphs, gaps, ems)
    for sign in heights:
        breaks[sign : sign + 2] = True
    diagonal = (glyphs.turns == DIAGONAL)[runs] if DIAGONAL in glyphs.turns else None
    if diagonal is not None:
        breaks &= ~diagonal
    breaks |= changes(changes(*looks).cumsum()[runs])
    if links:
        targets = _link_targets(glyphs, links, ems)
        breaks |= changes(targets)
    (starts,) = breaks.nonzero()
    ends = np.concatenate((starts[1:], [len(runs)]))
    stated = glyphs.spaced & (gaps > _MIN_STATED_SPACE)
    spaces = _find_spaces(glyphs, gaps, stated)
    if diagonal is not None:
        spaces[diagonal] = glyphs.spaced[diagonal]
    _close_up_tracking(spaces, glyphs, gaps, starts, ends)
    spaces[starts] = False
    if any(font.style & CODE for font in fonts):
        fixed = np.array([font.style & CODE for font in fonts], bool)[run_fonts][runs]
        spaces &= ~fixed | (gaps > _MIN_FIXED_SPACE)

    places = np.arange(len(runs)) + spaces.cumsum()
    shown = np.ones(places[-1] + 1, bool)
    shown[places[spaces] - 1] = False
    codes = np.full(len(shown), ord(" "), np.uint32)
    codes[shown] = glyphs.codes
    text = decode(codes)

    own = runs[starts]
    modes = call_each("FPDFTextObj_GetTextRenderMode", len(own), glyphs.objects[own])
    orders = places[starts].tolist()
    urls = [None, *(link.url for link in links)]
    spans = list(
        map(
            Span,
            [text[a : b + 1] for a, b in zip(orders, places[ends - 1].tolist(), strict=True)],
            lefts[starts].tolist(),
            np.maximum.reduceat(rights, starts).tolist(),
            glyphs.baselines[starts].tolist(),
            sizes[own].tolist(),
            _faces(fonts, run_fonts[own], modes == _FILL_AND_STROKE, glyphs.leaning[own]),
            glyphs.colours[own].tolist(),
            [urls[target] for target in targets[starts].tolist()] if links else repeat(None),
            (stated[starts] & (gaps[starts] < WIDE_GAP)).tolist(),
            orders,
            repeat((_spread(lefts, shown), _spread(rights, shown))),
        )
    )
    if tags:
        for span, content in zip(spans, looks[-1][own].tolist(), strict=True):
            span.tag = tags.get(content)
    for sign, height in heights.items():
        spans[int(starts.searchsorted(sign, "right")) - 1].formula = Formula("", *height)
    invisible = (modes == _INVISIBLE_MODE) | ((glyphs.opacities[own] == 0) & (modes == 0))
    return Drawn(spans, glyphs.turns[own], invisible)


def _find_moves(glyphs: Glyphs, gaps: Array, ems: Array) -> Array:
    """Whether each glyph stands too far from the one before to share its span."""
    lefts, baselines, ems = glyphs.lefts, glyphs.baselines, ems[1:]
    moved = gaps > WIDE_GAP
    later = moved[1:]
    later |= lefts[:-1] - lefts[1:] > _MAX_STEP_BACK * ems
    later |= np.abs(baselines[1:] - baselines[:-1]) > 0.08 * ems
    return moved


def _spread(values: Array, shown: Array) -> Sequence[float]:
    """Values for each character of the page's text, compact and quick to index."""
    spread = np.zeros(len(shown), np.float32)
    spread[shown] = values
    return array("f", spread.tobytes())


def _faces(fonts: list[Font], indices: Array, stroked: Array, leaning: Array) -> list[Font]:
    """Each span's font, with the bold and italic that its drawing adds."""
    faces = [fonts[index] for index in indices.tolist()]
    for index in (stroked | leaning).nonzero()[0].tolist():
        font = faces[index]
        added = BOLD * stroked.item(index) | ITALIC * leaning.item(index)
        style = PLAIN if font.math else font.style | added
        faces[index] = font.styled(style)
    return faces


def _link_targets(glyphs: Glyphs, links: list[Link], ems: Array) -> Array:
    """For each glyph, the number of the link that covers its middle, or 0."""
    targets = np.zeros(len(ems), np.intp)
    middles = glyphs.baselines - 0.3 * ems
    order = middles.argsort(kind="stable")
    middles, centres = middles[order], ((glyphs.lefts + glyphs.rights) / 2)[order]
    for number, (box, _) in enumerate(links, 1):
        first, last = middles.searchsorted((box.top, box.bottom))
        level = centres[first:last]
        targets[order[first:last][(level >= box.left) & (level <= box.right)]] = number
    return targets


def _find_spaces(glyphs: Glyphs, gaps: Array, stated: Array) -> Array:
    """Whether a space comes before each glyph."""
    codes = glyphs.codes
    apart = gaps > WORD_GAP
    if glyphs.unusual and codes.max() >= _FIRST_IDEOGRAPH:
        ideographs = (codes >= _FIRST_IDEOGRAPH) & (codes <= _LAST_IDEOGRAPH) | (codes >> 8 == 0xFF)
        apart[1:] &= ~(ideographs[1:] | ideographs[:-1]) | (gaps[1:] > 0.5)
        stated = stated.copy()
        stated[1:] &= ~(ideographs[1:] & ideographs[:-1]) | (gaps[1:] > 0.2)
    spaces: Array = apart | stated
    return spaces


def _close_up_tracking(
    spaces: Array, glyphs: Glyphs, gaps: Array, starts: Array, ends: Array
) -> None:
    """In letter-spaced text, only the gaps that are wider than the rest are spaces."""
    codes = glyphs.codes
    loose = gaps > _MIN_TRACKING
    loose[starts] = False
    inner = ends - starts - 1
    tracked = (inner >= 3) & (np.add.reduceat(loose, starts, dtype=np.intp) > 0.8 * inner)
    for start, end in zip(starts[tracked].tolist(), ends[tracked].tolist(), strict=True):
        if sum(map(str.isalpha, decode(codes[start:end]))) > 0.6 * (end - start):
            between = gaps[start + 1 : end]
            words = between > np.sort(between)[len(between) // 2] + WORD_GAP
            # A few letters with a space after each, such as "a b c d", are not one word.
            if words.any() or end - start > 5 or not glyphs.spaced[start + 1 : end].all():
                spaces[start + 1 : end] = words
