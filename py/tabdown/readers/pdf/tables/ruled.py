"""Finds the tables that rules or shading mark out."""

from collections.abc import Callable, Iterator

from tabdown.readers.pdf.layout.lines import Line
from tabdown.readers.pdf.page import Box, Graphics, enclose
from tabdown.readers.pdf.tables.bounds import Rows, blank_columns
from tabdown.readers.pdf.tables.checks import (
    CAPTION,
    is_chart,
    is_code,
    is_sparse,
)
from tabdown.readers.pdf.tables.grid import Grid
from tabdown.readers.pdf.tables.outlines import FreeText, sticks_out
from tabdown.readers.pdf.tables.rules import Rules, between
from tabdown.readers.pdf.tables.structure import build_grid

# More rules than this on a page are hatching or a map, and would cost their square.
_MAX_RULES = 1500


def find_ruled_tables(
    lines: list[Line],
    graphics: Graphics,
    rules: Rules,
    em: float,
    propose: Callable[[Rules, FreeText, float], Iterator[Box]],
) -> tuple[list[Grid], list[Line]]:
    """The tables, and the lines outside them. Lines come and go sorted by baseline."""
    if len(rules.horizontals) < 2 or max(map(len, rules)) > _MAX_RULES:
        return [], lines
    text = FreeText(lines)
    grids = []
    for box in list(propose(rules, text, em)):
        rows = _without_captions(text.rows(box), rules.within(box))
        if not rows or is_chart(box, rows, graphics) or sticks_out(rows, box, em):
            continue
        rows = _grow(rows, box, text, rules)
        extent = enclose(line for row in rows for line in row)
        box = Box(box.left, extent.top, box.right, extent.bottom)
        inside = rules.within(box)
        grid = None if _is_listing(rows, inside) else build_grid(rows, box, inside)
        if grid and not is_sparse(grid):
            grids.append(grid)
            text = text.without(rows)
    return grids, text.lines


def _without_captions(rows: Rows, rules: Rules) -> Rows:
    """Leave out a title or notes that share the table's frame."""

    def is_across(row: list[Line]) -> bool:
        line = row[0]
        walls = between(rules.verticals, left + 3, right - 3)
        return len(row) == 1 and not any(rule.start < line.baseline < rule.end for rule in walls)

    if not any(len(row) > 1 for row in rows):
        return rows
    left, right = min(row[0].right for row in rows), max(row[-1].left for row in rows)
    left, right = left - 6, right + 6
    start = next(index for index, row in enumerate(rows) if not is_across(row))
    end = next(index for index in range(len(rows), 0, -1) if not is_across(rows[index - 1]))
    if not any(CAPTION.match(row[0].text) or row[0].is_prose for row in rows[:start]):
        start = 0
    # What follows the last rule inside, and has no cells, is a note.
    while end < len(rows) and not between(
        rules.horizontals, rows[end - 1][0].baseline, rows[end][0].top + 2
    ):
        end += 1
    return rows[start:end]


def _grow(rows: Rows, box: Box, text: FreeText, rules: Rules) -> Rows:
    """Add the rows above and below that fit its columns: a stripe or a rule may be missing."""
    full = [row for row in rows if len(row) > 1]
    columns = blank_columns(full) if full else []
    if len(columns) < 2 or _is_closed(box, rules):
        return rows
    size = rows[0][0].size
    taken = {line for row in rows for line in row}

    def fitting(outer: Box, step: int, edge: Line) -> Rows:
        found: Rows = []
        kept = 0
        for row in text.rows(outer)[::step]:
            if (
                row[0] in taken
                or abs(row[0].baseline - edge.baseline) > 2.7 * size
                or not _fits(row, columns, box, size)
            ):
                break
            found.append(row)
            edge = row[0]
            if (len(row) > 1 and 2 * len(row) >= len(columns)) or (
                row[0].left > columns[0][1] and kept
            ):
                kept = len(found)
        return found[:kept][::step]

    above = fitting(Box(box.left, 0, box.right, box.top), -1, rows[0][0])
    return above + rows + fitting(Box(box.left, box.bottom, box.right, 1e9), 1, rows[-1][0])


def _is_closed(box: Box, rules: Rules) -> bool:
    """Whether vertical rules run down both sides and the inside, from top to bottom."""
    whole = [
        rule
        for rule in rules.within(box).verticals
        if rule.covers(box.top) and rule.covers(box.bottom)
    ]
    return len(whole) > 2 and box.bottom - box.top > 40


def _fits(row: list[Line], columns: list[tuple[float, float]], box: Box, size: float) -> bool:
    if sticks_out([row], box, size / 2) or CAPTION.match(row[0].text):
        return False
    if len(row) > 1 and row[0].is_prose and row[-1].is_prose:
        return False
    met = [
        [start for start, end in columns if start < line.right and line.left < end] for line in row
    ]
    starts = [start for found in met for start in found]
    same_size = all(abs(line.size - size) < 0.12 * size for line in row)
    return same_size and max(map(len, met)) == 1 and len(set(starts)) == len(starts)


def _is_listing(rows: Rows, rules: Rules) -> bool:
    """Code in a frame or on a shade lines up too, but has no rules through it."""
    inner = between(rules.horizontals, rows[0][0].baseline, rows[-1][0].top)
    return not inner and is_code([line for row in rows for line in row])
