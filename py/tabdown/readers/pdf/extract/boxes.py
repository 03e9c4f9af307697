"""Geometry on many boxes at once. They are four rows: the two lesser sides, then the greater."""

from collections.abc import Sequence

import numpy as np

from tabdown.readers.pdf.extract.bulk import Array

# Along the longer side of the page: a cell is 2 points on a sheet of paper, less than a letter.
_GRID_CELLS = 400
NOTHING = -1


def intersect(one: Array, other: Array) -> Array:
    return np.concatenate([np.maximum(one[:2], other[:2]), np.minimum(one[2:], other[2:])])


def is_empty(boxes: Array) -> Array:
    empty: Array = (boxes[2] < boxes[0]) | (boxes[3] < boxes[1])
    return empty


def share_inside(boxes: Array, bounds: Array) -> Array:
    """How much of each box lies within its bounds. One with no area is all in or all out."""
    common = intersect(boxes, bounds)
    whole, part = boxes[2:] - boxes[:2], common[2:] - common[:2]
    shares: Array = np.where(whole > 0, part.clip(0) / np.where(whole > 0, whole, 1), part >= 0)
    return shares[0] * shares[1]  # type: ignore[no-any-return]


def enclose_groups(boxes: Array, starts: Array) -> Array:
    """The box around each group of neighbours."""
    near = np.minimum.reduceat(boxes[:2], starts, axis=1)
    return np.concatenate([near, np.maximum.reduceat(boxes[2:], starts, axis=1)])


def last_under(boxes: Array, layers: Sequence[Sequence[float]], size: Sequence[float]) -> Array:
    """For the middle of each box, the index of the last layer that holds it, or NOTHING.

    The layers are painted on a grid over a page of this size, so the time is linear in both.
    """
    if not len(layers):
        return np.full(boxes.shape[1], NOTHING)
    scale = _GRID_CELLS / max(size)
    grid = np.full((_GRID_CELLS + 1, _GRID_CELLS + 1), NOTHING, np.int32)
    cells = (np.array(layers) * scale + 0.5).clip(0, _GRID_CELLS + 1).astype(np.intp)
    for index, (left, top, right, bottom) in enumerate(cells.tolist()):
        grid[top:bottom, left:right] = index
    columns, rows = ((boxes[:2] + boxes[2:]) * (scale / 2)).clip(0, _GRID_CELLS).astype(np.intp)
    found: Array = grid[rows, columns]
    return found
