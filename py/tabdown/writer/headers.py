"""Joins a header of several rows into the one row that a pipe table has."""

from dataclasses import replace
from itertools import pairwise

from tabdown.model import Block, Cell, Inline, Paragraph, Table, Text, as_cell
from tabdown.writer.tables import PlacedCell, flatten, place_row

# Nothing printed stacks more names. A table that calls more rows its header holds data in them.
MAX_HEADER_ROWS = 8


def header_depth(table: Table) -> int:
    """A cell that runs down beside a group's name shows that the group has names below it."""
    depth = table.header_rows
    if depth == 1 and table.rows:
        cells = [cell for cell in table.rows[0] if isinstance(cell, Cell)]
        if any(cell.column_span > 1 and cell.row_span == 1 for cell in cells):
            depth = max(cell.row_span for cell in cells)
    return depth if depth <= min(MAX_HEADER_ROWS, len(table.rows) - 1) else min(depth, 1)


def join_header(table: Table) -> tuple[list[Block], Table]:
    """The titles that run across the whole header, and the table with one header row."""
    depth = header_depth(table)
    if depth < 2:
        return [], table
    rows: list[list[PlacedCell[Cell]]] = []
    above: list[PlacedCell[Cell]] = []
    for number, cells in enumerate(table.rows[:depth]):
        row, above = place_row(cells, number, above, as_cell)
        rows.append(row)
    width = max((each.end_column for row in rows for each in row), default=0)
    titles: list[Block] = []
    while len(rows) > 1 and len(rows[0]) == 1 and _is_title(rows[0][0], width):
        titles.append(Paragraph(flatten(rows.pop(0)[0].content.blocks)))
    joined = _join(rows, width, depth)
    return titles, replace(table, rows=[joined, *table.rows[depth:]], header_rows=1)


def _is_title(placed: PlacedCell[Cell], width: int) -> bool:
    return 1 < placed.end_column == width and placed.column == 0 and placed.content.row_span == 1


def _join(rows: list[list[PlacedCell[Cell]]], width: int, depth: int) -> list[Cell]:
    edges = sorted({0, width, *(each.column for row in rows for each in row)})
    places = {edge: place for place, edge in enumerate(edges)}
    names: list[list[Inline]] = [[] for _ in edges[1:]]
    heights = [1] * len(names)
    for each in {id(each): each for row in rows for each in row}.values():
        place = places[each.column]
        while edges[place] < each.end_column:
            names[place] += Text(" "), *flatten(each.content.blocks)
            heights[place] = max(each.end_row - depth + 1, heights[place])
            place += 1
    return [
        Cell([Paragraph(name)], height, end - start)
        for name, height, (start, end) in zip(names, heights, pairwise(edges), strict=True)
    ]
