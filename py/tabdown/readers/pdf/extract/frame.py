"""Carries PDF coordinates, which grow upwards, to those of a `Page`."""

from typing import Any, NamedTuple

import numpy as np

from tabdown.readers.pdf.extract.bulk import Array
from tabdown.readers.pdf.page import turn_box


class Frame(NamedTuple):
    """The visible part of a page in PDF coordinates, and the turns that set its text upright."""

    left: float
    bottom: float
    right: float
    top: float
    turns: int = 0

    @property
    def size(self) -> tuple[float, float]:
        width, height = self.right - self.left, self.top - self.bottom
        return (height, width) if self.turns % 2 else (width, height)

    def place(self, left: Any, bottom: Any, right: Any, top: Any) -> tuple[Any, ...]:
        """The left, top, right and bottom on the page. Sides may be arrays."""
        box = (left - self.left, self.top - top, right - self.left, self.top - bottom)
        return turn_box(box, self.turns, self.right - self.left, self.top - self.bottom)

    def place_point(self, x: Any, y: Any) -> tuple[Any, ...]:
        return self.place(x, y, x, y)[:2] if self.turns else (x - self.left, self.top - y)

    def boxes(self, sides: Array) -> list[list[float]]:
        """`place` for four rows of sides. Rounding hides the bits in which processors differ."""
        boxes: list[list[float]] = np.array(self.place(*sides)).T.round(2).tolist()
        return boxes
