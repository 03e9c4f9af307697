"""Builds a table's cells from its text and rules."""

from bisect import bisect_left
from collections import Counter
from itertools import pairwise
from operator import attrgetter

from tabdown.readers.pdf.layout.lines import Line, group_rows, join_row
from tabdown.readers.pdf.page import Box
from tabdown.readers.pdf.tables.bounds import Rows, find_bounds, split_cells
from tabdown.readers.pdf.tables.grid import Grid, GridCell
from tabdown.readers.pdf.tables.header import count_header_lines, has_header, header_cells
from tabdown.readers.pdf.tables.records import (
    Piece,
    TextRow,
    find_dividers,
    goes_on,
    number_records,
)
from tabdown.readers.pdf.tables.rules import REACH, Rule, Rules, between

# Nothing printed to be read has more; a cloud of labels could, at a cost of rows times columns.
MAX_COLUMNS = 120


def build_grid(rows: Rows, box: Box, rules: Rules) -> Grid | None:
    """The table in a box, unless its text has no two rows and two columns."""
    rules = _without_stray_verticals(rules, box)
    rows = [pieces for row in rows if (pieces := split_cells(row, rules.verticals))]
    if len(rows) < 2 or max(map(len, rows)) > MAX_COLUMNS:
        return None
    walls = find_bounds(rows, rules.verticals)
    bounds = list(walls)
    if not 0 < len(bounds) < MAX_COLUMNS:
        return None
    edges = [box.left, *bounds, box.right]
    starts = Counter([round(line.left) for row in rows for line in row])
    text_rows = [
        TextRow(_place(row, edges, list(walls.values()), rules.verticals, starts)) for row in rows
    ]
    dividers = find_dividers(text_rows, rules.horizontals, edges)
    count = count_header_lines(text_rows, dividers, edges)
    cells = (
        header_cells(text_rows[:count], rules, edges, text_rows[count - 1].baseline)
        if count
        else []
    )
    first = max((cell.row + cell.row_span for cell in cells), default=0)
    body, dividers = text_rows[count:], [[], *dividers[count + 1 :]]
    numbers = [first + number for number in number_records(body, dividers)]
    if not numbers[-1]:
        return None
    above = {number: found for number, found in zip(numbers, dividers, strict=True) if found}
    cells += _merge_down(_gather(body, numbers), above, edges)
    grid = Grid(sorted(cells, key=attrgetter("row", "column")), bounds, *box)
    ruled_off = count > 0 and len(above) < numbers[-1] - first
    grid.has_header = ruled_off or first > 1 or has_header(grid)
    return grid


def _without_stray_verticals(rules: Rules, box: Box) -> Rules:
    """A short vertical line that meets no rule of the table is part of a drawing in a cell."""
    long = [
        rule for rule in rules.horizontals if rule.end - rule.start > 0.25 * (box.right - box.left)
    ]
    return rules._replace(
        verticals=[
            rule
            for rule in rules.verticals
            if rule.end - rule.start > 0.25 * (box.bottom - box.top)
            or between(long, rule.start - REACH, rule.end + REACH)
        ]
    )


def _place(
    row: list[Line],
    edges: list[float],
    walls: list[list[Rule]],
    verticals: list[Rule],
    starts: Counter[int],
) -> list[Piece]:
    """A line takes the columns that it lies across, and those of a merged cell it is alone in."""
    pieces = []
    end = len(edges) - 1
    for line in row:
        first = bisect_left(edges, line.left + 2, 1, end)
        pieces.append(Piece(line, first - 1, bisect_left(edges, line.right - 2, first, end) - 1))
    y = row[0].baseline - 0.3 * row[0].size
    # Between stripes there are no vertical edges at all, and nothing is merged.
    if len(pieces) > len(walls) or not any(rule.start < y < rule.end for rule in verticals):
        return pieces
    missing = [bool(wall) and not any(rule.start < y < rule.end for rule in wall) for wall in walls]
    for piece in pieces if any(missing) else ():
        line, first, last = piece.line, piece.first, piece.last
        while first and missing[first - 1]:
            first -= 1
        while last < len(missing) and missing[last]:
            last += 1
        alone = sum(first <= other.first <= last for other in pieces) == 1
        off_centre = abs(line.left + line.right - edges[first] - edges[last + 1]) / 2
        centred = off_centre < 1.5 * line.size and starts[round(line.left)] < 4
        if alone and (first == piece.first or centred):
            piece.first, piece.last = first, last
    return pieces


