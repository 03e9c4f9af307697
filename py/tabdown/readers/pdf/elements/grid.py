"""A table as found on a page: lines of text in numbered rows and columns."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from tabdown.readers.pdf.elements.lines import UNPLACED, Column, Line
from tabdown.readers.pdf.page import Label


class GridCell(NamedTuple):
    row: int
    column: int
    lines: list[Line]
    row_span: int = 1
    column_span: int = 1
    inner: tuple["Grid", ...] = ()  # tables drawn inside it

    @property
    def text(self) -> str:
        return " ".join([line.text for line in self.lines])


@dataclass(frozen=True, slots=True, eq=False)
class Grid:
    cells: list[GridCell]  # those with text, row by row
    bounds: list[float]  # between its columns
    left: float
    top: float
    right: float
    bottom: float
    row_count: int
    header_rows: int
    header_rule: str  # that decided on the header
    header_is_plain: bool = False  # nothing but its place sets it apart, so it may be data
    walled: bool = False  # whether lines are drawn between its columns
    rule: str = ""  # that made it a table
    turned: tuple[Label, ...] = ()  # the turned text that it has taken in
    column: Column = UNPLACED

    def in_column(self, column: Column) -> "Grid":
        cells = [
            GridCell(
                row,
                place,
                [line.in_column(column) for line in lines],
                down,
                across,
                tuple([grid.in_column(column) for grid in inner]),
            )
            for row, place, lines, down, across, inner in self.cells
        ]
        return replace(self, cells=cells, column=column)

    @property
    def order(self) -> int:
        return min([cell.lines[0].order for cell in self.cells if cell.lines])

    @property
    def column_count(self) -> int:
        return len(self.bounds) + 1
