"""Proposes the boxes that rules or shading mark out as tables."""

from bisect import bisect_left
from collections.abc import Iterator
from itertools import pairwise

from tabdown.readers.pdf.layout.lines import LIST_LABEL, Line, group_rows
from tabdown.readers.pdf.page import Box, enclose
from tabdown.readers.pdf.tables.bounds import Rows, blank_columns, bounds_between
from tabdown.readers.pdf.tables.checks import (
    CAPTION,
    is_columns_of_prose,
)
from tabdown.readers.pdf.tables.rules import REACH, Rule, Rules

_MIN_WIDTH = 6  # ems


class FreeText:
    """The lines of a page that no table has taken yet."""

    def __init__(self, lines: list[Line]) -> None:
        self.lines = lines
        self._middles = [line.baseline for line in lines]

    def rows(self, box: Box) -> Rows:
        left, top, right, bottom = box
        first, last = (
            bisect_left(self._middles, top + 1.5),
            bisect_left(self._middles, bottom + 1.5),
        )
        return group_rows(
            [line for line in self.lines[first:last] if line.right > left and line.left < right]
        )

    def without(self, rows: Rows) -> "FreeText":
        taken = {line for row in rows for line in row}
        return FreeText([line for line in self.lines if line not in taken])


def find_lattices(rules: Rules, text: FreeText, em: float) -> Iterator[Box]:
    """The boxes of rules that cross each other, with a vertical one inside; smallest first."""
    found = []
    for group in _crossing_groups(rules):
        box = enclose(group)
        inner = [p for p in group if p.left == p.right and box.left + em < p.left < box.right - em]
        if inner and box.right - box.left > _MIN_WIDTH * em:
            rows = text.rows(box)
            if len(rows) > 1 and (len(group) > 7 or not is_columns_of_prose(rows)):
                found.append(box)
    yield from sorted(found, key=lambda box: (box.right - box.left) * (box.bottom - box.top))


def _crossing_groups(rules: Rules) -> list[list[Box]]:
    """The rules that are connected by crossing each other."""
    horizontals = rules.horizontals
    heights = [rule.at for rule in horizontals]
    leaders = list(range(len(horizontals)))

    def leader(index: int) -> int:
        while leaders[index] != index:
            leaders[index] = leaders[leaders[index]]
            index = leaders[index]
        return index

    anchors = []
    for x, top, bottom in rules.verticals:
        near = range(bisect_left(heights, top - REACH), bisect_left(heights, bottom + REACH))
        if met := [index for index in near if horizontals[index].covers(x)]:
            first = leader(met[0])
            for index in met[1:]:
                leaders[leader(index)] = first
            anchors.append((Box(x, top, x, bottom), first))
    groups: dict[int, list[Box]] = {}
    for wall, anchor in anchors:
        groups.setdefault(leader(anchor), []).append(wall)
    for index, (y, left, right) in enumerate(horizontals if groups else ()):
        if group := groups.get(leader(index)):
            group.append(Box(left, y, right, y))
    return list(groups.values())


def find_stacks(rules: Rules, text: FreeText, em: float) -> Iterator[Box]:
    """The boxes of equally long rules, one above the other, with rows of cells between them."""
    stacks: list[list[Rule]] = []
    for rule in rules.horizontals:
        if rule.end - rule.start > _MIN_WIDTH * em:
            for stack in stacks:
                if abs(stack[0].start - rule.start) < em and abs(stack[0].end - rule.end) < em:
                    stack.append(rule)
                    break
            else:
                stacks.append([rule])
    for stack in sorted(stacks, key=lambda stack: stack[0].start - stack[0].end):
        slabs: list[Box] = []
        cells = False
        for upper, lower in pairwise(stack):
            slab = Box(upper.start, upper.at, upper.end, lower.at)
            rows = text.rows(slab)
            if _is_table_part(rows, slab, em):
                slabs.append(slab)
                cells = cells or any(len(row) > 1 for row in rows)
            else:
                yield from [enclose(slabs)] if cells else []
                slabs, cells = [], False
        yield from [enclose(slabs)] if cells else []


def _is_table_part(rows: Rows, slab: Box, em: float) -> bool:
    if not rows:
        return slab.bottom - slab.top < 1.2 * em
    blanks = [rows[0][0].top - slab.top, slab.bottom - rows[-1][0].bottom]
    if max(blanks) > 2.5 * em or sticks_out(rows, slab, em):
        return False
    if any(CAPTION.match(row[0].text) for row in rows):
        return False
    if len(rows) == 1 and len(rows[0]) > 2:
        return True
    full = [row for row in rows if len(row) > 1 and not LIST_LABEL.fullmatch(row[0].text)]
    if not full:
        centred = len(rows) < 5 and any(a[0].right < b[0].left for a, b in pairwise(rows))
        return centred or (len(rows) < 3 and max(blanks) < em and rows[0][0].size < 1.15 * em)
    bounds = bounds_between(blank_columns(full))
    across = sum(
        any(line.left < x < line.right for x in bounds[:1])
        for row in rows
        for line in row
        if line.is_prose
    )
    return across <= 0.2 * len(rows) + (len(rows) < 5) and not is_columns_of_prose(rows)


def sticks_out(rows: Rows, box: Box, em: float) -> bool:
    return any(
        row[0].left < box.left - 2 * em or row[-1].right > box.right + 3 * em for row in rows
    )
