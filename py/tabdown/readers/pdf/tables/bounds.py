"""Finds where the columns of a table part: at its walls, or in the blank between its cells."""

from bisect import bisect_left, bisect_right
from itertools import pairwise
from math import inf
from typing import NamedTuple

from tabdown.readers.pdf.elements.lines import Line, Row
from tabdown.readers.pdf.elements.measures import ALIGNED, MAJORITY, NEARLY_ALIGNED
from tabdown.readers.pdf.elements.rulings import Ruling, between
from tabdown.readers.pdf.elements.wording import DIGIT, LIST_LABEL, is_amount

_MIN_USERS = 3  # rows that make a column of its own out of text that never has a neighbour
_MIN_AMOUNT_ROWS = 0.4  # of all rows, for amounts to make a column within a walled one


class Bound(NamedTuple):
    """The blank between two columns. A piece spans both only if it reaches over all of it."""

    left: float
    right: float
    walls: tuple[Ruling, ...] = ()

    @property
    def at(self) -> float:
        return (self.left + self.right) / 2


class _Gap(NamedTuple):
    """Between two neighbours in a row."""

    left: float
    right: float
    before: Line
    after: Line


def find_bounds(rows: list[Row], verticals: list[Ruling] | None = None) -> list[Bound]:
    """From left to right."""
    centres = sorted([line.centre for row in rows for line in row])
    # Rulings with no text between them draw one bound.
    groups: dict[int, list[Ruling]] = {}
    for wall in between(verticals or [], centres[0] + ALIGNED, centres[-1]):
        groups.setdefault(bisect_left(centres, wall.at), []).append(wall)
    walled = [_walled(walls) for walls in groups.values() if _parts_text(walls, rows)]
    places = [bound.at for bound in walled if any(wall.drawn for wall in bound.walls)]
    taken = {bisect_left(centres, bound.at) for bound in walled}
    blank = [
        bound
        for bound in _blank_bounds(rows, walled)
        if bisect_left(centres, bound.at) not in taken
        and (not places or _parts_cells(rows, bound.at, places))
    ]
    return _without_needless(sorted(walled + blank), rows)


def _walled(walls: list[Ruling]) -> Bound:
    at = max(walls, key=lambda wall: wall.end - wall.start).at
    return Bound(at - NEARLY_ALIGNED, at + NEARLY_ALIGNED, tuple(walls))


def _parts_text(walls: list[Ruling], rows: list[Row]) -> bool:
    """The edge of a shade that text runs over is not seen: the next shade has the same colour."""
    if any(wall.drawn for wall in walls):
        return True
    bound = _walled(walls)
    level = [row for row in rows if any(w.start < row[0].baseline < w.end for w in walls)]
    across = [line for row in level for line in row if line.left < bound.at < line.right]
    return bool(level) and not any(
        line.left < bound.left and bound.right < line.right for line in across
    )


def _gaps(rows: list[Row]) -> list[_Gap]:
    return [_Gap(a.right, b.left, a, b) for row in rows for a, b in pairwise(row)]


