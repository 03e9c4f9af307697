"""Cuts the line around each core out of a level page, as ink on clean paper."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np

from tabdown.ocr.blobs import Runs
from tabdown.ocr.steps import Floats, Grey, Indices, Sides

# In thicknesses of the core: how far its line can reach above and below its middle, and aside.
_REACH, _SIDE_REACH = 1.75, 1.2
_PIECE = 14  # the stretch over which the light counts as even
_BEND = 11  # the stretch that shows one more turn of a curve
_MIN_CURL = 0.45
_MIN_TURNED_LENGTH = 3.5  # a lone narrow letter is tall too, but less so
# A row with this share of the ink of the fullest row still holds parts of letters.
_FAINTEST_ROW = 0.012
INKED = 0.45


class Strip(NamedTuple):
    ink: Floats  # 0 is paper and 1 the darkest stroke, whichever of them is lighter
    left: int
    top: int

    @property
    def box(self) -> Sides:
        return self.left, self.top, self.left + self.ink.shape[1], self.top + len(self.ink)


class Core(NamedTuple):
    """A core's pixels, at their places on the page."""

    down: Floats
    across: Floats
    thickness: float

    @classmethod
    def place(cls, runs: Runs, zoom: Floats, shift: Floats) -> "Core":
        rows, columns = runs.pixels()
        thickness = len(rows) / int(np.ptp(columns) + 1) * zoom[0]
        down, across = (
            ((side + 0.5) * zoom[axis] + shift[axis]).astype(np.float32)
            for axis, side in enumerate((rows, columns))
        )
        return cls(down, across, thickness)

    @property
    def runs_down(self) -> bool:
        return bool(np.ptp(self.down) > _MIN_TURNED_LENGTH * np.ptp(self.across))

    def transposed(self) -> "Core":
        length = max(float(np.ptp(self.down)), 1)
        area = self.thickness * float(np.ptp(self.across))
        return Core(self.across, self.down, max(area / length, 1))

    @property
    def box(self) -> Sides:
        """The most that its letters can take."""
        aside, middle = _SIDE_REACH * self.thickness, float(self.down.mean())
        left, right = float(self.across.min()) - aside, float(self.across.max()) + aside
        reach = _REACH * self.thickness
        return round(left), round(middle - reach), round(right), round(middle + reach)


def cut_strip(page: Grey, core: Core) -> Strip:
    left, top, right, bottom = core.box
    columns = np.arange(left, right + 1).clip(0, page.shape[1] - 1)
    rows = np.arange(top, bottom + 1)[:, None] + _curl(core, columns)
    band = page[rows.clip(0, len(page) - 1), columns]
    ink = lift_ink(band, _PIECE * core.thickness)
    first, last = _own_rows(ink)
    return Strip(ink[first:last], left, top + first)


def _curl(core: Core, columns: Indices) -> Indices:
    """How far the line leaves its mean height at each column, as in a photo or near a spine."""
    middle, length = float(core.across.mean()), float(np.ptp(core.across))
    # A short core is too lumpy to show a bend.
    degree = min(int(length / (_BEND * core.thickness)), 3)
    if degree:
        course = np.polyfit((core.across - middle) / length, core.down - core.down.mean(), degree)
        heights = np.polyval(course, (columns - middle) / length)
        if np.ptp(heights) > _MIN_CURL * core.thickness:
            return np.array(np.rint(heights), np.intp)
    return np.zeros(1, np.intp)


def lift_ink(band: Grey, piece_width: float) -> Floats:
    sample = band[:, ::3]
    if sample.mean() > _rank(sample, 0.5):  # Paper is the larger part, so this is light on dark.
        band = 255 - band
    width = band.shape[1]
    bounds = np.linspace(0, width, max(round(width / piece_width), 1) + 1).astype(np.intp)
    levels = [_rank(band[:, start:end:2], 0.65) for start, end in pairwise(bounds)]
    paper = np.interp(np.arange(width), (bounds[1:] + bounds[:-1]) / 2, levels).clip(1)
    ink = np.asarray(1 - band / paper.astype(np.float32), np.float32)
    return (ink / max(_rank(ink[:, ::2], 0.985), 0.05)).clip(0, 1)


def _rank(values: Grey | Floats, share: float) -> float:
    index = int(share * values.size)
    return float(np.partition(values, index, axis=None)[index])


def _own_rows(ink: Floats) -> tuple[int, int]:
    """From the middle outwards, up to blank paper or to where the next line begins."""
    profile = (ink > INKED).sum(axis=1)
    middle, fullest = len(profile) // 2, profile.max()

    def extent(rows: Indices) -> int:
        lowest = len(rows) // 3  # The core itself is never cut.
        for index in range(lowest, len(rows)):
            if rows[index] <= _FAINTEST_ROW * fullest:
                return index
            if rows[index] < rows[lowest]:
                lowest = index
            elif rows[lowest] < fullest / 5 and rows[index] > 2 * rows[lowest] + fullest / 10:
                return lowest
        return len(rows)

    margin = max(len(ink) // 16, 1)  # for accents and faint tips
    first, last = middle - extent(profile[middle::-1]) + 1, middle + extent(profile[middle:])
    return max(first - margin, 0), last + margin
