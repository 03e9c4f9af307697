"""Builds the tables that a tagged PDF states, where they agree with the page."""

from dataclasses import replace
from itertools import groupby

from tabdown.readers.pdf.elements.grid import Grid
from tabdown.readers.pdf.elements.lines import Line, group_rows
from tabdown.readers.pdf.elements.measures import FEW, MOST, TAB
from tabdown.readers.pdf.elements.sheet import Sheet
from tabdown.readers.pdf.page import enclose
from tabdown.readers.pdf.tables.checks import is_sparse
from tabdown.readers.pdf.tables.pieces import cut_at_tagged_cells, tagged_cell
from tabdown.readers.pdf.tables.structure import build_grid

_MAX_CELL_LINES = 30  # a cell with more lays out a page, and holds no data
_MAX_NOTE_LINES = 3  # of a title and notes across it; more are the paragraphs of a page


def take_tagged_tables(sheet: Sheet) -> Sheet:
    """Tags say which text is a table, and where its rows and cells part.

    Cells without text are not seen here, so columns come from where the text stands.
    """
    tables: dict[int, list[Line]] = {}
    for line in sheet.lines:
        if (tag := line.main.tag) and tag.cell:
            tables.setdefault(tag.cell[0], []).append(line)
    for tagged in tables.values():
        # Drawn ticks and the values of fields have no tags.
        box, own = enclose(tagged), set(tagged)
        box = box._replace(left=box.left - TAB * sheet.em)
        members = [
            line for line in sheet.lines if line in own or (not line.main.tag and box.holds(line))
        ]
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
    if max((len(list(own)) for _, own in groupby(cells)), default=0) > _MAX_CELL_LINES:
        return None
    box, rows = enclose(lines), group_rows(lines)
    across = [line for line in lines if line.right - line.left > MOST * (box.right - box.left)]
    if len(across) > max(_MAX_NOTE_LINES, FEW * len(rows)):
        return None
    grid = build_grid(rows, box, box, sheet, [])
    return None if grid is None or is_sparse(grid) else grid
