"""The lines that a table is drawn with."""

from bisect import bisect_left
from math import inf
from operator import itemgetter
from typing import NamedTuple

from tabdown.readers.pdf.page import Box, Graphics

# In points: rules this close are one, and a rule may stop this short of the one it meets.
SAME_RULE = 2.2
REACH = 3.0
_start = itemgetter(1)


class Rule(NamedTuple):
    """A horizontal rule at a height, or a vertical one at a distance from the left."""

    at: float
    start: float
    end: float

    def covers(self, position: float) -> bool:
        return self.start - REACH <= position <= self.end + REACH


class Rules(NamedTuple):
    horizontals: list[Rule]  # from top to bottom
    verticals: list[Rule]  # from left to right

    def within(self, box: Box) -> "Rules":
        return Rules(
            _clip(self.horizontals, box.top, box.bottom, box.left, box.right),
            _clip(self.verticals, box.left, box.right, box.top, box.bottom),
        )


def between(rules: list[Rule], low: float, high: float) -> list[Rule]:
    return rules[bisect_left(rules, (low,)) : bisect_left(rules, (high,))]


def _clip(rules: list[Rule], low: float, high: float, start: float, end: float) -> list[Rule]:
    near = between(rules, low - REACH, high + REACH)
    return [rule for rule in near if rule.end > start + REACH and rule.start < end - REACH]


def collect_rules(graphics: Graphics, em: float) -> Rules:
    """The drawn rules and the edges of shaded areas, with their pieces joined."""
    horizontals = [(top, left, right) for left, top, right, _ in graphics.horizontals]
    verticals = [(left, top, bottom) for left, top, _, bottom in graphics.verticals]
    for left, top, right, bottom in _outer_shades(graphics.shades, em):
        horizontals += (top, left, right), (bottom, left, right)
        verticals += (left, top, bottom), (right, top, bottom)
    return Rules(_join(horizontals, em), _join(verticals, 0.7 * em))


def _outer_shades(shades: list[Box], em: float) -> list[Box]:
    """Word processors shade a cell, then each line in it again. A page's backdrop hides nothing."""
    kept: list[Box] = []
    for box in shades:
        if not any(
            other.left - 1 < box.left
            and box.right < other.right + 1
            and other.top - 1 < box.top
            and box.bottom < other.bottom + 1
            and other.right - other.left < box.right - box.left + 3 * em
            for other in kept[-6:]
        ):
            kept.append(box)
    return kept


def _join(pieces: list[tuple[float, float, float]], min_length: float) -> list[Rule]:
    """The pieces are laid out like a `Rule`."""
    pieces.sort()
    joined = []
    index = 0
    while index < len(pieces):
        level = pieces[index : bisect_left(pieces, (pieces[index][0] + SAME_RULE, inf), index)]
        index += len(level)
        at = level[len(level) // 2][0]
        level.sort(key=_start)
        _, start, end = level[0]
        for _, first, last in level:
            if first > end + SAME_RULE:
                joined.append((at, start, end))
                start = first
            if last > end:
                end = last
        joined.append((at, start, end))
    return [Rule(at, start, end) for at, start, end in joined if end - start >= min_length]
