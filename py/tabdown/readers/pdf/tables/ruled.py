"""Finds the tables that rules or shading mark out."""

from bisect import bisect_left
from collections.abc import Iterator
from itertools import pairwise

from tabdown.readers.pdf.layout.lines import LIST_LABEL, Line, group_rows
from tabdown.readers.pdf.page import Box, Graphics, enclose
from tabdown.readers.pdf.tables.bounds import Rows, blank_columns, bounds_between
from tabdown.readers.pdf.tables.checks import (
    CAPTION,
    is_chart,
    is_code,
    is_columns_of_prose,
    is_sparse,
)
from tabdown.readers.pdf.tables.grid import Grid
from tabdown.readers.pdf.tables.rules import REACH, Rule, Rules, between, collect_rules
from tabdown.readers.pdf.tables.structure import build_grid

# More rules than this on a page are hatching or a map, and would cost their square.
_MAX_RULES = 1500
_MIN_WIDTH = 6  # ems


class _Text:
    """The lines of a page that no table has taken yet."""

    def __init__(self, lines: list[Line]) -> None:
        self.lines = lines
        self._middles = [line.baseline for line in lines]

    def rows(self, box: Box) -> Rows:
        first, last = (bisect_left(self._middles, y + 1.5) for y in (box.top, box.bottom))
        return group_rows(
            line
            for line in self.lines[first:last]
            if line.right > box.left and line.left < box.right
        )

    def without(self, rows: Rows) -> "_Text":
        taken = {line for row in rows for line in row}
        return _Text([line for line in self.lines if line not in taken])


def find_ruled_tables(
    lines: list[Line], graphics: Graphics, em: float
) -> tuple[list[Grid], list[Line]]:
    """The tables, and the lines outside them. Lines come and go sorted by baseline."""
    if len(graphics.horizontals) + 2 * len(graphics.shades) < 2:
        return [], lines
    rules = collect_rules(graphics, em)
    if max(map(len, rules)) > _MAX_RULES:
        return [], lines
    text = _Text(lines)
    grids = []
    for find in (_lattices, _stacks):
        for box in list(find(rules, text, em)):
            rows = _without_captions(text.rows(box), rules.within(box))
            if len(rows) == 0 or is_chart(box, rows, graphics) or _sticks_out(rows, box, em):
                continue
            rows = _grow(rows, box, text, rules)
            extent = enclose(line for row in rows for line in row)
            box = Box(box.left, extent.top, box.right, extent.bottom)
            grid = build_grid(rows, box, rules.within(box))
            if grid and not is_sparse(grid) and not _is_listing(rows, rules.within(box)):
                grids.append(grid)
                text = text.without(rows)
    return grids, text.lines


def _lattices(rules: Rules, text: _Text, em: float) -> Iterator[Box]:
    """The boxes of rules that cross each other, with a vertical one inside; smallest first."""
    horizontals = rules.horizontals
    leaders = {rule: rule for rule in horizontals}

    def leader(rule: Rule) -> Rule:
        while leaders[rule] != rule:
            leaders[rule] = rule = leaders[leaders[rule]]
        return rule

    anchors = []
    for wall in rules.verticals:
        near = between(horizontals, wall.start - REACH, wall.end + REACH)
        if met := [rule for rule in near if rule.covers(wall.at)]:
            for rule in met[1:]:
                leaders[leader(rule)] = leader(met[0])
            anchors.append((wall, met[0]))
    parts: dict[Rule, list[Box]] = {}
    for wall, anchor in anchors:
        parts.setdefault(leader(anchor), []).append(Box(wall.at, wall.start, wall.at, wall.end))
    for rule in horizontals:
        if leader(rule) in parts:
            parts[leader(rule)].append(Box(rule.start, rule.at, rule.end, rule.at))
    found = []
    for group in parts.values():
        box = enclose(group)
        inner = [p for p in group if p.left == p.right and box.left + em < p.left < box.right - em]
        if inner and box.right - box.left > _MIN_WIDTH * em:
            rows = text.rows(box)
            if len(rows) > 1 and (len(group) > 7 or not is_columns_of_prose(rows)):
                found.append(box)
    yield from sorted(found, key=lambda box: (box.right - box.left) * (box.bottom - box.top))


