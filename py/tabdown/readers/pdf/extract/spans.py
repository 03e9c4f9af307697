"""Groups glyphs into spans, and finds the spaces between their words."""

from array import array
from collections.abc import Sequence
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
    moved = gaps > WIDE_GAP
    moved[1:] |= lefts[:-1] - lefts[1:] > _MAX_STEP_BACK * ems[1:]
    moved[1:] |= np.abs(glyphs.baselines[1:] - glyphs.baselines[:-1]) > 0.08 * ems[1:]
    for sign in heights:
        moved[sign : sign + 2] = True
    slanted = glyphs.turns == DIAGONAL
    diagonal = slanted[runs] if slanted.any() else np.zeros(len(runs), bool)
    targets = _link_targets(glyphs, links, ems)
    breaks = changes(changes(*looks).cumsum()[runs], targets) | (moved & ~diagonal)
    starts = np.flatnonzero(breaks)
    ends = np.append(starts[1:], len(runs))
    spaces = _find_spaces(glyphs, gaps, starts, ends, diagonal) & ~breaks
    if any(font.style & CODE for font in fonts):
        fixed = np.array([font.style & CODE for font in fonts], bool)[run_fonts][runs]
        spaces &= ~fixed | (gaps > _MIN_FIXED_SPACE)

    places = np.arange(len(runs)) + spaces.cumsum()
    codes = np.full(places[-1] + 1, ord(" "), np.uint32)
    codes[places] = glyphs.codes
    text = decode(codes)
    edges = (_spread(lefts, places), _spread(rights, places))

    own = runs[starts]
    modes = call_each("FPDFTextObj_GetTextRenderMode", len(own), glyphs.objects[own])
    faces = _faces(fonts, run_fonts[own], modes == _FILL_AND_STROKE, glyphs.leaning[own])
    urls = [None, *(link.url for link in links)]
    spans = [
        Span(text[start : last + 1], left, right, baseline, size, face, colour, urls[target],
             spaced, start, edges)
        for start, last, left, right, baseline, size, face, colour, target, spaced in zip(
            places[starts].tolist(),
            places[ends - 1].tolist(),
            lefts[starts].tolist(),
            np.maximum.reduceat(rights, starts).tolist(),
            glyphs.baselines[starts].tolist(),
            sizes[own].tolist(),
            faces,
            glyphs.colours[own].tolist(),
            targets[starts].tolist(),
            (glyphs.spaced & (gaps > _MIN_STATED_SPACE) & (gaps < WIDE_GAP))[starts].tolist(),
            strict=True,
        )
    ]  # fmt: skip
    if tags:
        for span, content in zip(spans, looks[-1][own].tolist(), strict=True):
            span.tag = tags.get(content)
    for sign, height in heights.items():
        spans[int(starts.searchsorted(sign, "right")) - 1].formula = Formula("", *height)
    invisible = (modes == _INVISIBLE_MODE) | ((glyphs.opacities[own] == 0) & (modes == 0))
    return Drawn(spans, glyphs.turns[own], invisible)


def _spread(values: Array, places: Array) -> Sequence[float]:
    """Values for each character of the page's text, compact and quick to index."""
    spread = np.zeros(places[-1] + 1, np.float32)
    spread[places] = values
    return array("f", spread.tobytes())


def _faces(fonts: list[Font], indices: Array, stroked: Array, leaning: Array) -> list[Font]:
    """Each span's font, with the bold and italic that its drawing adds."""
    added = stroked * BOLD + leaning * ITALIC
    faces = [fonts[index] for index in indices.tolist()]
    for index in np.flatnonzero(added).tolist():
        font = faces[index]
        style = PLAIN if font.math else font.style | int(added[index])
        faces[index] = Font(font.name, style, font.math)
    return faces


def _link_targets(glyphs: Glyphs, links: list[Link], ems: Array) -> Array:
    """For each glyph, the number of the link that covers its middle, or 0."""
    targets = np.zeros(len(ems), np.intp)
    if links:
        middles = glyphs.baselines - 0.3 * ems
        order = middles.argsort(kind="stable")
        middles, centres = middles[order], ((glyphs.lefts + glyphs.rights) / 2)[order]
        for number, (box, _) in enumerate(links, 1):
            first, last = middles.searchsorted((box.top, box.bottom))
            level = centres[first:last]
            targets[order[first:last][(level >= box.left) & (level <= box.right)]] = number
    return targets


def _find_spaces(glyphs: Glyphs, gaps: Array, starts: Array, ends: Array, diagonal: Array) -> Array:
    """Whether a space comes before each glyph."""
    codes = glyphs.codes
    apart = (gaps > WORD_GAP) & ~diagonal
    stated = glyphs.spaced & ((gaps > _MIN_STATED_SPACE) | diagonal)
    if codes.max() >= _FIRST_IDEOGRAPH:
        ideographs = (codes >= _FIRST_IDEOGRAPH) & (codes <= _LAST_IDEOGRAPH) | (codes >> 8 == 0xFF)
        apart[1:] &= ~(ideographs[1:] | ideographs[:-1]) | (gaps[1:] > 0.5)
        stated[1:] &= ~(ideographs[1:] & ideographs[:-1]) | (gaps[1:] > 0.2)
    spaces: Array = apart | stated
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
    return spaces
