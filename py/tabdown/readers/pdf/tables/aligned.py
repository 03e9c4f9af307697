"""Finds tables without rules, by the blank strips that run down between their cells."""

from collections.abc import Iterator
from itertools import pairwise

from tabdown.model import BOLD
from tabdown.readers.pdf.layout.lines import Line
from tabdown.readers.pdf.page import Graphics, enclose
from tabdown.readers.pdf.tables.bounds import Rows
from tabdown.readers.pdf.tables.checks import (
    CAPTION,
    is_chart,
    is_code,
    is_contents,
    is_numbered_text,
    is_sparse,
)
from tabdown.readers.pdf.tables.grid import Grid, is_figure
from tabdown.readers.pdf.tables.rules import Rules
from tabdown.readers.pdf.tables.structure import MAX_COLUMNS, build_grid

# In ems.
_MIN_STRIP = 0.5
_MAX_ROW_PITCH = 3.4

_SAMPLE_ROWS = 16
_MANY_LINES = 10  # which do not line up by chance, though they make only two rows

_Strips = list[tuple[float, float]]


def find_aligned_tables(
    rows: Rows, graphics: Graphics, rules: Rules
) -> Iterator[Grid | list[Line]]:
    """The rows of a column, with each table in the place of its own."""
    index = 0
    while index < len(rows):
        if not 1 < len(rows[index]) <= MAX_COLUMNS:
            yield rows[index]
            index += 1
            continue
        end = _table_end(rows, index)
        candidate = rows[index:end]
        if len(candidate) > 2 and is_contents([row for row in candidate if len(row) > 1]):
            yield from candidate
            index = end
        elif len(candidate) > 1 and (grid := _confirm(candidate, graphics, rules)):
            yield grid
            index = end
        else:
            # A long stretch that failed would fail again from each of its rows.
            step = max(len(candidate) // 4, 1)
            yield from rows[index : index + step]
            index += step


def _table_end(rows: Rows, start: int) -> int:
    """Where the rows that keep the blank strips of the first one end."""
    strips = _gaps(rows[start])
    end = start + 1
    row_pitch = 0.0
    for index in range(start + 1, len(rows)):
        row, upper = rows[index], rows[index - 1]
        size = upper[0].size
        pitch = (row[0].baseline - upper[0].baseline) / size
        if pitch > _MAX_ROW_PITCH or row[0].size > 1.2 * size or CAPTION.match(row[0].text):
            break
        narrowed = _narrow(strips, row, size)
        if len(narrowed) < (len(strips) if len(row) == 1 else 0.7 * len(strips)):
            break
        strips = _gaps(row) if len(row) > len(narrowed) + 1 and index < start + 3 else narrowed
        wraps = (
            end == index
            and pitch < 1.5
            and (
                row[0].left > strips[0][0]
                or pitch < 0.8 * row_pitch
                or (index > start + 1 and _is_wrapped(rows, index))
            )
        )
        if len(row) > 1:
            row_pitch = pitch
        if len(row) > 1 or wraps:
            end = index + 1
        elif index - end > 3:
            break
    return end


def _is_wrapped(rows: Rows, index: int) -> bool:
    return (
        rows[index][0].text[0].islower()
        and abs(rows[index][0].size - rows[index - 1][0].size) < 0.1
    )


def _gaps(row: list[Line]) -> _Strips:
    return [(a.right, b.left) for a, b in pairwise(row)]


def _narrow(strips: _Strips, row: list[Line], size: float) -> _Strips:
    """What a row leaves of each strip: its widest clear part."""
    clear = [(-1e9, row[0].left), *_gaps(row), (row[-1].right, 1e9)]
    narrowed = []
    place = 0
    for start, end in strips:
        while clear[place][1] <= start:
            place += 1
        low = high = 0.0
        for left, right in clear[place : place + 3]:
            left, right = max(start, left), min(end, right)
            if right - left > high - low:
                low, high = left, right
        if high - low >= _MIN_STRIP * size:
            narrowed.append((low, high))
    return narrowed


def _confirm(rows: Rows, graphics: Graphics, rules: Rules) -> Grid | None:
    full = [row for row in rows if len(row) > 1]
    lines = [line for row in rows for line in row]
    if len(full) < 2 or is_code(lines) or _is_formula(lines) or not _lines_up(full):
        return None
    box = enclose(lines)
    if is_numbered_text(full) or is_chart(box, rows, graphics):
        return None
    grid = build_grid(rows, box, rules.within(box))
    if grid is None or is_sparse(grid):
        return None
    headed = all(line.style & BOLD for line in rows[0]) and not rows[-1][-1].style & BOLD
    long = grid.row_count > 2 or len(rows) >= _MANY_LINES
    return grid if long or headed or _has_figures(full) else None


def _has_figures(rows: Rows) -> bool:
    return min(map(len, rows)) > 2 and sum(is_figure(line.text) for line in rows[-1]) > 1


def _is_formula(lines: list[Line]) -> bool:
    """Whether many lines have symbols, and the others next to no words."""
    if sum(line.has_math for line in lines) < 0.3 * len(lines):
        return False
    letters = sum(char.isalpha() for line in lines if not line.has_math for char in line.text)
    return letters < 1.5 * len(lines)


def _lines_up(rows: Rows) -> bool:
    """Cells share an edge or a centre with those above; the words of justified text do not."""
    rows = rows[:_SAMPLE_ROWS]
    right = max(row[-1].right for row in rows)
    agreeing = total = 0
    for index, row in enumerate(rows[1:], 1):
        above = [line for upper in rows[max(index - 2, 0) : index] for line in upper[1:]]
        lefts = [round(line.left) for line in above]
        rights = [round(line.right) for line in above]
        middles = [round((line.left + line.right) / 2) for line in above]
        for line in row[1:]:
            total += 1
            agreeing += (
                _is_near(line.left, lefts)
                or is_figure(line.text)
                or (right - line.right >= 1 and _is_near(line.right, rights))
                or _is_near((line.left + line.right) / 2, middles)
            )
    return agreeing >= 0.6 * total


def _is_near(x: float, marks: list[int]) -> bool:
    own = round(x)
    return own in marks or own - 1 in marks or own + 1 in marks
