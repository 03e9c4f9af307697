"""Builds the tables that a tagged PDF states, where they agree with the page."""

from dataclasses import replace
from itertools import groupby

from tabdown.readers.pdf.elements.grid import Grid
from tabdown.readers.pdf.elements.lines import Line, group_rows
from tabdown.readers.pdf.elements.sheet import Sheet
from tabdown.readers.pdf.page import enclose
from tabdown.readers.pdf.tables.checks import is_sparse
from tabdown.readers.pdf.tables.pieces import cut_at_tagged_cells, tagged_cell
from tabdown.readers.pdf.tables.structure import build_grid

_MAX_CELL_LINES = 30  # a cell with more lays out a page, and holds no data


def take_tagged_tables(sheet: Sheet) -> Sheet:
    """Tags say which text is a table, and where its rows and cells part.

    Cells without text are not seen here, so columns come from where the text stands.
    """
    tables: dict[int, list[Line]] = {}
    for line in sheet.lines:
        if (tag := line.main.tag) and tag.cell:
            tables.setdefault(tag.cell[0], []).append(line)
    for members in tables.values():
        if grid := _build(members, sheet):
            taken = set(members)
            sheet = sheet._replace(
                lines=[line for line in sheet.lines if line not in taken],
                taken=(*sheet.taken, replace(grid, rule="is tagged as one")),
            )
    return sheet


def _build(members: list[Line], sheet: Sheet) -> Grid | None:
    lines = [part for line in members for part in cut_at_tagged_cells(line)]
    cells = sorted(filter(None, (tagged_cell(line.main) for line in lines)))
    if max(len(list(own)) for _, own in groupby(cells)) > _MAX_CELL_LINES:
        return None
    box = enclose(lines)
    grid = build_grid(group_rows(lines), box, box, sheet, [])
    return None if grid is None or is_sparse(grid) else grid
