"""Builds a table's cells from its text and rules."""

from bisect import bisect_left

from tabdown.model import BOLD
from tabdown.readers.pdf.layout.lines import Line, group_rows, join_row
from tabdown.readers.pdf.page import Box
from tabdown.readers.pdf.tables.bounds import Rows, find_bounds, split_cells
from tabdown.readers.pdf.tables.grid import Grid, GridCell, is_figure
from tabdown.readers.pdf.tables.records import (
    Piece,
    TextRow,
    count_header_lines,
    find_dividers,
    number_records,
)
from tabdown.readers.pdf.tables.rules import Rule, Rules

# Nothing printed to be read has more; a cloud of labels could, at a cost of rows times columns.
_MAX_COLUMNS = 120


def build_grid(rows: Rows, box: Box, rules: Rules) -> Grid | None:
    """The table in a box, unless its text has no two rows and two columns."""
    rows = [pieces for row in rows if (pieces := split_cells(row, rules.verticals))]
    if len(rows) < 2 or max(map(len, rows)) > _MAX_COLUMNS:
        return None
    bounds = find_bounds(rows, rules.verticals)
    if not 0 < len(bounds) < _MAX_COLUMNS:
        return None
    walls = [[rule for rule in rules.verticals if rule.at == x] for x in bounds]
    text_rows = [TextRow([_place(line, bounds, walls) for line in row]) for row in rows]
    dividers = find_dividers(text_rows, rules.horizontals)
    header = count_header_lines(text_rows, dividers, box.right - box.left)
    edges = [box.left, *bounds, box.right]
    for row, rules_below in zip(text_rows[: max(header - 1, 0)], dividers[1:], strict=False):
        row.pieces = [_widen(piece, row, rules_below, edges) for piece in row.pieces]
    numbers = number_records(text_rows, dividers, header)
    if not numbers[-1]:
        return None
    cells = _gather(text_rows, numbers)
    above = {number: rules for number, rules in zip(numbers, dividers, strict=True) if rules}
    merged_until = numbers[-1] + 1 if all(walls) else numbers[header]
    grid = Grid(_merge_down(cells, above, merged_until), bounds, *box)
    grid.has_header = has_header(grid, ruled_off=header > 0 and len(above) < numbers[-1])
    return grid


def _place(line: Line, bounds: list[float], walls: list[list[Rule]]) -> Piece:
    """A line takes the columns that it lies across, and those that no rule parts it from."""
    first = bisect_left(bounds, min(line.left + 2, (line.left + line.right) / 2))
    last = max(bisect_left(bounds, line.right - 2), first)
    y = line.baseline - 0.3 * line.size

    def is_open(index: int) -> bool:
        return (
            0 <= index < len(walls)
            and bool(walls[index])
            and not any(rule.start < y < rule.end for rule in walls[index])
        )

    if any(rule.start < y < rule.end for wall in walls for rule in wall):
        start, end = first, last
        while is_open(start - 1):
            start -= 1
        while is_open(end):
            end += 1
        return (
            Piece(line, first, last) if (start, end) == (first, last) else Piece(line, start, end)
        )
    return Piece(line, first, last)


def _widen(piece: Piece, row: TextRow, rules: list[Rule], edges: list[float]) -> Piece:
    """A heading spans the columns of the short rule beneath it."""
    line = piece.line
    for rule in rules:
        above = [other for other, _, _ in row.pieces if rule.covers((other.left + other.right) / 2)]
        if above == [line]:
            covered = [
                column
                for column in range(len(edges) - 1)
                if rule.covers((edges[column] + edges[column + 1]) / 2)
            ]
            if covered:
                return Piece(line, min(covered[0], piece.first), max(covered[-1], piece.last))
    return piece


def _gather(rows: list[TextRow], numbers: list[int]) -> list[GridCell]:
    """Pieces of one row that share a column make one cell."""
    records: list[list[Piece]] = [[] for _ in range(numbers[-1] + 1)]
    for row, number in zip(rows, numbers, strict=True):
        records[number] += row.pieces
    cells: list[GridCell] = []
    for number, pieces in enumerate(records):
        end = -1
        for line, first, last in sorted(pieces, key=lambda piece: piece.first):
            if first > end:
                cells.append(GridCell(number, first, []))
            end = max(end, last)
            cells[-1].lines.append(line)
            cells[-1].column_span = end - cells[-1].column + 1
    for cell in cells:
        if len(cell.lines) > 1:
            cell.lines = [join_row(row) for row in group_rows(cell.lines)]
    return cells


def _merge_down(cells: list[GridCell], above: dict[int, list[Rule]], rows: int) -> list[GridCell]:
    """Where a rule between two rows leaves out a column, one cell spans both."""

    def is_open(row: int, cell: GridCell) -> bool:
        middle = (cell.lines[0].left + cell.lines[0].right) / 2
        return (
            0 < row < rows and row in above and not any(rule.covers(middle) for rule in above[row])
        )

    owners = {
        (cell.row, cell.column + step): cell for cell in cells for step in range(cell.column_span)
    }
    absorbed = set()
    for cell in cells:
        if cell in absorbed:
            continue
        columns = range(cell.column, cell.column + cell.column_span)
        while is_open(cell.row, cell) and not any((cell.row - 1, c) in owners for c in columns):
            cell.row, cell.row_span = cell.row - 1, cell.row_span + 1
        while is_open(row := cell.row + cell.row_span, cell):
            below = {owners[row, c] for c in columns if (row, c) in owners}
            if any(
                (other.column, other.column_span) != (cell.column, cell.column_span)
                or (is_figure(other.text) and is_figure(cell.text))
                for other in below
            ):
                break
            for other in below:
                cell.lines += other.lines
                absorbed.add(other)
            cell.row_span += 1
        owners.update({(cell.row + r, c): cell for r in range(cell.row_span) for c in columns})
    return sorted((c for c in cells if c not in absorbed), key=lambda cell: (cell.row, cell.column))


def has_header(grid: Grid, ruled_off: bool) -> bool:
    """Whether the first row is set apart from the rest, or names columns of figures."""
    first = [cell for cell in grid.cells if cell.row == 0]
    rest = [cell for cell in grid.cells if cell.row and cell.column]
    named = [cell for cell in first if cell.column] or first
    if ruled_off or not rest:
        return True

    def look(cell: GridCell) -> tuple[int, int]:
        return cell.lines[0].style & BOLD, cell.lines[0].main.colour

    if all(look(cell) != look(rest[len(rest) // 2]) for cell in named):
        return True
    if any(cell.text.endswith(":") for cell in first):
        return False
    figures = {cell.column for cell in rest if is_figure(cell.text)}
    if any(is_figure(cell.text) for cell in named):
        return first[0].column > 0 or all(
            len(c.text) == 4 and c.text[:2] in ("19", "20") for c in named
        )
    return (len(figures) > 0 and grid.column_count > 2) or (
        all(len(cell.text) < 30 for cell in first)
        and (grid.column_count > 2 or sum(is_figure(cell.text) for cell in rest) > 0.7 * len(rest))
    )
