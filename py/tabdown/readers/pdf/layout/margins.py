"""The lines near the top and bottom of each page, and how the pages around repeat them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from math import inf
from typing import NamedTuple, TypeAlias

from tabdown.readers.common.numerals import from_roman
from tabdown.readers.pdf.elements.lines import Line, Row, group_rows
from tabdown.readers.pdf.elements.measures import SAME_SIZE
from tabdown.readers.pdf.elements.sheet import Sheet
from tabdown.readers.pdf.page import Page

MAX_ROWS = 7  # a legal footer has five or six
# Odd and even pages may differ, and a chapter's first page has no header.
_NEARBY = (-1, 1, -2, 2, -4, 4)
_SAME_PLACE = 3  # points
_ROMAN = r"(?=[ivxl])(?:xl|l?x{0,3})(?:ix|iv|v?i{0,3})"
_FOLIO = rf"(?:[A-Z]{{1,3}}[-–.] ?|\d{{1,2}} ?[-–] ?)?\d{{1,5}}|{_ROMAN}"
_PAGE_WORD = r"(?i:page|seite|página|pagina|pág\.|pg\.?|p\.|s\.|sayfa|strona|sida|side|стр\.)"
_OF = r" ?(?:/|(?i:of|von|de|sur|di|van|из)) ?\d+"
PAGE_NUMBER = re.compile(
    rf"[-–—\[(|~] ?(?:{_FOLIO}) ?[-–—\])|~]|(?:{_PAGE_WORD}:? ?)?(?:{_FOLIO})(?:{_OF})?"
    r"|第 ?\d+ ?[页頁](?:.? ?共 ?\d+ ?[页頁])?|\d+ ?\| ?P ?a ?g ?e"
)
PAGE_OF = re.compile(rf"\b{_PAGE_WORD}:? ?\d+{_OF}\b")
_NAMED_COUNT = re.compile(
    rf"\b{_PAGE_WORD}:? ?(?:{_FOLIO})\b|\d{_OF}\b|第 ?\d+ ?[页頁]"
    rf"|^(?:{_FOLIO}) ?[|•·–—/-] |[|•·–—/-] ?(?:{_FOLIO})(?: ?[-–—])?$"
)
_NUMBERS = re.compile(r"\d{1,12}")
_IS_ROMAN = re.compile(_ROMAN).fullmatch

Slot: TypeAlias = tuple[int, int]  # a depth and a size, in whole points


@dataclass(eq=False)
class EdgeLine:
    line: Line
    page: Page
    row: Row
    inner: Row  # the next row inwards
    place: int  # of its row, from the edge
    depth: float  # from the edge, in points
    clearance: float  # from the next row inwards, in ems
    slot: Slot

    @cached_property
    def _text(self) -> str:
        """With a Roman page number at either end in digits."""
        words = self.line.text.split(" ")
        for place in (0, -1):
            if _IS_ROMAN(word := words[place].strip("-–—[]()|")):
                words[place] = str(from_roman(word))
        return " ".join(words)

    @cached_property
    def letters(self) -> str:
        return "".join(filter(str.isalpha, self._text))

    @cached_property
    def numbers(self) -> tuple[int, ...]:
        return tuple(map(int, _NUMBERS.findall(self._text)))


class Edge:
    """The lines at the top or the bottom of one page, from the outside in."""

    def __init__(self, page: Page, rows: list[Row], at_top: bool) -> None:
        self.page, self.at_top = page, at_top
        self.lines = list(_inwards(page, rows, at_top))
        self.slots = frozenset(each.slot for each in self.lines)


class Echoes(NamedTuple):
    """The lines that stand in a line's place on nearby pages."""

    pages: int  # that were asked
    same: int  # that say the same
    in_place: int  # of those, the ones at the very same depth
    counted: int  # the same, but for numbers that go up with the page
    changed: int  # the same words with other numbers
    others: list[EdgeLine]  # with other words


class Surroundings:
    """An edge, with those of the pages around it."""

    def __init__(self, edge: Edge, nearby: tuple[Edge, ...]) -> None:
        self.edge, self._nearby = edge, nearby
        self._echoes: dict[EdgeLine, Echoes] = {}

    def echoes(self, own: EdgeLine) -> Echoes:
        if own not in self._echoes:
            self._echoes[own] = _find_echoes(own, self._nearby)
        return self._echoes[own]


def edges_of(sheet: Sheet) -> tuple[Edge, Edge]:
    """The top and the bottom."""
    rows = group_rows(sheet.lines)
    return (
        Edge(sheet.page, rows[: MAX_ROWS + 1], True),
        Edge(sheet.page, rows[: -MAX_ROWS - 2 : -1], False),
    )


def edges_near(edges: Sequence[Edge], index: int) -> tuple[Edge, ...]:
    near = [edges[index + step] for step in _NEARBY if 0 <= index + step < len(edges)]
    return tuple([edge for edge in near if edge.lines])


def _inwards(page: Page, rows: list[Row], at_top: bool) -> Iterator[EdgeLine]:
    for place, (row, inner) in enumerate(zip(rows[:MAX_ROWS], [*rows[1:], []], strict=False)):
        upper, lower = (row, inner) if at_top else (inner, row)
        gap = lower[0].top - upper[0].bottom if inner else inf
        for line in row:
            depth = line.baseline if at_top else page.height - line.baseline
            slot = round(depth), round(line.size)
            yield EdgeLine(line, page, row, inner, place, depth, gap / line.size, slot)


def names_its_count(text: str) -> bool:
    """Whether a number in it is set off as a page's: "Page 3", "3 of 9", "Report | 3"."""
    return _NAMED_COUNT.search(text) is not None


def _find_echoes(own: EdgeLine, nearby: tuple[Edge, ...]) -> Echoes:
    same = in_place = counted = changed = 0
    others: list[EdgeLine] = []
    place, depth, letters = own.place, own.depth, own.letters
    for edge in nearby:
        near = [
            other
            for other in edge.lines
            if -1 <= other.place - place <= 1 or -_SAME_PLACE < other.depth - depth < _SAME_PLACE
        ]
        alike = [each for each in near if each.letters == letters and _is_in_place(own, each)]
        if not alike:
            others += [each for each in near if abs(each.depth - depth) < _SAME_PLACE]
            continue
        distance = edge.page.number - own.page.number
        if depths := [other.depth for other in alike if other.numbers == own.numbers]:
            same += 1
            in_place += any(abs(each - depth) < _SAME_PLACE for each in depths)
        elif any(_counts_on(own.numbers, other.numbers, distance) for other in alike):
            counted += 1
        else:
            changed += 1
    return Echoes(len(nearby), same, in_place, counted, changed, others)


def _is_in_place(own: EdgeLine, other: EdgeLine) -> bool:
    """A web page printed to paper has its footers wherever its text happens to end."""
    ours, theirs = own.line, other.line
    if abs(ours.size - theirs.size) > SAME_SIZE * ours.size:
        return False
    if abs(own.depth - other.depth) < _SAME_PLACE:
        return True
    return abs(ours.centre - theirs.centre) < ours.size


def _counts_on(ours: tuple[int, ...], theirs: tuple[int, ...], distance: int) -> bool:
    """A sheet that shows two pages counts twice as fast. Facing pages swap their ends."""
    if len(ours) != len(theirs):
        return False
    orders = (theirs, theirs[1:] + theirs[:1], theirs[-1:] + theirs[:-1])
    return any(
        all(b - a in (0, step) for a, b in zip(ours, order, strict=True))
        for order in orders
        for step in (distance, 2 * distance)
    )
