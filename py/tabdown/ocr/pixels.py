"""The few operations on pictures that recognition needs, in numpy alone."""

import math
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tabdown.ocr.steps import Floats, Grey

_SHIFTS_PER_PIXEL = 4
_ROWS_AT_ONCE = 256  # keeps the wider integers of a large photo out of memory


def to_grey(rgba: NDArray[np.uint8]) -> Grey:
    """As it looks on white paper. The alpha channel may be missing."""
    grey = np.empty(rgba.shape[:2], np.uint8)
    for top in range(0, len(rgba), _ROWS_AT_ONCE):
        rows = rgba[top : top + _ROWS_AT_ONCE]
        red, green, blue = (rows[..., channel].astype(np.uint16) for channel in range(3))
        light: NDArray[Any] = (77 * red + 150 * green + 29 * blue) >> 8
        if rows.shape[2] > 3 and rows[..., 3].min() < 255:
            light = 255 - (255 - light) * rows[..., 3] // 255
        grey[top : top + _ROWS_AT_ONCE] = light
    return grey


def resize(picture: NDArray[Any], rows: int, columns: int) -> Grey:
    """Averages where it shrinks, and interpolates where it enlarges."""
    resized = _resize_rows(_resize_rows(picture, rows).T, columns).T
    return np.ascontiguousarray((resized + 0.5).clip(0, 255), np.uint8)


def _resize_rows(picture: NDArray[Any], count: int) -> Floats:
    step = len(picture) / count
    middles, reach = (np.arange(count) + 0.5) * step, max(step, 1) / 2
    starts, ends = np.maximum(middles - reach, 0), np.minimum(middles + reach, len(picture))
    total = np.zeros((count, picture.shape[1]), np.float32)
    for offset in range(math.ceil(2 * reach) + 1):
        rows = starts.astype(np.intp) + offset
        shares = (np.minimum(rows + 1, ends) - np.maximum(rows, starts)).clip(0) / (ends - starts)
        total += picture[rows.clip(0, len(picture) - 1)] * shares.astype(np.float32)[:, None]
    return total


def straighten(picture: Grey, slope: float, fill: int) -> Grey:
    """Level the lines that drop by `slope`, on a canvas that grows evenly to hold the corners.

    Two shears move whole runs of rows at once, which is far quicker in numpy than a rotation.
    """
    if not slope:
        return picture
    level = _shear(picture.T, -slope, fill).T
    return _shear(level, slope / (1 + slope**2), fill)


def _shear(picture: Grey, slope: float, fill: int) -> Grey:
    rows, columns = picture.shape
    margin = math.ceil(abs(slope) * rows / 2) + 1
    shifts = np.rint(((np.arange(rows) + 0.5 - rows / 2) * slope + margin) * _SHIFTS_PER_PIXEL)
    sheared = np.full((rows, columns + 2 * margin), fill, np.uint8)
    for top, bottom in pairwise([0, *(np.flatnonzero(np.diff(shifts)) + 1), rows]):
        whole, part = divmod(int(shifts[top]), _SHIFTS_PER_PIXEL)
        run = picture[top:bottom].astype(np.uint16)
        blend = (_SHIFTS_PER_PIXEL - part) * run[:, 1:] + part * run[:, :-1]
        sheared[top:bottom, whole + 1 : whole + columns] = blend // _SHIFTS_PER_PIXEL
    return sheared
