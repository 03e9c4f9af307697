"""Finds what belongs to the page rather than the text: headers, numbers and watermarks."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from tabdown.readers.pdf.layout.lines import Line, by_size, group_rows
from tabdown.readers.pdf.page import Label, Page, enclose

HEADER, FOOTER, PAGE_NUMBER = "running header", "running footer", "page number"

_FOLIO = r"(?:[A-Z]{1,2}[-–.]|\d{1,2} ?[-–] ?)?\d{1,4}|(?=[ivxl])(?:xl|l?x{0,3})(?:ix|iv|v?i{0,3})"
_PAGE_NUMBER = re.compile(
    rf"[-–—\[(|] ?(?:{_FOLIO}) ?[-–—\])|]|(?:(?i:page|seite|página|pagina|p\.|стр\.) ?)?"
    rf"(?:{_FOLIO})(?: ?(?:/|of|von|de|sur|di|из) ?\d+)?|第 ?\d+ ?[页頁]"
)
_DIGITS = re.compile(r"\d+")
# As shares of the page's height: where anything that repeats may be furniture, and where
# small text set apart is furniture though it does not repeat.
_MARGIN = 0.2
_OUTER_MARGIN = 0.075
_MIN_CLEARANCE = 0.7  # ems
_MAX_ROWS = 7
# Odd and even pages may differ, so a header returns within two pages.
_NEARBY = (-2, -1, 1, 2)


class _Row(NamedTuple):
    """A row of text near the top or bottom edge."""

    page: Page
    lines: list[Line]
    at_top: bool
    depth: float  # from the edge, in points
    clearance: float  # from the next row inwards, in ems
    keys: frozenset[str]
    size: float

    @property
    def text(self) -> str:
        return " ".join([line.text for line in self.lines])


def find_running_text(
    pages: list[Page], page_lines: list[list[Line]], body: float
) -> Iterator[tuple[Page, str, list[Line]]]:
    """Each row of a header or footer, with the name of its kind."""
    all_rows = [group_rows(lines) for lines in page_lines]
    has_body = any(len(rows) > _MAX_ROWS for rows in all_rows)
    for at_top in (True, False):
        edges = [_edge_rows(*pair, at_top) for pair in zip(pages, all_rows, strict=True)]
        repeated = [_count_repeated(edges, index, body) for index in range(len(edges))]
        depths: dict[int, int] = defaultdict(int)
        for rows, count in zip(edges, repeated, strict=True):
            for row in rows[:count]:
                depths[round(row.depth)] += 1
        for rows, count, everything in zip(edges, repeated, all_rows, strict=True):
            if not count and rows and len(everything) > 1:
                count = _is_evident(rows[0], depths, body, len(pages))
            for row in rows[:count] if count < len(everything) or has_body else ():
                kind = HEADER if at_top else FOOTER
                yield row.page, PAGE_NUMBER if _PAGE_NUMBER.fullmatch(row.text) else kind, row.lines


def _edge_rows(page: Page, rows: list[list[Line]], at_top: bool) -> list[_Row]:
    inwards = rows[: _MAX_ROWS + 1] if at_top else rows[: -_MAX_ROWS - 2 : -1]
    found: list[tuple[list[Line], float, float]] = []
    for row, inner in zip(inwards[:_MAX_ROWS], [*inwards[1:], None], strict=False):
        first = row[0]
        depth = first.baseline if at_top else page.height - first.baseline
        if depth > _MARGIN * page.height or _is_content(row, inner):
            break
        gap = (
            99.0
            if not inner
            else inner[0].top - first.bottom
            if at_top
            else first.top - inner[0].bottom
        )
        found.append((row, depth, gap / first.size))
    # Only rows before a clear gap can be furniture.
    while found and found[-1][2] <= _MIN_CLEARANCE:
        found.pop()
    return [
        _Row(page, row, at_top, depth, clearance, _keys(row), max(map(by_size, row)))
        for row, depth, clearance in found
    ]


def _keys(row: list[Line]) -> frozenset[str]:
    return frozenset([_DIGITS.sub("#", line.text) for line in row])


def _is_content(row: list[Line], inner: list[Line] | None) -> bool:
    """Whether it is a footnote, or a row of a table, both of which can look alike on each page."""
    first = row[0]
    if first.text[0] in "*∗†‡" or (len(first.spans) > 1 and first.script(first.spans[0])):
        return True
    if not inner or len(row) < 2 or abs(inner[0].baseline - first.baseline) > 2.6 * first.size:
        return False
    return len(row) > 4 or (
        len(row) == len(inner)
        and (len(row) > 2 or row[1].left - first.right < 15 * first.size)
        and all(a.left < b.right and b.left < a.right for a, b in zip(row, inner, strict=True))
    )


def _count_repeated(edges: list[list[_Row]], index: int, body: float) -> int:
    """How many rows from the edge return on nearby pages, up to a clear gap."""
    others = [
        row for step in _NEARBY if 0 <= index + step < len(edges) for row in edges[index + step]
    ]
    count = 0
    for place, row in enumerate(edges[index], 1):
        twins = [
            other
            for other in others
            if abs(other.depth - row.depth) < 3
            and abs(other.size - row.size) < 0.5
            and _says_the_same(row, other)
        ]
        # A chapter or slide title may return too, but it is large.
        needed = 1 if row.size < 1.15 * body else min(4, max(len(edges) - 1, 2))
        if len(twins) < needed and not (row.size < 1.3 * body and _PAGE_NUMBER.fullmatch(row.text)):
            break
        if row.clearance > _MIN_CLEARANCE:
            count = place
    return count


def _says_the_same(row: _Row, other: _Row) -> bool:
    shared = row.keys & other.keys
    if row.keys == other.keys:
        # Rows of figures differ in many numbers, a header only in that of its page.
        ours, theirs = _DIGITS.findall(row.text), _DIGITS.findall(other.text)
        return len(set(ours) - set(theirs)) <= 2
    return bool(shared) and row.clearance > 1 and len(row.lines) <= 3


def _is_evident(row: _Row, depths: dict[int, int], body: float, page_count: int) -> bool:
    """Whether a row that does not repeat is furniture all the same."""
    if row.size > 1.1 * body or row.clearance < 0.9:
        return False
    depth = round(row.depth)
    if sum(depths.get(depth + step, 0) for step in (-1, 0, 1)) >= max(2, page_count / 5):
        return True
    outermost = row.depth < _OUTER_MARGIN * row.page.height
    ends = (row.lines[0], row.lines[-1])
    if len(row.lines) > 1 and any(_PAGE_NUMBER.fullmatch(line.text) for line in ends):
        wide = max(b.left - a.right for a, b in pairwise(row.lines)) > 3 * row.size
        return wide and (outermost or (row.at_top and row.clearance > 1.2))
    return (
        outermost
        and row.clearance > 1.4
        and (row.size < 0.97 * body or len(row.lines) > 1)
        and len(row.text) < 100
        and not row.text.endswith(".")
    )


def find_line_numbers(lines: list[Line]) -> list[Line]:
    """Numbers in a margin that count the lines of running text."""
    numbers = [line for line in lines if len(line.text) < 5 and line.text.isdecimal()]
    if len(numbers) < 4:
        return []
    text = [line for line in lines if line.is_prose]
    if len(text) < 4 or sum(line.text[0].islower() for line in text) < 0.2 * len(text):
        return []
    block = enclose(text)
    found = []
    for side in (
        [line for line in numbers if line.right < block.left],
        [line for line in numbers if line.left > block.right],
    ):
        steps = [int(after.text) - int(before.text) for before, after in pairwise(side)]
        step = max((1, 5, 10), key=steps.count)
        counts_lines = (
            step * (len(side) + 2) * (1 if block.left < side[0].left else 2) if side else 0
        )
        if (
            len(steps) >= 3
            and steps.count(step) >= 0.8 * len(steps)
            and (counts_lines >= 0.7 * len(text) and len(lines) - len(side) < 2.2 * len(text))
        ):
            found += side
    return found


def find_watermarks(lines: list[Line], body: float) -> list[Line]:
    """Huge pale words that lie across other text."""
    return [
        line
        for line in lines
        if line.size > 3 * body
        and len(line.text) > 2
        and max(line.main.colour.to_bytes(3)) > 0x70
        and sum(map(enclose([line]).holds, lines)) > 1
    ]


def find_margin_text(pages: list[Page]) -> list[Label]:
    """Turned text along an edge that other pages repeat: a download stamp, or a turned header."""
    found = [
        (_DIGITS.sub("#", label.text), label, page.number)
        for page in pages
        for label in page.turned_text
        if min(label.right, page.width - label.left) < 0.12 * page.width
    ]
    counts = Counter(key for key, _ in {(key, number) for key, _, number in found})
    return [label for key, label, _ in found if counts[key] > 1]
