"""A table as found on a page: lines of text in numbered rows and columns."""

import re
from dataclasses import dataclass, field

from tabdown.readers.pdf.layout.lines import Column, Line

# A figure, or a sign that stands for a missing one.
_FIGURE = re.compile(
    r"[-–−+±<>≤≥~($€£¥*†‡ ]*[.,]?\d[-–−+±\d.,:/%$€£()*†‡ ]*[a-zA-Z]?"
    r"|[-–—−.…*†‡#]+|\(?(?:NA|n/?a|N/A|X)\)?"
)


def is_figure(text: str) -> bool:
    return _FIGURE.fullmatch(text) is not None


@dataclass(slots=True, eq=False)
class GridCell:
    row: int
    column: int
    lines: list[Line]
    row_span: int = 1
    column_span: int = 1

    @property
    def text(self) -> str:
        return " ".join(line.text for line in self.lines)


@dataclass(slots=True, eq=False)
class Grid:
    cells: list[GridCell]  # those with text, row by row
    bounds: list[float]  # between its columns
    left: float
    top: float
    right: float
    bottom: float
    has_header: bool = True
    column: Column = field(init=False)  # set with the reading order

    @property
    def order(self) -> int:
        return self.cells[0].lines[0].main.order

    @property
    def row_count(self) -> int:
        return max([cell.row + cell.row_span for cell in self.cells])

    @property
    def column_count(self) -> int:
        return len(self.bounds) + 1
