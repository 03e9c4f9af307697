"""Tells a chart from a table: its labels line up too, and it has rulings and shades."""

import re
from itertools import pairwise

from tabdown.readers.pdf.elements.lines import Row
from tabdown.readers.pdf.elements.measures import MAJORITY, TIGHT_PITCH
from tabdown.readers.pdf.elements.shapes import shared_area
from tabdown.readers.pdf.page import Box, Graphics, area, enclose

_NUMBER = re.compile(r"-?\d{1,12}(?:\.\d+)?")
# Shares of a table's area.
_FRAME = 0.98  # a shape that has all the text inside it
_MIN_CURVES = 0.12  # more than icons and rounded corners take
_MAX_CHART_INK = 0.035  # the text of the sparsest table covers more
_MIN_BARS = 5  # fewer may be shaded cells
_MIN_TICKS = 3  # fewer numbers always fall evenly
_STEP_DIGITS = 6  # that binary fractions leave exact


def has_curves(box: Box, graphics: Graphics) -> bool:
    whole = area(box)
    drawn = (shared_area(box, drawing) for drawing in _meeting(box, graphics.drawings))
    return sum(share for share in drawn if share < _FRAME * whole) > _MIN_CURVES * whole


def find_bars(shades: list[Box]) -> list[Box]:
    """The box of each set of bars, which have one base and one thickness, and many lengths."""
    if len(shades) < _MIN_BARS:
        return []
    across: dict[tuple[int, int], dict[int, Box]] = {}
    upright: dict[tuple[int, int], dict[int, Box]] = {}
    for shade in shades:
        left, top, right, bottom = shade
        across.setdefault((round(left), round(bottom - top)), {})[round(right)] = shade
        upright.setdefault((round(bottom), round(right - left)), {})[round(top)] = shade
    return [
        enclose(bars.values())
        for bars in (*across.values(), *upright.values())
        if len(bars) >= _MIN_BARS
    ]


def has_bars(box: Box, graphics: Graphics) -> bool:
    """A cell may hold a small chart, and a chart may go on above and below the box."""
    if not _meeting(box, graphics.shades):
        return False
    bars = find_bars([s for s in graphics.shades if s.left < box.right and box.left < s.right])
    return sum(shared_area(box, each) for each in bars) > _MIN_CURVES * area(box)


def is_mostly_shapes(box: Box, rows: list[Row], graphics: Graphics) -> bool:
    ink = sum((line.right - line.left) * line.size for row in rows for line in row)
    if ink >= _MAX_CHART_INK * area(box):
        return False
    return len(_meeting(box, graphics.shades + graphics.drawings)) > 2


def has_axis(rows: list[Row]) -> bool:
    """Whether round numbers fall evenly down the left side, with little beside them."""
    numbers = [row[0].text.replace(",", "").replace("−", "-").rstrip("%") for row in rows]
    values = [float(text) for text in numbers if _NUMBER.fullmatch(text)]
    steps = {round(upper - lower, _STEP_DIGITS) for upper, lower in pairwise(values)}
    if len(values) < max(_MIN_TICKS, MAJORITY * len(rows)) or len(steps) > 1:
        return False
    if min(steps) <= 0 or steps == {1}:
        return False
    height = rows[-1][0].baseline - rows[0][0].baseline
    spread = height > TIGHT_PITCH * rows[0][0].size * len(values)
    return spread or all(row[0].text == row[-1].text for row in rows)


def _meeting(box: Box, shapes: list[Box]) -> list[Box]:
    left, top, right, bottom = box
    return [
        shape
        for shape in shapes
        if shape.top < bottom and top < shape.bottom and shape.left < right and left < shape.right
    ]
