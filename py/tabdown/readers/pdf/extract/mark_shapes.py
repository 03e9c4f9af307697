"""Tells boxes, ticks and crosses by their points, whether they are stroked or filled."""

from typing import NamedTuple

import numpy as np

from tabdown.readers.pdf.extract.bulk import Array
from tabdown.readers.pdf.page import Box

SQUARE, ROUND, TICK, CROSS, OTHER = "square", "round", "tick", "cross", "other"
MAX_MARK = 22  # in points: a check box beside the large type of a slide
MAX_PIECES = 1500  # a page with more is a map or a plot
# All on a shape that is stretched to a square of side 1.
_MIN_OUTLINE_AREA = 0.72  # a circle has 0.79
_MIN_CORNER_REACH = 0.86  # from the middle, along both axes; a circle's control points have 0.78
_MAX_STRAY = 0.2  # from the strokes of a tick or cross: half the width of a very bold one
_TICK_FOOT = (0.15, 0.5)  # from the left; a "v" or an arrowhead has it in the middle
_TICK_HEEL = (0.25, 0.8)  # where its short stroke starts, from the top
_CROSS = np.array([[[0, 0], [1, 1]], [[0, 1], [1, 0]]], float)


class Piece(NamedTuple):
    """A small shape that is drawn without lifting the pen."""

    box: Box
    rank: float
    fill: int | None
    stroked: bool
    points: Array | None  # a row for x and one for y, unless there were too many to read


def outline_of(piece: Piece) -> str:
    """SQUARE, ROUND or OTHER."""
    if piece.points is None:
        return OTHER
    x, y = _stretched(piece.points, piece.box) - 0.5
    area = abs(x[:-1] @ y[1:] - x[1:] @ y[:-1] + x[-1] * y[0] - x[0] * y[-1]) / 2
    if area < _MIN_OUTLINE_AREA:
        return OTHER
    return SQUARE if (np.abs(x) + np.abs(y)).max() > _MIN_CORNER_REACH else ROUND


def sign_of(pieces: list[Piece], box: Box) -> str:
    """What these make together in their box: TICK, CROSS or OTHER."""
    lines = [_stretched(each.points, box) for each in pieces if each.points is not None]
    if len(lines) < len(pieces):
        return OTHER
    # Without the middles of its edges, a square would pass for a cross.
    points = np.hstack([*lines, *((line[:, 1:] + line[:, :-1]) / 2 for line in lines)]).T
    if _follow(points, _CROSS):
        return CROSS
    heel, foot = points[points[:, 0].argmin()], points[points[:, 1].argmax()]
    if _TICK_FOOT[0] < foot[0] < _TICK_FOOT[1] and _TICK_HEEL[0] < heel[1] < _TICK_HEEL[1]:
        return TICK if _follow(points, np.array([[heel, foot], [foot, [1, 0]]])) else OTHER
    return OTHER


def _stretched(points: Array, box: Box) -> Array:
    stretched: Array = (points - [[box.left], [box.top]]) / [
        [box.right - box.left],
        [box.bottom - box.top],
    ]
    return stretched.round(3)


def _follow(points: Array, strokes: Array) -> bool:
    """Whether all points lie near the strokes, and each end of a stroke lies near a point."""
    starts, courses = strokes[:, None, 0], strokes[:, None, 1] - strokes[:, None, 0]
    along = ((points - starts) * courses).sum(axis=2) / (courses * courses).sum(axis=2)
    strays = ((starts + along.clip(0, 1)[..., None] * courses - points) ** 2).sum(axis=2)
    misses = ((strokes.reshape(-1, 1, 2) - points) ** 2).sum(axis=2)
    return bool(max(strays.min(axis=0).max(), misses.min(axis=1).max()) < _MAX_STRAY**2)
