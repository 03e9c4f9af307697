"""Finds the marks that the detector passes over: bullets, and lone digits in cells or margins."""

import numpy as np

from tabdown.ocr.blobs import connect, find_runs
from tabdown.ocr.steps import Grey, Mask, Sides
from tabdown.ocr.strips import Strip, lift_ink

_CELL = 2  # pixels are pooled in squares of this side
_LIGHT_BLOCK = 16  # cells over which the paper counts as even
_DARK = 0.62  # as a share of the paper's lightness
# In heights of a line.
_JOINED_GAP = 0.3
_MIN_DOT, _MAX_DOT = 0.17, 0.48
_MAX_HEIGHT, _MAX_WIDTH = 1.1, 3
_CLEARANCE = 0.25
# A page with more than this is a picture or is speckled, and its marks are not text.
_MAX_RUNS, _MAX_MARKS = 20_000, 400


def find_strays(page: Grey, strips: list[Strip], height: float) -> tuple[list[Strip], list[Sides]]:
    """Strips for what may be characters, and the boxes of dots. `height` is that of a line."""
    dark = _dark_cells(page)
    free = dark.copy()
    for left, top, right, bottom in (np.array(strip.box).clip(0) // _CELL for strip in strips):
        free[top : bottom + 1, left : right + 1] = False
    reach = max(round(_JOINED_GAP * height / _CELL), 1)
    joined = free.copy()
    for step in range(1, reach + 1):
        joined[:, step:] |= free[:, :-step]
    runs = find_runs(joined)
    marks = connect(runs) if len(runs.rows) <= _MAX_RUNS else []
    letters, dots = [], []
    gap = max(round(_CLEARANCE * height / _CELL), 1)
    for mark in marks:
        left, top, right, bottom = mark.box
        right -= reach
        tall, wide = (bottom - top) * _CELL / height, (right - left) * _CELL / height
        if not (_MIN_DOT <= tall <= _MAX_HEIGHT and wide <= _MAX_WIDTH and min(left, top) >= gap):
            continue
        own = dark[top:bottom, left:right]
        if dark[top - gap : bottom + gap, left - gap : right + gap].sum() > 1.2 * own.sum():
            continue  # a part of something larger
        box = left * _CELL, top * _CELL, right * _CELL, bottom * _CELL
        if tall > _MAX_DOT:
            letters.append(_cut(page, box, gap * _CELL))
        elif 0.6 * tall < wide < 1.6 * tall:
            dots.append(box)
    return (letters, dots) if len(letters) + len(dots) <= _MAX_MARKS else ([], [])


def _dark_cells(page: Grey) -> Mask:
    cells = page[::_CELL, ::_CELL].copy()
    for other in (page[1::_CELL, ::_CELL], page[::_CELL, 1::_CELL]):
        part = cells[: len(other), : other.shape[1]]
        np.minimum(part, other, out=part)
    paper = cells
    for axis in (0, 1):
        paper = np.maximum.reduceat(paper, np.arange(0, paper.shape[axis], _LIGHT_BLOCK), axis)
    limits = (paper * _DARK).astype(np.uint8).repeat(_LIGHT_BLOCK, 0).repeat(_LIGHT_BLOCK, 1)
    return cells < limits[: len(cells), : cells.shape[1]]


def _cut(page: Grey, box: Sides, margin: int) -> Strip:
    left, top, right, bottom = box
    band = page[top - margin : bottom + margin, left - margin : right + margin]
    return Strip(lift_ink(band, band.shape[1]), left - margin, top - margin)
