"""Tells a table from what merely lines up: prose, a chart, a contents page."""

import re
from itertools import pairwise

from tabdown.readers.pdf.page import Box, Graphics
from tabdown.readers.pdf.tables.bounds import Rows
from tabdown.readers.pdf.tables.grid import Grid

CAPTION = re.compile(
    r"(?i:table|tab\.|tabelle|tableau|tabla|tabella|figure|fig\.|figura|abbildung|abb\.|exhibit"
    r"|chart|listing|таблица|рис\.|рисунок|表|図|图) ?(?:[A-Z]{1,3}[-.–]?)?[\dIVX]+\b"
)
_LEADER = re.compile(r"(?:\. ?){4,}|…{2,}")


def is_chart(box: Box, rows: Rows, graphics: Graphics) -> bool:
    """Whether curves or empty bars take up a good part of the box."""
    area = (box.right - box.left) * (box.bottom - box.top)
    drawings = [drawing for drawing in graphics.drawings if box.holds(drawing)]
    if sum(map(_area, drawings)) > 0.12 * area:
        return True
    lines = [line for row in rows for line in row]
    ink = sum((line.right - line.left) * line.size for line in lines)
    return ink < 0.035 * area and len(graphics.shades) + len(drawings) > 2


def _area(box: Box) -> float:
    return (box.right - box.left) * (box.bottom - box.top)


def is_sparse(grid: Grid) -> bool:
    """Whether too few cells are filled, or too few rows have two, for the text to be a table."""
    filled = sum(cell.row_span * cell.column_span for cell in grid.cells)
    pairs = len({a.row for a, b in pairwise(grid.cells) if a.row == b.row})
    return filled < 0.25 * grid.row_count * grid.column_count or pairs < min(2, grid.row_count - 1)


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
    if any(_LEADER.search(line.text) for row in rows for line in row):
        return True
    worded = [sum(any(map(str.isalpha, line.text)) for line in row) for row in rows]
    figures = any(
        len(row) > 2 and not row[-2].text[-1].isalpha() and row[-2].text[0].isdigit()
        for row in rows
    )
    return ends[0].isdecimal() and max(worded) == 1 and not figures and len(pages) > 3
