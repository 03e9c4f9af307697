"""Turns grids into tables, joining those that run on over a column or a page."""

from tabdown.model import BOLD, PLAIN, Block, Cell, Paragraph, Table
from tabdown.readers.pdf.blocks.inlines import Composer
from tabdown.readers.pdf.layout.lines import BULLETS, Line
from tabdown.readers.pdf.tables.grid import Grid, GridCell


def runs_on(before: Grid, after: Grid) -> bool:
    """Whether a grid that directly follows another is the rest of it."""
    if before.column is after.column or before.column_count != after.column_count:
        return False
    if before.column.page is after.column.page and after.top > before.bottom:
        return False
    if count_repeated_rows(before, after):
        return True
    ours, theirs = (grid.cells[0].lines[0].style & BOLD for grid in (before, after))
    width = before.right - before.left
    return not (ours and theirs) and abs(after.right - after.left - width) < 0.15 * width


def count_repeated_rows(first: Grid, later: Grid) -> int:
    count = 0
    for ours, theirs in zip(first.cells, later.cells, strict=False):
        if (ours.row, ours.text) != (theirs.row, theirs.text):
            return min(count, ours.row, theirs.row)
        count = ours.row + 1
    return min(count, 1)


def build_table(grids: list[Grid], composer: Composer) -> Table:
    rows: list[list[Cell]] = []
    pages: list[int] = []
    for grid in grids:
        repeated = count_repeated_rows(grids[0], grid) if rows else 0
        rows += _rows(grid, composer, grid.has_header and not rows)[repeated:]
        pages += [grid.column.page.number] * (len(rows) - len(pages))
    regions = tuple(grid.column.page.region(grid) for grid in grids)
    return Table(rows, grids[0].has_header, pages, regions=regions)


def _rows(grid: Grid, composer: Composer, headed: bool) -> list[list[Cell]]:
    starts = {(cell.row, cell.column): cell for cell in grid.cells}
    covered = {
        (cell.row + down, cell.column + across)
        for cell in grid.cells
        if cell.row_span + cell.column_span > 2
        for down in range(cell.row_span)
        for across in range(cell.column_span)
    }
    return [
        [
            _cell(starts[place], composer, headed and not row) if place in starts else Cell([])
            for column in range(grid.column_count)
            if (place := (row, column)) in starts or place not in covered
        ]
        for row in range(grid.row_count)
    ]


def _cell(cell: GridCell, composer: Composer, is_header: bool) -> Cell:
    ignored = BOLD if is_header else PLAIN
    if len(cell.lines) == 1:
        return Cell(
            [Paragraph(composer.compose(cell.lines, ignored))], cell.row_span, cell.column_span
        )
    groups: list[list[Line]] = []
    for line in cell.lines:
        if groups and line.text[0] not in BULLETS:
            groups[-1].append(line)
        else:
            groups.append([line])
    blocks: list[Block] = [Paragraph(composer.compose(lines, ignored)) for lines in groups]
    return Cell(blocks, cell.row_span, cell.column_span)
