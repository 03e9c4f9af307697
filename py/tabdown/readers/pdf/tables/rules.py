"""The lines that a table is drawn with."""

from bisect import bisect_left
from typing import NamedTuple

from tabdown.readers.pdf.page import Box, Graphics

# In points: rules this close are one, and a rule may stop this short of the one it meets.
SAME_RULE = 2.2
REACH = 3.0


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
    horizontals = [Rule(box.top, box.left, box.right) for box in graphics.horizontals]
    verticals = [Rule(box.left, box.top, box.bottom) for box in graphics.verticals]
    for left, top, right, bottom in _outer_shades(graphics.shades, em):
        horizontals += Rule(top, left, right), Rule(bottom, left, right)
        verticals += Rule(left, top, bottom), Rule(right, top, bottom)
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


def _join(rules: list[Rule], min_length: float) -> list[Rule]:
    levels: list[list[Rule]] = []
    for rule in sorted(rules):
        if levels and rule.at - levels[-1][0].at <= SAME_RULE:
            levels[-1].append(rule)
        else:
            levels.append([rule])
    joined = []
    for level in levels:
        at = level[len(level) // 2].at
        pieces = sorted((start, end) for _, start, end in level)
        start, end = pieces[0]
        for first, last in pieces:
            if first > end + SAME_RULE:
                joined.append(Rule(at, start, end))
                start = first
            end = max(end, last)
        joined.append(Rule(at, start, end))
    return [rule for rule in joined if rule.end - rule.start >= min_length]
