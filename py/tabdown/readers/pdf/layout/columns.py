"""Reading order: cuts a page at its gutters, again and again, until only columns are left."""

from collections.abc import Iterator
from itertools import pairwise, takewhile

from tabdown.model import BOLD
from tabdown.readers.pdf.layout.gutters import Area, Cut, Item, best_cut
from tabdown.readers.pdf.layout.lines import Line, by_top
from tabdown.readers.pdf.layout.panels import panel_cut
from tabdown.readers.pdf.page import enclose

# This bounds the work on a page that is a cloud of labels.
_MAX_CUTS = 60


def find_columns(page: Area, em: float, gutters: set[int]) -> list[Area]:
    """The columns in reading order. `gutters` holds those of earlier pages, and gains these."""
    columns = []
    pending = [page._replace(items=sorted(page.items, key=by_top))]
    cuts = 0
    while pending:
        area = pending.pop()
        cut = None
        if cuts < _MAX_CUTS and _has_items_abreast(area.items, em):
            cut = best_cut(area, em, gutters) or panel_cut(area, em)
        if cut is None:
            columns.append(area)
            continue
        cuts += 1
        if len(cut.after) > 5:
            gutters.add(round(cut.x))
        taken = set(map(id, cut.before + cut.after))
        top = min(cut.before[0].top, cut.after[0].top)
        rest = [item for item in area.items if id(item) not in taken]
        start = min(item.left for item in cut.after)
        start = min((x for x in gutters if start - 3 * em < x < start - 1), default=start)
        end = min(max(item.right for item in cut.before), start) if cut.wraps else start
        before = Area(cut.before, area.left, end)
        after = Area(cut.after, start, area.right)
        headings = _side_headings(cut, em)
        parts = (
            area._replace(items=[item for item in rest if item.top < top]),
            *(_sections(before, after, headings, em) if headings else (before, after)),
            area._replace(items=[item for item in rest if item.top >= top]),
        )
        pending += [part for part in reversed(parts) if part.items]
    return columns


def _has_items_abreast(items: list[Item], em: float) -> bool:
    overlap = 0.3 * em
    return any(lower.top <= upper.bottom - overlap for upper, lower in pairwise(items))


def _side_headings(cut: Cut, em: float) -> list[float]:
    """The heights of the headings in a narrow left column, each level with the text it heads."""
    ours, theirs = enclose(cut.before), enclose(cut.after)
    if ours.right - ours.left > 0.55 * (theirs.right - theirs.left):
        return []
    running = [
        i
        for i in cut.before
        if isinstance(i, Line) and i.is_prose and abs(i.size - em) < 0.3 and not i.style
    ]
    if len(running) > 0.2 * len(cut.before):
        return []
    tops = [
        item.top
        for item, room in _with_room_above(cut.before)
        if _is_prominent(item, em) and room > em
    ]
    starts = [item.top for item, room in _with_room_above(cut.after) if room > 0.6 * em]
    level = [top for top in tops if any(abs(top - start) < em for start in starts)]
    return level if len(level) > 0.7 * len(tops) else []


def _with_room_above(items: list[Item]) -> list[tuple[Item, float]]:
    return [(items[0], 1e9), *((item, item.top - above.bottom) for above, item in pairwise(items))]


def _is_prominent(item: Item, em: float) -> bool:
    return isinstance(item, Line) and bool(item.style & BOLD or item.size > 1.1 * em)


def _sections(before: Area, after: Area, tops: list[float], em: float) -> Iterator[Area]:
    """Each side heading, then the text beside it, then the notes in the margin below it."""
    for start, end in pairwise([-1e9, *(top - em for top in tops), 1e9]):
        margin, text = ([i for i in side.items if start <= i.top < end] for side in (before, after))
        heading = list(takewhile(lambda item: _is_prominent(item, em), margin))
        yield before._replace(items=heading)
        yield after._replace(items=text)
        yield before._replace(items=margin[len(heading) :])
