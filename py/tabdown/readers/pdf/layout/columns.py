"""Reading order: cuts a page at its gutters, again and again, until only columns are left."""

from collections.abc import Iterator
from itertools import groupby, pairwise, takewhile
from math import inf
from typing import NamedTuple

from tabdown.memo import Memo
from tabdown.model import BOLD, Decision
from tabdown.readers.pdf.elements.lines import Line, by_top
from tabdown.readers.pdf.elements.measures import (
    ALIGNED,
    DISPLAY,
    FEW,
    LARGER,
    MAJORITY,
    MID_LETTER,
    SAME_SIZE,
    TAB,
)
from tabdown.readers.pdf.elements.sheet import Area, Item, Panel, Sheet
from tabdown.readers.pdf.layout.cuts import Cut
from tabdown.readers.pdf.layout.gutters import best_cut
from tabdown.readers.pdf.layout.labels import attach_labels
from tabdown.readers.pdf.layout.panels import gather_panels
from tabdown.readers.pdf.page import Box, enclose

_MAX_CUTS = 60  # this bounds the work on a cloud of labels
_MIN_COLUMN_LINES = 6  # for its gutter to be expected on later pages
_MAX_BORROWED_MARGIN = 6  # ems: the deepest indent that all the lines of a page may have
_MAX_SIDE_COLUMN = 0.55  # of the width of the text that its headings head
_PARAGRAPH_SPACE = 0.6  # ems


def find_columns(sheets: list[Sheet], memo: Memo) -> Iterator[Sheet]:
    """Each sheet with its columns. A page of few lines takes after the pages around it."""
    gathered = [memo.recall(_gather, sheet) for sheet in sheets]
    extents = [each.extent for each in gathered]
    known: frozenset[int] = frozenset()
    for index, own in enumerate(gathered):
        sheet, known = memo.recall(_with_columns, own, *_margins(sheets, extents, index), known)
        yield sheet


class _Gathered(NamedTuple):
    sheet: Sheet
    items: list[Item]
    extent: Box


def _gather(sheet: Sheet) -> _Gathered:
    loose = [*attach_labels(sheet.lines), *sheet.taken, *sheet.page.descriptions]
    items = gather_panels(loose, sheet)
    return _Gathered(sheet, items, enclose(items) if items else Box(0, 0, 0, 0))


def _with_columns(
    gathered: _Gathered, left: float, right: float, known: frozenset[int]
) -> tuple[Sheet, frozenset[int]]:
    """Also gives the gutters that are known after it."""
    sheet, items, _ = gathered
    if not any(isinstance(item, Line) and item.is_prose for item in items):
        right = max(right, sheet.page.width - left)
    columns, cuts = _cut_up(Area(sorted(items, key=by_top), left, right), sheet, known)
    decisions = [
        Decision(sheet.page.region(enclose(cut.boxes)), "columns", rule) for cut, rule in cuts
    ]
    return (
        sheet._replace(lines=[], columns=tuple(columns), decisions=(*sheet.decisions, *decisions)),
        known | {round(cut.x) for cut, _ in cuts if len(cut.after) >= _MIN_COLUMN_LINES},
    )


def _margins(sheets: list[Sheet], extents: list[Box], index: int) -> tuple[float, float]:
    page, em = sheets[index].page, sheets[index].em
    left, _, right, _ = extents[index]
    # Facing pages may have different margins, so those two away are asked first.
    for other in (index - 2, index + 2, index - 1, index + 1):
        if 0 <= other < len(sheets) and sheets[other].page.width == page.width:
            start, _, end, _ = extents[other]
            if left - _MAX_BORROWED_MARGIN * em < start < left + ALIGNED and end > right - em:
                return min(left, start), max(right, end)
    return left, right


def _cut_up(
    page: Area, sheet: Sheet, known: frozenset[int]
) -> tuple[list[Area], list[tuple[Cut, str]]]:
    columns = []
    cuts: list[tuple[Cut, str]] = []
    pending = [page]
    while pending:
        area = pending.pop()
        may_cut = len(cuts) < _MAX_CUTS and _has_items_abreast(area.items, sheet.em)
        if found := may_cut and best_cut(area, sheet, known):
            cuts.append(found)
            if len(found[0].after) >= _MIN_COLUMN_LINES:
                known |= {round(found[0].x)}
            parts = _parts(area, found[0], known)
        elif any(isinstance(item, Panel) for item in area.items):
            parts = _around_panels(area)
        else:
            columns.append(area)
            continue
        pending += [part for part in reversed(parts) if part.items]
    return columns, cuts


