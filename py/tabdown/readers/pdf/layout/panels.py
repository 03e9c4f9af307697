"""Sets apart the text of a frame or shade that has other text beside it, such as a sidebar."""

from itertools import pairwise

from tabdown.readers.pdf.elements.lines import Line, by_top
from tabdown.readers.pdf.elements.measures import MAJORITY, MOST, NEARLY_ALIGNED
from tabdown.readers.pdf.elements.rulings import REACH, Rulings, between
from tabdown.readers.pdf.elements.sheet import Item, Panel, Sheet
from tabdown.readers.pdf.layout.cuts import level_share, order_of
from tabdown.readers.pdf.page import Box, enclose

_MIN_SIDE = 3  # ems: room for two lines
_MAX_FRAMES = 60  # on a page: each costs a search


def gather_panels(items: list[Item], sheet: Sheet) -> list[Item]:
    side = _MIN_SIDE * sheet.em
    frames = [
        box
        for box in [*sheet.page.graphics.shades, *_outlined(sheet.rulings, side)]
        if box.bottom - box.top > side and side < box.right - box.left < MOST * sheet.page.width
    ]
    frames.sort(key=lambda box: (box.right - box.left) * (box.bottom - box.top))
    for box in frames[-_MAX_FRAMES:]:
        level = [item for item in items if item.top < box.bottom and item.bottom > box.top]
        inside = [item for item in level if box.holds(item)]
        beside = [item for item in level if not box.holds(item)]
        if len(inside) > 1 and beside and _is_self_contained(box, inside, beside):
            taken = set(map(id, inside))
            extent = enclose(inside)
            margin = max(box.right - (extent.left - box.left), extent.right)
            panel = Panel(sorted(inside, key=by_top), *extent, margin)
            items = [item for item in items if id(item) not in taken] + [panel]
    return items


def _outlined(rulings: Rulings, side: float) -> list[Box]:
    """The rectangles that two walls of one height make with the lines at their ends."""
    walls = sorted(
        (round(wall.start), round(wall.end), wall.at)
        for wall in rulings.verticals
        if wall.drawn and wall.end - wall.start > side
    )
    return [
        Box(left, top, right, bottom)
        for (top, bottom, left), (*ends, right) in pairwise(walls)
        if ends == [top, bottom]
        and all(
            any(
                each.covers(left) and each.covers(right)
                for each in between(rulings.horizontals, y - REACH, y + REACH)
            )
            for y in (top, bottom)
        )
    ]


def _is_self_contained(box: Box, inside: list[Item], beside: list[Item]) -> bool:
    """No text sticks out of it, and its lines are not the cells of rows that run across."""
    extent = enclose(inside)
    if extent.left < box.left - NEARLY_ALIGNED or extent.right > box.right + NEARLY_ALIGNED:
        return False
    orders = sorted(map(order_of, inside))
    interleaved = sum(orders[0] < order_of(item) < orders[-1] for item in beside)
    has_prose = any(isinstance(item, Line) and item.is_prose for item in inside + beside)
    if level_share(inside, beside) < MAJORITY:
        return True
    return has_prose and not interleaved and orders[0] < orders[-1]
