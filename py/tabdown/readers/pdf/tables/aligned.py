"""Finds tables without rulings, by the blank strips that run down between their cells."""

from dataclasses import replace

from tabdown.model import Decision
from tabdown.readers.pdf.elements.grid import Grid
from tabdown.readers.pdf.elements.lines import Row
from tabdown.readers.pdf.elements.sheet import Sheet
from tabdown.readers.pdf.page import enclose
from tabdown.readers.pdf.tables.checks import Candidate, Origin, is_contents, judge
from tabdown.readers.pdf.tables.extent import follow_down, follow_up
from tabdown.readers.pdf.tables.pieces import split_rows
from tabdown.readers.pdf.tables.structure import MAX_COLUMNS

# A long stretch that failed would fail again from each of its rows, so it is tried from this many.
_TRIES = 4


def find_aligned_tables(rows: list[Row], sheet: Sheet) -> tuple[list[Grid | Row], list[Decision]]:
    """The rows of a column with each table in the place of its own, and what was no table."""
    if sum(len(row) > 1 for row in rows) < 2:
        return [*rows], []
    pieces = split_rows(rows)
    found: list[Grid | Row] = []
    decisions = []
    placed = index = 0
    while index < len(rows):
        if not 1 < len(pieces[index]) <= MAX_COLUMNS:
            index += 1
            continue
        end = follow_down(pieces, index, index + 1)
        if is_contents(rows[index:end]):
            index = end
            continue
        start = follow_up(pieces, placed, index, end, sheet.rulings.horizontals)
        if sum(len(row) > 1 for row in pieces[start:end]) < 2:
            index += 1
            continue
        box = enclose(line for row in rows[start:end] for line in row)
        grid, rule = judge(Candidate(rows[start:end], box, sheet, Origin.ALIGNMENT, [], box))
        if grid:
            found += *rows[placed:start], replace(grid, rule=rule)
            placed = index = end
        else:
            decisions.append(Decision(sheet.page.region(box), "no table", rule))
            index += max((end - index) // _TRIES, 1)
    return [*found, *rows[placed:]], decisions
