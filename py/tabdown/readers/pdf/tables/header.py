"""Builds the rows of a table's header, whose cells wrap, span and stand at any height."""

from bisect import bisect_left

from tabdown.model import BOLD
from tabdown.readers.pdf.layout.lines import group_rows, join_row
from tabdown.readers.pdf.tables.grid import Grid, GridCell, is_figure
from tabdown.readers.pdf.tables.records import Piece, TextRow
from tabdown.readers.pdf.tables.rules import Rule, Rules, between

_MAX_LINES = 8


def count_header_lines(rows: list[TextRow], dividers: list[list[Rule]], edges: list[float]) -> int:
    """How many rows of text stand above the rule that closes the header, if one does."""
    for index, rules in enumerate(dividers[: _MAX_LINES + 1]):
        if sum(rule.end - rule.start for rule in rules) > 0.9 * (edges[-1] - edges[0]):
            records = sum(0 in row.lines and len(row.figures) > 0 for row in rows[:index])
            return index if records < 2 else 0
    return 0


def header_cells(
    rows: list[TextRow], rules: Rules, edges: list[float], end: float
) -> list[GridCell]:
    """A line joins the cell right above it if both have the same columns and no rule between."""
    cells: list[GridCell] = []
    lowest: dict[int, GridCell] = {}
    for row in rows:
        for piece in row.pieces:
            line = piece.line
            first, last = _widen(piece, row, rules, edges, end)
            above = lowest.get(first)
            middle = (line.left + line.right) / 2
            if (
                above
                and (above.column, above.column_span) == (first, last - first + 1)
                and not any(
                    rule.covers(middle)
                    and rule.end - rule.start > above.lines[-1].right - above.lines[-1].left + 6
                    for rule in between(rules.horizontals, above.lines[-1].baseline, line.top + 2)
                )
            ):
                above.lines.append(line)
                continue
            over = [lowest[column] for column in range(first, last + 1) if column in lowest]
            depth = max((cell.row + 1 for cell in over), default=0)
            cells.append(GridCell(depth, first, [line], column_span=last - first + 1))
            lowest.update(dict.fromkeys(range(first, last + 1), cells[-1]))
    height = max(cell.row for cell in cells) + 1
    for cell in cells:
        cell.lines = [join_row(row) for row in group_rows(cell.lines)]
        columns = range(cell.column, cell.column + cell.column_span)
        if all(lowest[column] is cell for column in columns):
            cell.row_span = height - cell.row
    return cells


def _widen(
    piece: Piece, row: TextRow, rules: Rules, edges: list[float], end: float
) -> tuple[int, int]:
    """A heading spans the columns of a short rule beneath it, or all between two vertical ones."""
    line = piece.line
    middles = [(each.line.left + each.line.right) / 2 for each in row.pieces]
    own = (line.left + line.right) / 2
    walls = [rule.at for rule in rules.verticals if rule.start < line.baseline - 2 < rule.end]
    place = bisect_left(walls, own)
    spans = [
        (rule.start, rule.end)
        for rule in between(rules.horizontals, line.baseline, min(line.baseline + line.size, end))
    ]
    if 0 < place < len(walls) and line.baseline < end - 0.5 * line.size:
        spans.append((walls[place - 1], walls[place]))
    for start, stop in spans:
        if [x for x in middles if start < x < stop] == [own]:
            covered = [
                n for n in range(len(edges) - 1) if start < (edges[n] + edges[n + 1]) / 2 < stop
            ]
            if covered:
                return min(covered[0], piece.first), max(covered[-1], piece.last)
    return piece.first, piece.last


def has_header(grid: Grid) -> bool:
    """Whether the first row is set differently from the rest, or names what is below it."""
    first = [cell for cell in grid.cells if cell.row == 0]
    rest = [cell for cell in grid.cells if cell.row and cell.column]
    named = [cell for cell in first if cell.column] or first
    if not rest or all(_look(cell) != _look(rest[len(rest) // 2]) for cell in named):
        return True
    if any(cell.text.endswith(":") for cell in first):
        return False
    if any(is_figure(cell.text) for cell in named):
        years = all(len(cell.text) == 4 and cell.text[:2] in ("19", "20") for cell in named)
        return years or first[0].column > 0
    figures = sum(is_figure(cell.text) for cell in rest)
    short = all(len(cell.text) < 30 for cell in first)
    return (figures > 0 or short) if grid.column_count > 2 else figures > 0.7 * len(rest)


def _look(cell: GridCell) -> tuple[int, int]:
    return cell.lines[0].style & BOLD, cell.lines[0].main.colour
