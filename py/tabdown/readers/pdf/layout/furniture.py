"""Leaves out running headers, footers and page numbers. When unsure, a line is content."""

from collections import Counter
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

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
    EdgeLine,
    edge_lines,
    find_echoes,
)

_MIN_SLOT_SHARE = 0.2  # of the pages: heads that name sections differ, but share their place


class Furniture(NamedTuple):
    sheet: int  # its index
    line: Line
    kind: str
    rule: str


_Slots = Counter[tuple[int, int]]  # the pages with running text of a depth and a size


def find_furniture(sheets: list[Sheet]) -> Iterator[Furniture]:
    both = list(map(edge_lines, sheets))
    tops, bottoms = [top for top, _ in both], [bottom for _, bottom in both]
    is_excerpt = len(sheets) == 1 and _is_one_of_many(sheets[0], tops[0] + bottoms[0])
    has_body = any(len(sheet.lines) > MAX_ROWS for sheet in sheets)
    for at_top, edges in ((True, tops), (False, bottoms)):
        found = [
            _judge(edges, index, sheet.em, at_top, Counter(), is_excerpt)
            for index, sheet in enumerate(sheets)
        ]
        slots = Counter(slot for page in found for slot in {_slot(edge) for edge, _ in page})
        for index, sheet in enumerate(sheets):
            taken = {edge.line for edge, _ in found[index]}
            if any(
                edge.line not in taken and _is_slot(edge, slots, len(edges))
                for edge in edges[index]
            ):
                found[index] = _judge(edges, index, sheet.em, at_top, slots, is_excerpt)
            # Pages that are all alike, such as tickets, are not emptied.
            for edge, rule in (
                found[index] if has_body or len(found[index]) < len(sheet.lines) else ()
            ):
                kind = "running header" if at_top else "running footer"
                is_number = PAGE_NUMBER.fullmatch(edge.line.text)
                yield Furniture(index, edge.line, "page number" if is_number else kind, rule)


def _is_one_of_many(sheet: Sheet, edges: list[EdgeLine]) -> bool:
    numbers = [
        edge.numbers[-1]
        for edge in edges
        if edge.place <= 1 and edge.numbers and edge.depth < MARGIN * edge.page.height
        and PAGE_NUMBER.fullmatch(edge.line.text)
    ]  # fmt: skip
    return sheet.page.number > 1 or any(1 < number <= MAX_LONE_PAGE for number in numbers)


def _slot(edge: EdgeLine) -> tuple[int, int]:
    return round(edge.depth), round(edge.line.size)


def _is_slot(edge: EdgeLine, slots: _Slots, pages: int) -> bool:
    if not slots:
        return False
    depth, size = _slot(edge)
    count = sum(slots.get((depth + step, size), 0) for step in (-1, 0, 1))
    return count >= max(2, _MIN_SLOT_SHARE * pages)


def _judge(
    edges: list[list[EdgeLine]],
    index: int,
    body: float,
    at_top: bool,
    slots: _Slots,
    is_excerpt: bool,
) -> list[tuple[EdgeLine, str]]:
    """Row by row from the edge, up to the last clear gap that only furniture comes before."""
    found: list[tuple[EdgeLine, str]] = []
    sure = 0
    for _, row in groupby(edges[index], lambda edge: edge.place):
        cases = [
            MarginCase(
                edge,
                find_echoes(edge, edges, index),
                body,
                at_top,
                False,
                _is_slot(edge, slots, len(edges)),
                is_excerpt,
            )
            for edge in row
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
    taken = {edge.line for edge, _ in found[:sure]}
    # A first page may have a notice of its own beyond its number.
    numbers = [
        (edge, "counts the pages")
        for edge in edges[index]
        if edge.line not in taken
        and len(edge.row) == 1
        and edge.line.text.isdecimal()
        and edge.depth < MARGIN * edge.page.height
        and find_echoes(edge, edges, index).counted > 1
    ]
    return found[:sure] + numbers
