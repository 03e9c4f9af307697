"""Lays one page's lines and tables out in the order in which they are read."""

from collections import Counter
from itertools import pairwise

from tabdown.readers.pdf.blocks.passages import Aside, Flow
from tabdown.readers.pdf.layout.gutters import Area, Item
from tabdown.readers.pdf.layout.lines import Column, Line, by_top, group_rows, join_row
from tabdown.readers.pdf.page import Label, Page, enclose
from tabdown.readers.pdf.tables.aligned import find_aligned_tables
from tabdown.readers.pdf.tables.grid import Grid
from tabdown.readers.pdf.tables.rules import Rules

_SHORT = 30  # characters


def text_areas(pages: list[Page], page_items: list[list[Item]], em: float) -> list[Area]:
    """Each page's items between its margins. A page of short or indented lines borrows these."""
    extents = [
        (min(item.left for item in items), max(item.right for item in items)) if items else (0, 0)
        for items in page_items
    ]
    areas = []
    for index, (page, items) in enumerate(zip(pages, page_items, strict=True)):
        left, right = extents[index]
        # Facing pages may have different margins, so those two away are asked first.
        for other in (index - 2, index + 2, index - 1, index + 1):
            if 0 <= other < len(pages) and pages[other].width == page.width:
                start, end = extents[other]
                if left - 6 * em < start < left + 1 and end > right - em:
                    left, right = min(left, start), max(right, end)
                    break
        if not any(isinstance(item, Line) and item.is_prose for item in items):
            right = max(right, page.width - left)
        areas.append(Area(items, left, right))
    return areas


def read_column(page: Page, area: Area, rules: Rules) -> Flow:
    lines = [item for item in area.items if isinstance(item, Line)]
    column = Column(page, area.left, _right_margin(lines, area))
    placed: list[Item] = [
        item
        for found in find_aligned_tables(group_rows(lines), page.graphics, rules)
        for item in ([found] if isinstance(found, Grid) else _join_related(found))
    ]
    if len(lines) < len(area.items):
        placed += [item for item in area.items if not isinstance(item, Line)]
        placed.sort(key=by_top)
    flow: Flow = []
    for item in placed:
        if isinstance(item, Label):
            flow.append(Aside(item, page.region(item)))
        else:
            item.column = column
            flow.append(item)
    return flow


def _join_related(row: list[Line]) -> list[Line]:
    """Words far apart and in different sizes only happen to be level."""
    if len(row) == 1:
        return row
    groups = [row[:1]]
    for before, line in pairwise(row):
        small, large = sorted((before.size, line.size))
        if (
            large > 1.2 * small
            and line.left - before.right > 3 * large
            and min(len(before.text), len(line.text)) > 5
        ):
            groups.append([])
        groups[-1].append(line)
    return [join_row(group) for group in groups]


def _right_margin(lines: list[Line], area: Area) -> float:
    """Justified lines show the margin exactly, whatever sticks out beyond it."""
    middle = (area.left + area.right) / 2
    edges = Counter(
        [round(line.right) for line in lines if line.right > middle and len(line.text) > 20]
    )
    for edge, count in edges.most_common(1):
        if count >= max(3, 0.4 * edges.total()):
            return edge
    return area.right


def read_turned_text(page: Page) -> Flow:
    """Turned text follows its page. The short pieces, which label axes, share a paragraph."""
    labels = [label for label in page.turned_text if len(label.text) >= _SHORT]
    if short := [label for label in page.turned_text if len(label.text) < _SHORT]:
        labels.append(Label(" ".join(label.text for label in short), *enclose(short)))
    return [Aside(label, page.region(label)) for label in labels]
