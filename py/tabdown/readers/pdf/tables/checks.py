"""Tells a table from what merely lines up: prose, a chart, a contents page."""

import re
from collections import Counter
from itertools import pairwise

from tabdown.model import CODE
from tabdown.readers.pdf.layout.lines import Line
from tabdown.readers.pdf.page import Box, Graphics
from tabdown.readers.pdf.tables.bounds import Rows
from tabdown.readers.pdf.tables.grid import Grid, is_figure

CAPTION = re.compile(
    r"(?i:table|tab\.|tabelle|tableau|tabla|tabella|figure|fig\.|figura|abbildung|abb\.|exhibit"
    r"|example|chart|listing|таблица|рис\.|рисунок|表|図|图)"
    r" ?(?:[A-Z]{1,3}[-.–]?)?(?:\d+[a-z]?|[IVX]+)\b"
)
_NUMBER = re.compile(r"-?\d{1,12}(?:\.\d+)?")
_CLAUSE_NUMBER = re.compile(r"[(\[]?(?:\d{0,3}(?:\.\d{1,3})+\.?|\w{1,4}[.)\]])")
LEADER = re.compile(r" ?(?:(?:\. ?){5,}|(?:… ?){2,})")


def is_chart(box: Box, rows: Rows, graphics: Graphics) -> bool:
    """Whether curves take up a good part of the box, or bars stand in it."""
    if _has_axis(rows):
        return True
    area = _shared_area(box, box)
    drawn = [_shared_area(box, drawing) for drawing in graphics.drawings]
    # A shape that has all the text inside it is a frame.
    if sum(share for share in drawn if share < 0.98 * area) > 0.12 * area:
        return True
    shades = [shade for shade in graphics.shades if _shared_area(box, shade)]
    if not shades and not any(drawn):
        return False
    across = {(round(s.left), round(s.bottom - s.top), round(s.right)) for s in shades}
    upright = {(round(s.bottom), round(s.right - s.left), round(s.top)) for s in shades}
    # Bars have one base and one thickness, and many lengths.
    if any(
        count > max(4, len(shades) / 5)
        for bars in (across, upright)
        for count in Counter(bar[:2] for bar in bars).values()
    ):
        return True
    ink = sum((line.right - line.left) * line.size for row in rows for line in row)
    return ink < 0.035 * area and len(shades) + sum(map(bool, drawn)) > 2


def _has_axis(rows: Rows) -> bool:
    """Whether round numbers fall evenly down the left side, with little beside them."""
    numbers = [row[0].text.replace(",", "").replace("−", "-").rstrip("%") for row in rows]
    values = [float(text) for text in numbers if _NUMBER.fullmatch(text)]
    steps = {round(upper - lower, 6) for upper, lower in pairwise(values)}
    if len(values) < max(3, 0.6 * len(rows)) or len(steps) > 1 or min(steps) <= 0 or steps == {1}:
        return False
    spread = rows[-1][0].baseline - rows[0][0].baseline > 1.7 * rows[0][0].size * (len(values) - 1)
    return spread or all(row[0].text == row[-1].text for row in rows)


def _shared_area(one: Box, other: Box) -> float:
    width = min(one.right, other.right) - max(one.left, other.left)
    height = min(one.bottom, other.bottom) - max(one.top, other.top)
    return width * height if width > 0 and height > 0 else 0


def is_sparse(grid: Grid) -> bool:
    """Whether too few cells are filled, or too few rows have two, for the text to be a table."""
    filled = sum([cell.row_span * cell.column_span for cell in grid.cells])
    height = grid.row_count
    pairs = len({a.row for a, b in pairwise(grid.cells) if a.row == b.row})
    return filled < 0.25 * height * grid.column_count or pairs < min(2, height - 1)


def is_columns_of_prose(rows: Rows) -> bool:
    """Whether sentences run down the first column and down another."""
    lefts = [row[0] for row in rows]
    edge = min(line.left for line in lefts)
    first = [line for line in lefts if line.left < edge + 3 * line.size]
    running = sum(
        upper.is_prose and not lower.text[0].isupper() and not lower.text[0].isdigit()
        for upper, lower in pairwise(first)
    )
    prose = sum(line.is_prose for row in rows for line in row if line.left > edge + 8 * line.size)
    return running > max(0.35 * len(first), 1) and prose >= 0.4 * running


def is_contents(rows: Rows) -> bool:
    """Whether most rows are a title and then a page number, and the numbers never fall."""
    ends = [row[-1].text.rpartition(" ")[2].lstrip(".") for row in rows]
    pages = [int(end) for end in ends if end.isdecimal() and len(end) < 5]
    if len(pages) < 0.6 * len(rows) or max(map(len, rows)) > 4:
        return False
    if sum(a > b for a, b in pairwise(pages)) > 0.1 * len(pages):
        return False
    if any(LEADER.search(line.text) for row in rows for line in row):
        return True
    worded = [sum(any(map(str.isalpha, line.text)) for line in row) for row in rows]
    figures = any(
        len(row) > 2 and not row[-2].text[-1].isalpha() and row[-2].text[0].isdigit()
        for row in rows
    )
    return ends[0].isdecimal() and max(worded) == 1 and not figures and len(pages) > 3


def is_code(lines: list[Line]) -> bool:
    """Whether nearly all has a fixed pitch, and is not figures as a typed table would be."""
    if sum(bool(line.style & CODE) for line in lines) < 0.9 * len(lines):
        return False
    return sum(is_figure(line.text) and line.text[-1] != "." for line in lines) < 0.55 * len(lines)


def is_numbered_text(rows: Rows) -> bool:
    """Whether the rows are clauses, each with its number hanging in the margin."""
    return all(len(row) == 2 and _CLAUSE_NUMBER.fullmatch(row[0].text) for row in rows) and (
        any(row[1].is_prose for row in rows)
    )
