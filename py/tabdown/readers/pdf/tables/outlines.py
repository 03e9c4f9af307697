"""Proposes the boxes that rulings or shading mark out as tables, or as parts of one."""

from bisect import bisect_left
from collections.abc import Iterator
from itertools import pairwise

from tabdown.readers.pdf.elements.lines import Line, Row, group_rows, pitch
from tabdown.readers.pdf.elements.measures import FEW, LARGER, TAB
from tabdown.readers.pdf.elements.rulings import REACH, Ruling, Rulings
from tabdown.readers.pdf.elements.wording import CAPTION, LIST_LABEL
from tabdown.readers.pdf.page import Box, enclose
from tabdown.readers.pdf.tables.bounds import find_bounds
from tabdown.readers.pdf.tables.checks import is_columns_of_prose
from tabdown.readers.pdf.tables.extent import MAX_ROW_PITCH

# In ems.
_MIN_WIDTH = 6  # two short cells
_MAX_PADDING = 2.5  # between a ruling and the text of its row
_DOUBLE_RULING = 1.2  # too close for a row between
_BASELINE_INSET = 1.5  # points: a baseline closer below a ruling belongs to the text above
_FRAME_RULINGS = 7  # a frame with a few lines through it may hold columns of text
MAX_INNER_SHARE = 0.6  # of a table's width, for a table in one of its cells
_FEW_ROWS = 5  # of a header, whose names cross the columns and stand at any height


class FreeText:
    """The lines of a page that no table has taken yet."""

    def __init__(self, lines: list[Line]) -> None:
        """They are sorted by baseline."""
        self.lines = lines
        self._baselines = [line.baseline for line in lines]
        self._found: dict[Box, list[Row]] = {}

    def rows(self, box: Box) -> list[Row]:
        if box not in self._found:
            self._found[box] = self._rows(box)
        return self._found[box]

    def _rows(self, box: Box) -> list[Row]:
        left, top, right, bottom = box
        first = bisect_left(self._baselines, top + _BASELINE_INSET)
        last = bisect_left(self._baselines, bottom + _BASELINE_INSET)
        return group_rows(
            [line for line in self.lines[first:last] if line.right > left and line.left < right]
        )

    def without(self, rows: list[Row]) -> "FreeText":
        taken = {line for row in rows for line in row}
        return FreeText([line for line in self.lines if line not in taken])


def find_lattices(rulings: Rulings, text: FreeText, em: float) -> Iterator[Box]:
    """The boxes of drawn lines that cross each other, with a wall inside."""
    for group in _crossing_groups(rulings):
        box = enclose(group)
        inner = [p for p in group if p.left == p.right and box.left + em < p.left < box.right - em]
        if inner and box.right - box.left > _MIN_WIDTH * em:
            rows = text.rows(box)
            parted = any(row[0].left < wall.left < row[-1].right for row in rows for wall in inner)
            if parted and (len(group) > _FRAME_RULINGS or not is_columns_of_prose(rows)):
                yield box
                yield from _inner_frames(group, box)


def _inner_frames(group: list[Box], outer: Box) -> Iterator[Box]:
    """Cells are rectangles, so a wall that has a corner at both ends frames a table in a cell."""
    floors = [each for each in group if each.top == each.bottom]
    for x, top, _, bottom in (each for each in group if each.top < each.bottom):
        if not outer.left + 2 * REACH < x < outer.right - 2 * REACH:
            continue
        ends = [
            next(
                (
                    f
                    for f in floors
                    if abs(f.top - y) < REACH and f.left - REACH < x < f.right + REACH
                ),
                None,
            )
            for y in (top, bottom)
        ]
        if all(each and min(x - each.left, each.right - x) < REACH for each in ends):
            frame = enclose(filter(None, ends))
            if all(
                each and abs(each.right - each.left - frame.right + frame.left) < REACH
                for each in ends
            ) and frame.right - frame.left < MAX_INNER_SHARE * (outer.right - outer.left):
                yield frame


def _crossing_groups(rulings: Rulings) -> list[list[Box]]:
    """The rulings that are connected by crossing each other."""
    horizontals = rulings.horizontals
    heights = [ruling.at for ruling in horizontals]
    starts = [ruling.start - REACH for ruling in horizontals]
    ends = [ruling.end + REACH for ruling in horizontals]
    leaders = list(range(len(horizontals)))

    def leader(index: int) -> int:
        while leaders[index] != index:
            leaders[index] = leaders[leaders[index]]
            index = leaders[index]
        return index

    anchors = []
    for x, top, bottom, _ in rulings.verticals:
        near = range(bisect_left(heights, top - REACH), bisect_left(heights, bottom + REACH))
        if met := [index for index in near if starts[index] <= x <= ends[index]]:
            first = leader(met[0])
            for index in met[1:]:
                if leaders[index] != first:
                    leaders[leader(index)] = first
            anchors.append((Box(x, top, x, bottom), first))
    groups: dict[int, list[Box]] = {}
    for wall, anchor in anchors:
        groups.setdefault(leader(anchor), []).append(wall)
    for index, (y, left, right, _) in enumerate(horizontals if groups else ()):
        if group := groups.get(leader(index)):
            group.append(Box(left, y, right, y))
    return list(groups.values())


def find_stacks(rulings: Rulings, text: FreeText, em: float) -> Iterator[Box]:
    """The boxes of equally long rulings, one above the other, with rows of cells between them."""
    stacks: list[list[Ruling]] = []
    for ruling in rulings.horizontals:
        if ruling.end - ruling.start > _MIN_WIDTH * em:
            for stack in stacks:
                if abs(stack[0].start - ruling.start) < em and abs(stack[0].end - ruling.end) < em:
                    stack.append(ruling)
                    break
            else:
                stacks.append([ruling])
    for stack in stacks:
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


def _is_table_part(rows: list[Row], slab: Box, em: float) -> bool:
    if not rows:
        return slab.bottom - slab.top < _DOUBLE_RULING * em
    padding = max(rows[0][0].top - slab.top, slab.bottom - rows[-1][0].bottom)
    if padding > _MAX_PADDING * em or sticks_out(rows, slab, em):
        return False
    apart = any(pitch(upper[0], lower[0]) > MAX_ROW_PITCH for upper, lower in pairwise(rows))
    if apart or any(CAPTION.match(row[0].text) for row in rows):
        return False
    if len(rows) == 1 and len(rows[0]) > 2:
        return True
    full = [row for row in rows if len(row) > 1 and not LIST_LABEL.fullmatch(row[0].text)]
    few = len(rows) < _FEW_ROWS
    if not full:
        staggered = few and any(a[0].right < b[0].left for a, b in pairwise(rows))
        is_small = all(row[0].size < LARGER * em for row in rows)
        return staggered or (len(rows) <= 2 and padding < em and is_small)
    bounds = find_bounds(full)
    across = sum(
        len(row) == 1 and any(row[0].left < each.at < row[0].right for each in bounds)
        for row in rows
    )
    return across <= FEW * len(rows) + few and not is_columns_of_prose(rows)


def sticks_out(rows: list[Row], box: Box, em: float) -> bool:
    reach = TAB * em
    return any(row[0].left < box.left - reach or row[-1].right > box.right + reach for row in rows)
