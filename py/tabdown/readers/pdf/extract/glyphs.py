"""Reads every glyph of a page into arrays."""

import re
from codecs import utf_32_le_decode
from dataclasses import dataclass

import numpy as np

from tabdown.readers.pdf.extract.bulk import (
    Array,
    call_each,
    changes,
    read_colours,
    read_structs,
)
from tabdown.readers.pdf.extract.frame import Frame
from tabdown.readers.pdf.page import AXIS

_LINE_END_HYPHEN = 2  # PDFium's own code for it
_SPACES = (0x20, 0x09, 0xA0, 0x202F, 0x205F, 0x3000, *range(0x2000, 0x200B))
_NOT_SHOWN = (0x0A, 0x0D, 0xFEFF, 0xFFFE, 0xFFFF, 0x200B, 0x200E, 0x200F, *range(0x202A, 0x202F))
_GLYPH, _SPACE, _NOTHING = range(3)
_KINDS = np.zeros(0x10001, np.uint8)
_KINDS[list(_SPACES)] = _SPACE
_KINDS[list(_NOT_SHOWN)] = _NOTHING

RESCUED = 0xF700  # where unmapped glyphs with control codes are put, in the private use area
DIAGONAL = 4  # in place of a number of quarter turns
_DOWNWARDS = 3
_EAST_ASIAN = re.compile("[\u3000-\U0010ffff]")
# The tangent of 8 degrees: the text layer of a crooked scan stays below it.
_MAX_TILT = 0.14
# Letters that lean by more than 8 degrees are italics made from an upright font.
_MIN_LEAN = 0.14


@dataclass(slots=True)
class Glyphs:
    """The glyphs that are not spaces, in drawing order. A run is one text object of the file.

    Each glyph is measured on the page turned so that its own run is upright.
    """

    text_page: int
    frame: Frame
    unusual: str  # all but printable ASCII: few on most pages, so quick to search
    indices: Array  # in PDFium's text page
    codes: Array
    spaced: Array
    lefts: Array
    rights: Array
    baselines: Array
    runs: Array
    # For each run:
    objects: Array
    fonts: Array
    sizes: Array
    colours: Array
    opacities: Array
    leaning: Array
    turns: Array


def read_codes(text_page: int, count: int) -> Array:
    codes = call_each("FPDFText_GetUnicode", count, text_page, range(count)).astype(np.uint32)
    _mend_control_codes(text_page, codes)
    if count and codes.max() >= 0xD800:
        kinds = codes >> 10
        pairs = np.flatnonzero((kinds[:-1] == 0x36) & (kinds[1:] == 0x37))
        codes[pairs] = 0x10000 + ((codes[pairs] & 0x3FF) << 10) + (codes[pairs + 1] & 0x3FF)
        codes[pairs + 1] = 0xFEFF
        codes[(codes >> 11 == 0x1B) | (codes > 0x10FFFF)] = 0xFFFD
    return codes


def _mend_control_codes(text_page: int, codes: Array) -> None:
    """TeX's fonts have glyphs at the codes of tab and line end: move those out of the way."""
    (low,) = (codes <= 13).nonzero()
    if decode(codes[low]).replace("\r\n", ""):
        unmapped = call_each("FPDFText_HasUnicodeMapError", len(low), text_page, low) > 0
        codes[low[unmapped]] += RESCUED
        codes[codes == _LINE_END_HYPHEN] = ord("-")


def decode(codes: Array) -> str:
    return utf_32_le_decode(codes.data, "strict", True)[0]


