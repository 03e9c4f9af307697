"""Leaves out running headers, footers and page numbers. When unsure, a line is content."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from tabdown.memo import Memo
from tabdown.readers.pdf.elements.lines import Line
from tabdown.readers.pdf.elements.sheet import Sheet
from tabdown.readers.pdf.layout.furniture_rules import (
    CLEAR,
    IS_FURNITURE,
    MARGIN,
    MAX_LONE_PAGE,
    OUTER_MARGIN,
    MarginCase,
    can_go_alone,
    counts_the_pages,
    is_a_lone_page_number,
    needs_no_gap,
)
from tabdown.readers.pdf.layout.margins import (
    MAX_ROWS,
    PAGE_NUMBER,
    Edge,
    EdgeLine,
    Slot,
    Surroundings,
    edges_near,
    edges_of,
)

_MIN_SLOT_SHARE = 0.2  # of the pages: heads that name sections differ, but share their place


class Furniture(NamedTuple):
    sheet: int  # its index
    line: Line
    kind: str
    rule: str


_Verdicts = list[tuple[EdgeLine, str]]  # the lines that go, each with its rule


def find_furniture(sheets: list[Sheet], memo: Memo) -> Iterator[Furniture]:
    both = [memo.recall(edges_of, sheet) for sheet in sheets]
    is_excerpt = len(sheets) == 1 and _is_one_of_many(sheets[0], both[0])
    has_body = any(len(sheet.lines) > MAX_ROWS for sheet in sheets)
    for edges in zip(*both, strict=True):
        places = [
            memo.recall(Surroundings, edge, edges_near(edges, index))
            for index, edge in enumerate(edges)
        ]
        first = [
            memo.recall(_judge, place, sheet.em, is_excerpt, frozenset())
            for place, sheet in zip(places, sheets, strict=True)
        ]
        usual = _usual_slots(first)
        for index, (edge, found) in enumerate(zip(edges, first, strict=True)):
            taken, slots = {each for each, _ in found}, edge.slots & usual
            if slots and any(each.slot in slots and each not in taken for each in edge.lines):
                found = memo.recall(_judge, places[index], sheets[index].em, is_excerpt, slots)
            # Pages that are all alike, such as tickets, are not emptied.
            for each, rule in found if has_body or len(found) < len(sheets[index].lines) else ():
                kind = "running header" if edge.at_top else "running footer"
                is_number = PAGE_NUMBER.fullmatch(each.line.text)
                yield Furniture(index, each.line, "page number" if is_number else kind, rule)


def _is_one_of_many(sheet: Sheet, edges: Sequence[Edge]) -> bool:
    numbers = [
        each.numbers[-1]
        for edge in edges
        for each in edge.lines
        if each.place <= 1 and each.numbers and each.depth < MARGIN * each.page.height
        and PAGE_NUMBER.fullmatch(each.line.text)
    ]  # fmt: skip
    return sheet.page.number > 1 or any(1 < number <= MAX_LONE_PAGE for number in numbers)


def _usual_slots(pages: list[_Verdicts]) -> set[Slot]:
    """A line counts for the depths a point to either side too."""
    counts = Counter(
        (depth + step, size)
        for found in pages
        for depth, size in {each.slot for each, _ in found}
        for step in (-1, 0, 1)
    )
    enough = max(2, _MIN_SLOT_SHARE * len(pages))
    return {slot for slot, count in counts.items() if count >= enough}


def _judge(place: Surroundings, body: float, is_excerpt: bool, slots: frozenset[Slot]) -> _Verdicts:
    """Row by row from the edge, up to the last clear gap that only furniture comes before."""
    edge = place.edge
    found: _Verdicts = []
    sure = 0
    for _, row in groupby(edge.lines, lambda each: each.place):
        cases = [
            MarginCase(
                each, place.echoes(each), body, edge.at_top, False, each.slot in slots, is_excerpt
            )
            for each in row
        ]
        if any(counts_the_pages(case) or is_a_lone_page_number(case) for case in cases):
            cases = [case._replace(beside_count=True) for case in cases]
        outcomes = [(case, IS_FURNITURE.decide(case)) for case in cases]
        dropped = [(case, rule) for case, (verdict, rule) in outcomes if verdict]
        if len(dropped) < len(cases):
            dropped = [pair for pair in dropped if can_go_alone(pair[0])]
        found += [(case.edge, rule) for case, rule in dropped]
        if dropped and (
            cases[0].edge.clearance > CLEAR or all(needs_no_gap(c) for c, _ in dropped)
        ):
            sure = len(found)
        if len(dropped) < len(cases) and not (dropped and cases[0].depth < OUTER_MARGIN):
            break
    taken = {each for each, _ in found[:sure]}
    # A first page may have a notice of its own beyond its number.
    numbers = [
        (each, "counts the pages")
        for each in edge.lines
        if each.line.text.isdecimal()
        and each not in taken
        and len(each.row) == 1
        and each.depth < MARGIN * each.page.height
        and place.echoes(each).counted > 1
    ]
    return found[:sure] + numbers