def _gather(rows: list[TextRow], numbers: list[int]) -> list[GridCell]:
    """Pieces of one row that share a column make one cell."""
    records: dict[int, list[Piece]] = {}
    for row, number in zip(rows, numbers, strict=True):
        records.setdefault(number, []).extend(row.pieces)
    cells: list[GridCell] = []
    for number, pieces in records.items():
        end = -1
        for piece in sorted(pieces, key=attrgetter("first")):
            line, first, last = piece.line, piece.first, piece.last
            if first > end:
                cells.append(GridCell(number, first, [line], 1, last - first + 1))
                end = last
            else:
                end = max(end, last)
                cells[-1].lines.append(line)
                cells[-1].column_span = end - cells[-1].column + 1
    for cell in cells:
        if len(cell.lines) > 1:
            cell.lines = [join_row(row) for row in group_rows(cell.lines)]
    return cells


def _merge_down(
    cells: list[GridCell], above: dict[int, list[Rule]], edges: list[float]
) -> list[GridCell]:
    """Where the rule between two rows leaves out a column, one cell spans both."""
    middles = [(left + right) / 2 for left, right in pairwise(edges)]
    gaps = set()
    for row, rules in above.items():
        covered = [any(rule.covers(x) for rule in rules) for x in middles]
        if sum(covered) > 1 or len(covered) == 2:
            gaps |= {(row, column) for column, is_ruled in enumerate(covered) if not is_ruled}
    if not gaps:
        return cells
    owners = {(c.row, c.column + step): c for c in cells for step in range(c.column_span)}
    absorbed = set()
    for cell in cells:
        if cell in absorbed:
            continue
        columns = range(cell.column, cell.column + cell.column_span)
        floats = (cell.row, cell.column) in gaps and not _is_level(cell, owners)
        while (
            floats
            and (cell.row, cell.column) in gaps
            and not any((cell.row - 1, c) in owners for c in columns)
        ):
            cell.row, cell.row_span = cell.row - 1, cell.row_span + 1
        while (row := cell.row + cell.row_span, cell.column) in gaps:
            below = {owners[row, c] for c in columns if (row, c) in owners}
            if not all(_is_rest_of(cell, other, owners) for other in below):
                break
            for other in below:
                cell.lines += other.lines
                absorbed.add(other)
            cell.row_span += 1
        owners.update({(cell.row + r, c): cell for r in range(cell.row_span) for c in columns})
    return [cell for cell in cells if cell not in absorbed]


def _is_rest_of(cell: GridCell, lower: GridCell, owners: dict[tuple[int, int], GridCell]) -> bool:
    """Text that is level with its neighbour and starts afresh labels a row of its own."""
    if (lower.column, lower.column_span) != (cell.column, cell.column_span):
        return False
    return goes_on(lower.lines[0]) or not _is_level(lower, owners)


def _is_level(cell: GridCell, owners: dict[tuple[int, int], GridCell]) -> bool:
    """Whether the text starts level with that of the nearest cell on either side."""
    line = cell.lines[0]
    after = range(cell.column + cell.column_span, MAX_COLUMNS)
    beside = (
        next((owners[cell.row, column] for column in side if (cell.row, column) in owners), None)
        for side in (after, range(cell.column - 1, -1, -1))
    )
    return any(
        other and abs(other.lines[0].baseline - line.baseline) < 0.15 * line.size
        for other in beside
    )
