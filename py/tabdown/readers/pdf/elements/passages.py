"""The units between lines and blocks."""

from dataclasses import dataclass
from itertools import groupby
from operator import attrgetter
from typing import Literal, NamedTuple, TypeAlias

from tabdown.model import Region
from tabdown.readers.pdf.elements.grid import Grid
from tabdown.readers.pdf.elements.lines import Line
from tabdown.readers.pdf.page import Label, Span, enclose

Kind: TypeAlias = Literal["paragraph", "item", "heading", "code", "equation"]


@dataclass(frozen=True, slots=True, eq=False)
class Passage:
    kind: Kind
    lines: list[Line]
    start_rule: str  # that parted it from the lines before
    heading_rule: str = ""  # that made it a heading or kept it from being one
    level: int = 0  # of a heading
    text_indent: float = 0  # of an item: where its text starts after the label

    @property
    def text(self) -> str:
        return " ".join([line.text for line in self.lines])


class Aside(NamedTuple):
    """Text that is in no line: that of a chart, or turned text."""

    label: Label
    region: Region


class Footnote(NamedTuple):
    lines: list[Line]
    markers: list[Span]


Unit: TypeAlias = Line | Passage | Grid | Aside  # what the reading order holds


def regions_of(lines: list[Line]) -> tuple[Region, ...]:
    column = lines[0].column
    if column is lines[-1].column:
        return (column.page.region(enclose(lines)),)
    columns = groupby(lines, attrgetter("column"))
    return tuple(column.page.region(enclose(own)) for column, own in columns)


def lines_in(unit: Unit) -> list[Line]:
    if isinstance(unit, Grid):
        return [line for cell in unit.cells for line in cell.lines]
    return [unit] if isinstance(unit, Line) else unit.lines if isinstance(unit, Passage) else []
