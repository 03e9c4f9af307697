"""Finds the tallest blank strip that runs between two columns of text."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise
from operator import attrgetter
from typing import NamedTuple, TypeAlias

from tabdown.model import CODE
from tabdown.readers.pdf.layout.lines import Line, by_top, group_rows
from tabdown.readers.pdf.page import Label, enclose
from tabdown.readers.pdf.tables.grid import Grid

Item: TypeAlias = Line | Grid | Label
# All in ems of the body size.
_MIN_GUTTER = 0.55
_MIN_COLUMN = 5
_MAX_OVERHANG = 3  # of an overfull line into the next column
_MIN_BREAK = 0.5  # blank across all columns
# This bounds the work on a page that is a cloud of labels.
_MAX_EDGES = 10
_bottom = attrgetter("bottom")


class Area(NamedTuple):
    items: list[Item]
    left: float
    right: float


class Cut(NamedTuple):
    x: float  # where the text right of the gutter starts
    before: list[Item]
    after: list[Item]
    wraps: bool = True  # whether the text before the gutter fills its lines

    @property
    def height(self) -> float:
        top = min(self.before[0].top, self.after[0].top)
        return float(max(map(_bottom, self.before + self.after)) - top)


def best_cut(area: Area, em: float, gutters: set[int]) -> Cut | None:
    best, tallest = None, 0.0
    for x in _likely_edges(area, em, gutters):
        for stretch in _clear_stretches(area.items, x, em):
            if len(stretch) < 2 or max(map(_bottom, stretch)) - stretch[0].top <= tallest + 1:
                continue
            if not any(map(_prose_weight, stretch)):
                continue  # only running text makes columns
            for cut in _trim(stretch, x, em):
                height = cut.height
                if height > tallest + 1 and _parts_columns(cut, em, x in gutters):
                    best, tallest = cut, height
    return best


def _likely_edges(area: Area, em: float, gutters: set[int]) -> list[int]:
    """Where much text starts, from left to right."""
    widths: defaultdict[int, int] = defaultdict(int)
    first = area.left + _MIN_COLUMN * em
    for item in area.items:
        if item.left > first:
            widths[round(item.left)] += round(item.right - item.left)
    commonest = sorted(widths, key=widths.__getitem__, reverse=True)[:_MAX_EDGES]
    return sorted([x for x in commonest if widths[x] > 8 * em or x in gutters])


def _clear_stretches(items: list[Item], x: float, em: float) -> Iterator[list[Item]]:
    """Each series of items, from top to bottom, of which none crosses the gutter left of x."""
    near, far = x - _MIN_GUTTER * em, x - 1.5
    starts = [item.top for item in items if far < item.left < x + 1.5]
    stretch: list[Item] = []
    aligned = False
    for item in items:
        if (
            item.right > near
            and item.left < far
            and not (
                item.right < x + _MAX_OVERHANG * em
                and item.left < x - _MIN_COLUMN * em
                and any(abs(top - item.top) < em for top in starts)
            )
        ):
            if aligned:
                end = item.top + 0.5 * em
                yield [each for each in stretch if each.bottom < end]
            stretch, aligned = [], False
        else:
            stretch.append(item)
            aligned = aligned or far <= item.left < x + 1.5
    if aligned:
        yield stretch


def _divide(items: list[Item], x: float) -> tuple[list[Item], list[Item]]:
    edge = x - 1.5
    return [i for i in items if i.left < edge], [i for i in items if i.left >= edge]


def _trim(stretch: list[Item], x: float, em: float) -> Iterator[Cut]:
    """Leave out what only happens not to cross the gutter: a short title, or a wide table."""
    all_before, all_after = _divide(stretch, x)
    if not all_before or not all_after:
        return
    last_after = max(map(by_top, all_after))
    first_after = min(map(_order, all_after))
    kept: list[Item] = []
    for band in _bands(stretch, em):
        before, after = _divide(band, x)
        if not after:
            # Where geometry cannot tell, text drawn before the next column belongs before it.
            drawn_late = min(map(_order, band)) > first_after
            is_title = len(band) < 3 and band[0].bottom - band[0].top > 1.08 * em
            ends = band[0].top > last_after and len(band) < 4
            apart = not kept or (drawn_late and (is_title or ends))
        elif not before:
            apart = not kept and len(band) < 3 and not _count_prose(band)
        else:
            apart = _is_table(before, after)
        if not apart:
            kept += band
        elif kept:
            yield from _two_sided(kept, x)
            kept = []
    yield from _two_sided(kept, x)


def _two_sided(items: list[Item], x: float) -> Iterator[Cut]:
    before, after = _divide(items, x)
    if before and after:
        yield Cut(x, before, after)


def _bands(items: list[Item], em: float) -> Iterator[list[Item]]:
    band, bottom = [items[0]], items[0].bottom
    for item in items[1:]:
        if item.top - bottom > _MIN_BREAK * em:
            yield band
            band = []
        band.append(item)
        if item.bottom > bottom:
            bottom = item.bottom
    yield band


def _order(item: Item) -> int:
    return (
        item.main.order if isinstance(item, Line) else item.order if isinstance(item, Grid) else 0
    )


def _prose_weight(item: Item) -> int:
    return item.is_prose if isinstance(item, Line) else 2 * isinstance(item, Grid)


def _count_prose(items: list[Item]) -> int:
    return sum(map(_prose_weight, items))


def _is_table(before: list[Item], after: list[Item]) -> bool:
    """Whether these are short cells in rows that run across the gutter."""
    if len(before) + len(after) < 3 or any(map(_prose_weight, before + after)):
        return False
    orders = [_order(item) for item in before + after]
    return max(orders) - min(orders) < 30 * len(orders) and _level_share(before, after) > 0.9


def _level_share(before: list[Item], after: list[Item]) -> float:
    """The share of the lines on the shorter side that have a line level with them."""
    ours = {round(item.baseline) for item in before if isinstance(item, Line)}
    theirs = {round(item.baseline) for item in after if isinstance(item, Line)}
    if len(ours) > len(theirs):
        ours, theirs = theirs, ours
    level = [y for y in ours if y in theirs or y - 1 in theirs or y + 1 in theirs]
    return len(level) / len(ours) if ours else 0


def _parts_columns(cut: Cut, em: float, known: bool) -> bool:
    """Whether the gutter runs between columns of text rather than those of a table or form."""
    x, before, after, _ = cut
    if len(before) + len(after) < 3 and not known:
        return False
    ours, theirs = enclose(before), enclose(after)
    if ours.top > theirs.bottom or theirs.top > ours.bottom:
        return False
    if (
        all(isinstance(item, Line) and item.style & CODE for item in before + after)
        and len(before) < 25
        and _level_share(before, after) > 0.9
    ):
        return False  # a listing with its comments lined up
    beside = [item for item in after if item.left < x + 4 * em]
    prose_before, prose_after = _count_prose(before), _count_prose(beside)
    if known and prose_before:
        return True
    width = min(ours.right - ours.left, theirs.right - theirs.left)
    if width < _MIN_COLUMN * em or len(before) + len(after) < 3:
        return False
    if _drawn_in_turn(before, after):
        return prose_before + prose_after >= 2 and (
            min(len(before), len(after)) >= 2 or max(_runs_on(before), _runs_on(after)) >= 2
        )
    if _level_share(before, after) < 0.6 and min(len(before), len(after)) > 3:
        dense = len(before) * 2.2 * em > ours.bottom - ours.top or prose_before > 5
        return dense and min(prose_before, prose_after) > 1 and prose_before > 0.2 * len(before)
    # Level lines may be the rows of a table, so both sides must look like running text.
    filled = x - ours.right < 0.45 * (ours.right - ours.left)
    return (
        filled
        and (prose_before >= 0.5 * len(before) or prose_before > 12)
        and min(_runs_on(before), _runs_on(beside)) > 0
    )


def _drawn_in_turn(before: list[Item], after: list[Item]) -> bool:
    """Whether the file draws one side after the other, as it seldom does for a table."""
    drawn = sorted(
        [(_order(item), side) for side, items in enumerate((before, after)) for item in items]
    )
    switches = sum(a[1] != b[1] for a, b in pairwise(drawn))
    return drawn[0][0] < drawn[-1][0] and switches <= 1 + min(len(before), len(after)) // 8


def _runs_on(items: list[Item]) -> int:
    """How many lines of prose seem to go on in the line below."""
    rows = group_rows(item for item in items if isinstance(item, Line))
    return sum(
        any(line.is_prose and not line.text.endswith(".") for line in upper)
        and any(line.text[0].isalpha() and not line.text[0].isupper() for line in lower)
        and lower[0].baseline - upper[0].baseline < 2.2 * upper[0].size
        for upper, lower in pairwise(rows)
    )