def _stacks(rules: Rules, text: _Text, em: float) -> Iterator[Box]:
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
    if max(blanks) > 2.5 * em or _sticks_out(rows, slab, em):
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


def _sticks_out(rows: Rows, box: Box, em: float) -> bool:
    return any(
        row[0].left < box.left - 2 * em or row[-1].right > box.right + 3 * em for row in rows
    )


def _without_captions(rows: Rows, rules: Rules) -> Rows:
    """Leave out a title or notes that share the table's frame."""

    def is_across(row: list[Line]) -> bool:
        line = row[0]
        walls = between(rules.verticals, left + 3, right - 3)
        return len(row) == 1 and not any(rule.start < line.baseline < rule.end for rule in walls)

    if not any(len(row) > 1 for row in rows):
        return rows
    left, right = min(row[0].right for row in rows), max(row[-1].left for row in rows)
    left, right = left - 6, right + 6
    start = next(index for index, row in enumerate(rows) if not is_across(row))
    end = next(index for index in range(len(rows), 0, -1) if not is_across(rows[index - 1]))
    if not any(CAPTION.match(row[0].text) or row[0].is_prose for row in rows[:start]):
        start = 0
    # What follows the last rule inside, and has no cells, is a note.
    while end < len(rows) and not between(
        rules.horizontals, rows[end - 1][0].baseline, rows[end][0].top + 2
    ):
        end += 1
    return rows[start:end]


def _grow(rows: Rows, box: Box, text: _Text, rules: Rules) -> Rows:
    """Add the rows above and below that fit its columns: a stripe or a rule may be missing."""
    full = [row for row in rows if len(row) > 1]
    columns = blank_columns(full) if full else []
    if len(columns) < 2 or _is_closed(box, rules):
        return rows
    size = rows[0][0].size
    taken = {line for row in rows for line in row}

    def fitting(outer: Box, step: int, edge: Line) -> Rows:
        found: Rows = []
        kept = 0
        for row in text.rows(outer)[::step]:
            if (
                row[0] in taken
                or abs(row[0].baseline - edge.baseline) > 2.7 * size
                or not _fits(row, columns, box, size)
            ):
                break
            found.append(row)
            edge = row[0]
            if (len(row) > 1 and 2 * len(row) >= len(columns)) or (
                row[0].left > columns[0][1] and kept
            ):
                kept = len(found)
        return found[:kept][::step]

    above = fitting(Box(box.left, 0, box.right, box.top), -1, rows[0][0])
    return above + rows + fitting(Box(box.left, box.bottom, box.right, 1e9), 1, rows[-1][0])


def _is_closed(box: Box, rules: Rules) -> bool:
    """Whether vertical rules run down both sides and the inside, from top to bottom."""
    whole = [
        rule
        for rule in rules.within(box).verticals
        if rule.covers(box.top) and rule.covers(box.bottom)
    ]
    return len(whole) > 2 and box.bottom - box.top > 40


def _fits(row: list[Line], columns: list[tuple[float, float]], box: Box, size: float) -> bool:
    if _sticks_out([row], box, size / 2) or CAPTION.match(row[0].text):
        return False
    if len(row) > 1 and row[0].is_prose and row[-1].is_prose:
        return False
    met = [
        [start for start, end in columns if start < line.right and line.left < end] for line in row
    ]
    starts = [start for found in met for start in found]
    same_size = all(abs(line.size - size) < 0.12 * size for line in row)
    return same_size and max(map(len, met)) == 1 and len(set(starts)) == len(starts)


def _is_listing(rows: Rows, rules: Rules) -> bool:
    """Code in a frame or on a shade lines up too, but has no rules through it."""
    inner = between(rules.horizontals, rows[0][0].baseline, rows[-1][0].top)
    return not inner and is_code([line for row in rows for line in row])
