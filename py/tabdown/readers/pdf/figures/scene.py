"""A page as the search for figures sees it: what is drawn, and what kind of text stands where."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from operator import attrgetter
from typing import Literal, NamedTuple, TypeAlias

from tabdown.model import Table
from tabdown.readers.common.captions import caption_subject
from tabdown.readers.pdf.elements.grid import Grid
from tabdown.readers.pdf.elements.measures import MAJORITY, MOST, SMALLER
from tabdown.readers.pdf.elements.passages import Aside, Passage, Unit
from tabdown.readers.pdf.elements.shapes import meet, shared_area
from tabdown.readers.pdf.elements.sheet import Sheet
from tabdown.readers.pdf.layout.chart_labels import bar_charts
from tabdown.readers.pdf.page import Box, Boxed, Page, area, enclose

# A scrap may be a label, and a description is alt text. Other text stays a block of its own.
Role: TypeAlias = Literal[
    "text", "title", "table", "caption", "table caption", "scrap", "description", "read by OCR"
]
WRITING: tuple[Role, ...] = ("text", "table", "caption", "table caption")

_MAX_LABEL = 60  # characters on the longest line of a passage that may be a label
_MAX_LABEL_LINES = 4
_LABEL_SIZE = 1.25  # ems of the body: larger text heads something
_WRITTEN_OVER = 0.12  # of a shape: more running text than this makes it a background
_MAX_SHAPES = 400  # of each kind: the first so many show where a drawing is


class Piece(NamedTuple):
    """A unit's part in one column."""

    place: int  # of the unit in the reading order
    unit: Unit
    role: Role
    box: Box
    lines: Sequence[Boxed]
    size: float = 0  # of its type, where it has one


class Scene(NamedTuple):
    page: Page
    em: float
    pieces: list[Piece]
    writing: list[Piece]  # those of them in the roles of `WRITING`
    pictures: list[Box]
    curves: list[Box]  # with graphs and bars
    straight: list[Box]  # rules and shades, which tables and frames have too

    def having(self, *roles: Role) -> list[Piece]:
        return [piece for piece in self.pieces if piece.role in roles]

    def is_written_over(self, shape: Box) -> bool:
        """Whether it is a background or a frame, rather than something to look at."""
        if self.pieces and area(shape) > MOST * self.page.width * self.page.height:
            return bool(self.having("text", "table", "title"))
        texts = [piece for piece in self.writing if meet(piece.box, shape)]
        ink = sum(shared_area(shape, line) for piece in texts for line in piece.lines)
        return ink > _WRITTEN_OVER * area(shape)


def scene_of(sheet: Sheet, units: list[tuple[int, Unit]]) -> Scene:
    page, graphics = sheet.page, sheet.page.graphics
    pieces = [piece for place, unit in units for piece in _pieces(place, unit, sheet)]
    curves = [*graphics.drawings[:_MAX_SHAPES], *sheet.graphs, *bar_charts(page, sheet.em)]
    straight = (graphics.shades, graphics.horizontals, graphics.verticals)
    backdrop = MAJORITY * page.width * page.height
    return Scene(
        page,
        sheet.em,
        pieces,
        [piece for piece in pieces if piece.role in WRITING],
        graphics.images[:_MAX_SHAPES],
        [box for box in curves if area(box) < backdrop],
        [box for boxes in straight for box in boxes[:_MAX_SHAPES] if area(box) < backdrop],
    )


def _pieces(place: int, unit: Unit, sheet: Sheet) -> Iterator[Piece]:
    page = sheet.page
    if isinstance(unit, Grid) and unit.column.page is page:
        yield Piece(place, unit, "table", enclose([unit]), [unit])
    elif isinstance(unit, Aside) and page.region(unit.label) == unit.region:
        role: Role = "description" if unit.label.describes_picture else "scrap"
        role = "read by OCR" if unit.label.read else role
        yield Piece(place, unit, role, enclose([unit.label]), [unit.label])
    elif isinstance(unit, Passage):
        role = _role(unit, sheet.em)
        for column, group in groupby(unit.lines, attrgetter("column")):
            if column.page is page:
                lines = list(group)
                yield Piece(place, unit, role, enclose(lines), lines, lines[0].size)


def _role(passage: Passage, em: float) -> Role:
    lines = passage.lines
    if subject := caption_subject(lines[0].text):
        return "table caption" if subject is Table else "caption"
    if lines[0].size > _LABEL_SIZE * em:
        return "title"
    if passage.kind in ("code", "equation") or lines[0].column.page is not lines[-1].column.page:
        return "text"
    if not any(line.is_prose for line in lines):
        return "scrap"
    is_short = len(lines) <= _MAX_LABEL_LINES and all(len(e.text) <= _MAX_LABEL for e in lines)
    return "scrap" if is_short and lines[0].size < SMALLER * em else "text"