def read_glyphs(text_page: int, codes: Array, frame: Frame) -> Glyphs | None:
    kinds = _KINDS[np.minimum(codes, len(_KINDS) - 1)]
    shown = kinds == _GLYPH
    (indices,) = shown.nonzero()
    count = len(indices)
    if not count:
        return None
    own = codes[shown]
    unusual = decode(own[(own < 0x20) | (own > 0x7E)])
    objects = call_each("FPDFText_GetTextObject", count, text_page, indices)
    starts = changes(objects)
    runs = starts.cumsum() - 1
    objects, firsts = objects[starts], indices[starts]
    matrices = read_structs("FPDFText_GetMatrix", len(firsts), text_page, firsts, floats=6)
    nominal = read_structs("FPDFTextObj_GetFontSize", len(firsts), objects, floats=1)[0]
    sizes, leaning, turns = _measure_runs(matrices, nominal)
    boxes = read_structs("FPDFText_GetLooseCharBox", count, text_page, indices, floats=4)
    vertical = _EAST_ASIAN.search(unusual) and _is_vertical(codes, boxes)
    if vertical:
        turns[:] = _DOWNWARDS
    frame, lefts, rights, baselines = _stand_upright(frame, boxes, matrices[4:], turns, runs)
    baselines = _column_baselines(frame, boxes, sizes[runs]) if vertical else baselines[runs]
    return Glyphs(
        text_page,
        frame,
        unusual,
        indices,
        own,
        kinds[indices - 1] == _SPACE,
        lefts,
        rights,
        baselines,
        runs,
        objects,
        call_each("FPDFTextObj_GetFont", len(objects), objects),
        sizes.round(2),
        *read_colours("FPDFPageObj_GetFillColor", objects),
        leaning,
        turns,
    )


def _measure_runs(matrices: Array, nominal: Array) -> tuple[Array, Array, Array]:
    """The size of each run, whether it leans, and its turns."""
    a, b, c, d = matrices[:4]
    if not matrices[1:3].any():  # as on most pages, nothing is slanted or stands on its side
        return np.abs(nominal * d) * (a != 0), np.zeros(len(a), bool), (a * nominal < 0) * 2
    advance = np.sqrt(a * a + b * b) + 1e-9
    height = np.abs(a * d - b * c) / advance
    leaning = np.abs(a * c + b * d) > _MIN_LEAN * advance * height
    return np.abs(nominal) * height, leaning, _count_turns(a * nominal, b * nominal)


def _column_baselines(frame: Frame, boxes: Array, sizes: Array) -> Array:
    """Glyphs are centred on their column. The box of one that is missing bulges to the left."""
    _, tops, _, bottoms = frame.place(boxes[0], boxes[3], boxes[2], boxes[1])
    baselines: Array = (tops + np.minimum(bottoms - tops, sizes) / 2 + AXIS * sizes).round(2)
    return baselines


def _is_vertical(codes: Array, boxes: Array) -> bool:
    """Whether the page is Chinese or Japanese that runs down in columns."""
    if np.count_nonzero(codes >= 0x3000) < max(len(codes) / 2, 4):
        return False
    left, top, right, bottom = boxes
    across = np.minimum(np.abs(np.diff(left + right)), 2 * np.abs(np.diff(right)))
    down = -np.diff(top + bottom)
    return bool(np.count_nonzero(down > 3 * across) > 0.7 * len(left))


def _count_turns(across: Array, up: Array) -> Array:
    """The quarter turns clockwise that make each direction point to the right."""
    wide, tall = np.abs(across), np.abs(up)
    turns = np.where(wide >= tall, (across < 0) * 2, 1 + (up < 0) * 2)
    turns[np.minimum(wide, tall) > _MAX_TILT * np.maximum(wide, tall)] = DIAGONAL
    return turns


def _stand_upright(
    frame: Frame, boxes: Array, origins: Array, turns: Array, runs: Array
) -> tuple[Frame, Array, Array, Array]:
    """Turn the page to suit most of its text, and measure the other text in its own direction."""
    left, top, right, bottom = boxes
    glyph_turns = turns[runs] if turns.any() else None
    counts = [len(runs), 0, 0, 0]
    if glyph_turns is not None:
        counts = np.bincount(glyph_turns, minlength=5)[:4].tolist()
    if max(counts) > counts[frame.turns]:
        frame = frame._replace(turns=counts.index(max(counts)))
    lefts, _, rights, _ = frame.place(left, bottom, right, top)
    baselines = frame.place_point(*origins)[1]
    for turn, count in enumerate(counts):
        if count and turn != frame.turns:
            own = frame._replace(turns=turn)
            own_lefts, _, own_rights, _ = own.place(left, bottom, right, top)
            lefts = np.where(glyph_turns == turn, own_lefts, lefts)
            rights = np.where(glyph_turns == turn, own_rights, rights)
            baselines = np.where(turns == turn, own.place_point(*origins)[1], baselines)
    # Rounding hides the last bits, in which processors differ.
    return frame, lefts.round(2), rights.round(2), baselines.round(2)
