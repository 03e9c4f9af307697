"""Builds the tables that a tagged PDF states, where they agree with the page."""

from bisect import bisect_left
from itertools import pairwise

from tabdown.readers.pdf.layout.lines import Line, group_rows, join_row
from tabdown.readers.pdf.page import Span, enclose
from tabdown.readers.pdf.tables.bounds import blank_columns, bounds_between
from tabdown.readers.pdf.tables.checks import is_sparse
from tabdown.readers.pdf.tables.grid import Grid, GridCell
from tabdown.readers.pdf.tables.header import has_header
from tabdown.readers.pdf.tables.structure import MAX_COLUMNS

# A cell with more lines lays out a page, and holds no data.
_MAX_CELL_LINES = 14

_Cells = dict[tuple[int, int], list[Line]]  # by the elements of row and cell


def find_tagged_tables(lines: list[Line]) -> tuple[list[Grid], list[Line]]:
    """The tables, and the lines outside them."""
    tables: dict[int, list[Line]] = {}
    for line in lines:
        if (tag := line.main.tag) and tag.cell:
            tables.setdefault(tag.cell[0], []).append(line)
    grids = []
    taken: set[Line] = set()
    for members in tables.values():
        if grid := _build(_sort_into_cells(members)):
            grids.append(grid)
            taken.update(members)
    return grids, [line for line in lines if line not in taken] if taken else lines


def _sort_into_cells(lines: list[Line]) -> _Cells:
    cells: _Cells = {}
    for line in lines:
        parts: dict[tuple[int, int], list[Span]] = {}
        for span in line.spans:
            tag = span.tag if span.tag and span.tag.cell else line.main.tag
            assert tag and tag.cell
            parts.setdefault(tag.cell[1:], []).append(span)
        for key, spans in parts.items():
            cells.setdefault(key, []).append(Line(spans) if len(parts) > 1 else line)
    return cells


def _build(cells: _Cells) -> Grid | None:
    rows: dict[int, list[GridCell]] = {}
    for row, element in sorted(cells):
        lines = [join_row(each) for each in group_rows(cells[row, element])]
        if len(lines) > _MAX_CELL_LINES:
            return None
        rows.setdefault(row, []).append(GridCell(0, 0, lines))
    # Cells without text are not seen here, so columns come from where the text stands.
    boxes = [sorted(enclose(cell.lines) for cell in row) for row in rows.values()]
    bounds = bounds_between(blank_columns(boxes))
    if len(rows) < 2 or not 0 < len(bounds) < MAX_COLUMNS:
        return None
    for number, row_cells in enumerate(rows.values()):
        for cell in row_cells:
            left, _, right, _ = enclose(cell.lines)
            cell.row, cell.column = number, bisect_left(bounds, left)
            cell.column_span = bisect_left(bounds, right) - cell.column + 1
        row_cells.sort(key=lambda cell: cell.column)
        if any(a.column + a.column_span > b.column for a, b in pairwise(row_cells)):
            return None
    box = enclose(box for row in boxes for box in row)
    grid = Grid([cell for row in rows.values() for cell in row], bounds, *box)
    grid.has_header = has_header(grid)
    return None if is_sparse(grid) else grid
