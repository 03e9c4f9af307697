"""The straight lines that a page draws, and the edges of its shaded areas."""

from bisect import bisect_left
from dataclasses import replace
from math import inf
from operator import itemgetter
from typing import NamedTuple

from tabdown.readers.pdf.elements.measures import ALIGNED, TAB
from tabdown.readers.pdf.page import Box, Graphics, Page

# In points: rulings this close are one, and one may stop this short of another that it meets.
SAME_RULING = 2.2
REACH = 3.0
_MIN_WALL = 0.7  # ems: a shorter vertical line cannot part two cells
_MAX_THICKNESS = 1.6  # points, of a picture that is a line
_MAX_PICTURE_RULINGS = 300  # on a page: more are the strips of one picture
_RECENT_SHADES = 6  # a cell's shade is drawn just before those of its lines
_start = itemgetter(1)


class Ruling(NamedTuple):
    """A horizontal line at a height, or a vertical one at a distance from the left."""

    at: float
    start: float
    end: float
    drawn: bool = True  # or else only the edge of a shade

    def covers(self, position: float) -> bool:
        return self.start - REACH <= position <= self.end + REACH


class Rulings(NamedTuple):
    horizontals: list[Ruling]  # from top to bottom
    verticals: list[Ruling]  # from left to right

    def within(self, box: Box) -> "Rulings":
        return Rulings(
            _clip(self.horizontals, box.top, box.bottom, box.left, box.right),
            _clip(self.verticals, box.left, box.right, box.top, box.bottom),
        )


def between(rulings: list[Ruling], low: float, high: float) -> list[Ruling]:
    return rulings[bisect_left(rulings, (low,)) : bisect_left(rulings, (high,))]


def _clip(rulings: list[Ruling], low: float, high: float, start: float, end: float) -> list[Ruling]:
    near = between(rulings, low - REACH, high + REACH)
    return [each for each in near if each.end > start + REACH and each.start < end - REACH]


def with_picture_rulings(page: Page) -> Page:
    """Some printer drivers draw every line, and every fraction bar, as a thin picture."""
    graphics = page.graphics
    flat = [box for box in graphics.images if box.bottom - box.top < _MAX_THICKNESS]
    thin = [box for box in graphics.images if box.right - box.left < _MAX_THICKNESS]
    if not (flat or thin):
        return page
    horizontals = [
        Box(a, (top + low) / 2, b, (top + low) / 2) for a, top, b, low in flat if b - a > REACH
    ]
    verticals = [
        Box((a + b) / 2, top, (a + b) / 2, low) for a, top, b, low in thin if low - top > REACH
    ]
    if len(horizontals) > _MAX_PICTURE_RULINGS:
        return page
    return replace(
        page,
        graphics=replace(
            graphics,
            horizontals=graphics.horizontals + horizontals,
            verticals=graphics.verticals + verticals,
        ),
    )


def collect_rulings(graphics: Graphics, em: float) -> Rulings:
    """With their pieces joined."""
    horizontals = [(top, left, right, True) for left, top, right, _ in graphics.horizontals]
    verticals = [(left, top, bottom, True) for left, top, _, bottom in graphics.verticals]
    for left, top, right, bottom in _outer_shades(graphics.shades, em):
        horizontals += (top, left, right, False), (bottom, left, right, False)
        verticals += (left, top, bottom, False), (right, top, bottom, False)
    return Rulings(_join(horizontals, em), _join(verticals, _MIN_WALL * em))


def _outer_shades(shades: list[Box], em: float) -> list[Box]:
    """Word processors shade a cell, then each line in it again. A page's backdrop hides nothing."""
    kept: list[Box] = []
    for box in shades:
        for other in kept[-_RECENT_SHADES:]:
            if (
                other.left - ALIGNED < box.left
                and box.right < other.right + ALIGNED
                and other.top - ALIGNED < box.top
                and box.bottom < other.bottom + ALIGNED
                and other.right - other.left < box.right - box.left + TAB * em
            ):
                break
        else:
            kept.append(box)
    return kept


def _join(pieces: list[tuple[float, float, float, bool]], min_length: float) -> list[Ruling]:
    """The pieces are laid out like a `Ruling`. One counts as drawn if half of its length is."""
    pieces = sorted(pieces)
    joined = []
    index = 0
    while index < len(pieces):
        level = pieces[index : bisect_left(pieces, (pieces[index][0] + SAME_RULING, inf), index)]
        index += len(level)
        at = level[len(level) // 2][0]
        level.sort(key=_start)
        _, start, end, _ = level[0]
        inked = 0.0
        for _, first, last, drawn in level:
            if first > end + SAME_RULING:
                joined.append((at, start, end, 2 * inked > end - start))
                start, inked = first, 0
            if last > end:
                end = last
            if drawn:
                inked += last - first
        joined.append((at, start, end, 2 * inked > end - start))
    return [Ruling(*each) for each in joined if each[2] - each[1] >= min_length]