def _has_items_abreast(items: list[Item], em: float) -> bool:
    overlap = MID_LETTER * em
    return any(lower.top <= upper.bottom - overlap for upper, lower in pairwise(items))


def _parts(area: Area, cut: Cut, known: frozenset[int]) -> list[Area]:
    """What is above the columns, the columns, and what is below them."""
    taken = set(map(id, cut.before + cut.after))
    top = min(cut.before[0].top, cut.after[0].top)
    rest = [item for item in area.items if id(item) not in taken]
    ours, theirs = cut.boxes
    nearby = (x for x in known if theirs.left - TAB * cut.em < x < theirs.left - ALIGNED)
    start = min(nearby, default=theirs.left)
    before = Area(cut.before, area.left, min(ours.right, start))
    after = Area(cut.after, start, area.right)
    headings = _side_headings(cut)
    return [
        area._replace(items=[item for item in rest if item.top < top]),
        *(_sections(before, after, headings, cut.em) if headings else (before, after)),
        area._replace(items=[item for item in rest if item.top >= top]),
    ]


def _around_panels(area: Area) -> list[Area]:
    """A panel that text flows round is read after the lines beside it, unless it stands left."""

    def place(item: Item) -> tuple[float, float]:
        if not isinstance(item, Panel):
            return item.top, 0
        level = [each for each in area.items if each.top < item.bottom and each.bottom > item.top]
        if any(each.left < item.left for each in level):
            return max(each.top for each in level), item.left
        return min(each.top for each in level), -inf

    parts: list[Area] = []
    for is_panel, items in groupby(sorted(area.items, key=place), lambda i: isinstance(i, Panel)):
        group = list(items)
        if is_panel:
            parts += [Area(p.items, p.left, p.margin) for p in group if isinstance(p, Panel)]
        else:
            parts.append(area._replace(items=group))
    return parts


def _side_headings(cut: Cut) -> list[float]:
    """The heights of the headings in a narrow left column, each level with the text it heads."""
    (ours, theirs), em = cut.boxes, cut.em
    if ours.right - ours.left > _MAX_SIDE_COLUMN * (theirs.right - theirs.left):
        return []
    running = [
        i
        for i in cut.before
        if isinstance(i, Line) and i.is_prose and abs(i.size - em) < SAME_SIZE * em and not i.style
    ]
    if len(running) > FEW * len(cut.before):
        return []
    headings = [
        item for item, room in _with_room_above(cut.before) if _is_prominent(item, em) and room > em
    ]
    starts = [item for item, room in _with_room_above(cut.after) if room > _PARAGRAPH_SPACE * em]
    level = [each.top for each in headings if any(_heads(each, start, em) for start in starts)]
    return level if len(level) > MAJORITY * len(headings) else []


def _heads(heading: Item, text: Item, em: float) -> bool:
    """Tiles start level with each other too, but all in display type."""
    is_display = isinstance(text, Line) and text.size > DISPLAY * em
    return abs(heading.top - text.top) < em and not is_display


def _with_room_above(items: list[Item]) -> list[tuple[Item, float]]:
    return [(items[0], inf), *((item, item.top - above.bottom) for above, item in pairwise(items))]


def _is_prominent(item: Item, em: float) -> bool:
    return isinstance(item, Line) and bool(item.style & BOLD or item.size > LARGER * em)


def _sections(before: Area, after: Area, tops: list[float], em: float) -> Iterator[Area]:
    """Each side heading, then the text beside it, then the notes in the margin below it."""
    for start, end in pairwise([-inf, *(top - em for top in tops), inf]):
        margin, text = ([i for i in side.items if start <= i.top < end] for side in (before, after))
        heading = list(takewhile(lambda item: _is_prominent(item, em), margin))
        yield before._replace(items=heading)
        yield after._replace(items=text)
        yield before._replace(items=margin[len(heading) :])