def _blank_bounds(rows: list[Row], walled: list[Bound]) -> list[Bound]:
    """The strips that no cell crosses, then those that part more neighbours than cross them."""
    full = [row for row in rows if len(row) > 1]
    lines = [line for row in full for line in row]
    # A label that is centred beside its group is level with nothing.
    edge = sorted([row[0].left for row in full])[len(full) // 2] if full else -inf
    valleys = _valleys(lines + [row[0] for row in rows if len(row) == 1 and row[0].right < edge])
    bounds = [bound for bound, crossed in valleys if not crossed]
    gaps = _gaps(full)
    for bound in walled + bounds:
        gaps = [gap for gap in gaps if not _holds(gap, bound)]
    for bound, crossed in sorted(valleys, key=lambda each: (each[1], each[0].left - each[0].right)):
        parted = [gap for gap in gaps if _holds(gap, bound)] if crossed else []
        amounts = sum(is_amount(gap.after.text) for gap in parted)
        if len(parted) > crossed or (amounts > 1 and _are_aligned([gap.after for gap in parted])):
            bounds.append(bound)
            gaps = [gap for gap in gaps if not _holds(gap, bound)]
    return bounds


def _holds(gap: _Gap, bound: Bound) -> bool:
    return gap.left <= bound.right and bound.left <= gap.right


def _valleys(lines: list[Line]) -> list[tuple[Bound, int]]:
    """Each strip from where a line ends to where the next starts, and how many lines cross it."""
    edges = sorted([(line.left, 1) for line in lines] + [(line.right, -1) for line in lines])
    valleys = []
    depth = 0
    for (x, step), (next_x, next_step) in pairwise(edges):
        depth += step
        if step < 0 < next_step:
            valleys.append((Bound(x, next_x), depth))
    return valleys


def _are_aligned(lines: list[Line]) -> bool:
    agreeing = sum(
        min(abs(a.left - b.left), abs(a.right - b.right), abs(a.centre - b.centre)) < ALIGNED
        for a, b in pairwise(lines)
    )
    return 2 * agreeing >= len(lines)


def _parts_cells(rows: list[Row], x: float, walls: list[float]) -> bool:
    """Whether a blank strip inside a walled column has cells on both sides, row after row."""
    place = bisect_left(walls, x)
    low = walls[place - 1] - NEARLY_ALIGNED if place else -inf
    high = walls[place] + NEARLY_ALIGNED if place < len(walls) else inf
    inside = [[line for line in row if low < line.left and line.right < high] for row in rows]
    gaps = [gap for gap in _gaps(inside) if gap.left <= x <= gap.right]
    after = [
        gap.after
        for gap in gaps
        if not LIST_LABEL.fullmatch(gap.before.text) or is_amount(gap.after.text)
    ]
    if sum(is_amount(line.text) for line in after) >= max(2, _MIN_AMOUNT_ROWS * len(rows)):
        return True
    # The gaps in justified text are neither aligned nor spread over the whole table.
    across = sum(line.left < x < line.right for row in inside for line in row)
    ours, theirs = (
        [line for row in inside for line in row if (line.left < x) == side]
        for side in (True, False)
    )
    is_list = any(LIST_LABEL.fullmatch(line.text) for line in ours)
    if (
        not (across or is_list)
        and min(len(ours), len(theirs)) >= _MIN_USERS
        and _are_aligned(theirs)
    ):
        return True
    if len(after) <= 2 * across or len(after) < 2 or not _are_aligned(after):
        return False
    spanned = sum(after[0].top <= row[0].baseline <= after[-1].bottom for row in rows)
    return 2 * spanned >= MAJORITY * len(rows)


def _without_needless(bounds: list[Bound], rows: list[Row]) -> list[Bound]:
    """Neighbours that no row uses together are one column, aligned in two ways."""
    places = [bound.at for bound in bounds]
    users: list[set[int]] = [set() for _ in range(len(bounds) + 1)]
    numbers = [False] * len(users)
    for number, row in enumerate(rows):
        for line in row:
            first, last = columns_of(line, bounds, places)
            if first == last:
                users[first].add(number)
                if number and not numbers[first]:
                    numbers[first] = is_amount(line.text) and bool(DIGIT.search(line.text))
    kept = list(bounds)
    while needless := [n for n in range(len(kept)) if _is_needless(kept[n], n, users, numbers)]:
        # Of two blanks beside a stray heading, the one that parts more neighbours stays, or
        # else the later: a name that misses its column stands to the left of it.
        gaps = _gaps(rows)
        index = min(
            needless,
            key=lambda n: (not n, sum(_holds(gap, kept[n]) for gap in gaps)),
        )
        users[index] |= users.pop(index + 1)
        numbers[index] |= numbers.pop(index + 1)
        del kept[index]
    return kept


def _is_needless(bound: Bound, index: int, users: list[set[int]], numbers: list[bool]) -> bool:
    ours, theirs = users[index : index + 2]
    if any(wall.drawn for wall in bound.walls) or not ours.isdisjoint(theirs):
        return False
    # Money paid out and money paid in never share a row.
    return min(len(ours), len(theirs)) < _MIN_USERS and not all(numbers[index : index + 2])


def columns_of(line: Line, bounds: list[Bound], places: list[float]) -> tuple[int, int]:
    """The first and last column of a piece. `places` are the middles of the bounds."""
    first, last = bisect_right(places, line.left), bisect_left(places, line.right)
    if first >= last:
        return first, first
    if line.left >= bounds[first].left:
        first += 1
    if line.right <= bounds[last - 1].right:
        last -= 1
    if first > last:
        first = last = bisect_left(places, line.centre)
    return first, last
