"""Joins spans into lines by where they stand, whatever order they were drawn in.

A line first ends at every wide gap, since that may part columns or cells. Once those are
known, `join_row` closes the gaps that remain.
"""

import re
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from operator import attrgetter

from tabdown.model import BOLD, CODE, ITALIC, PLAIN, SUBSCRIPT, SUPERSCRIPT, Style
from tabdown.readers.pdf.layout.direction import in_reading_order
from tabdown.readers.pdf.page import ASCENT, DESCENT, WIDE_GAP, WORD_GAP, Box, Page, Span

BULLETS = "•◦▪▫■□●○‣⁃∙·◆◇♦❖➢➤►▶▸✓✔★¦\ufffd"  # an unknown glyph that starts a line is one too
LIST_LABEL = re.compile(
    rf"(?P<bullet>[{BULLETS}])|(?:(?P<dash>[-–—−*∗+→])|(?P<number>\d{{1,3}})[.)]"
    r"|\(?(?:[a-zA-Z]|[ivx]{2,5}|[IVX]{2,5})\)|\(\d{1,2}\)|(?:[a-zA-Z]|[ivx]{2,5})\."
    r"|(?P<reference>\[\d{1,3}\]))(?= |$)"
)
IDEOGRAPH = re.compile("[\u2e80-\u9fff\uf900-\ufaff\uff00-\uffef\U00020000-\U0003ffff]")
_WORDS = re.compile(r"(?=\S+ \S+ )(?:[\W\d_]{0,6}[^\W\d_]){10}")
# Scripts are at most this share of their line's size.
_SCRIPT_SIZE = 0.88
# In ems: how far baselines of one size may differ in a line, and how far a script may shift.
_BASELINE_SLACK = 0.3
_MAX_SCRIPT_SHIFT = 0.56
_SAME_ROW = 0.42
_MAX_LABEL_GAP = 3.5
# A line of running text has several words and is wider than most table cells.
_PROSE_WIDTH = 8.5

by_left = attrgetter("left")
by_baseline = attrgetter("baseline")
by_top = attrgetter("top")


@dataclass(slots=True, eq=False)
class Column:
    """The room that some lines were set in."""

    page: Page
    left: float
    right: float


class Line:
    __slots__ = (
        "_prose",
        "baseline",
        "bottom",
        "column",
        "has_math",
        "left",
        "main",
        "right",
        "size",
        "spans",
        "style",
        "text",
        "top",
    )
    column: Column  # set with the reading order

    def __init__(self, spans: list[Span]) -> None:
        """The spans are in reading order, and know whether a space comes before them."""
        self.spans = spans
        main = spans[0]
        if len(spans) == 1:
            self.text, self.style = main.text, main.font.style
            self.left, self.right, self.has_math = main.left, main.right, main.font.math
        else:
            main = self._combine(spans)
        self.main = main
        self._prose: bool | None = None
        self.baseline, self.size = main.baseline, main.size
        self.top = main.baseline - ASCENT * main.size
        self.bottom = main.baseline + DESCENT * main.size

    def _combine(self, spans: list[Span]) -> Span:
        """Returns the span that sets the baseline: the largest with a letter, then the longest."""
        main, best = spans[0], -1.0
        left, right = main.left, main.right
        style = BOLD | ITALIC | CODE
        parts: list[str] = []
        self.has_math = False
        for span in spans:
            text = span.text
            parts.append(" " + text if span.spaced and parts else text)
            if span.left < left:
                left = span.left
            if span.right > right:
                right = span.right
            rank = 0.0
            if span.font.math:
                self.has_math = True
                rank = span.size - 0.5 * bool(span.formula)
            elif len(text) > 1 or text.isalnum():
                rank = span.size + 0.002 * len(text)
                if span.size > 0.8 * main.size:
                    style &= span.font.style
            if rank > best:
                main, best = span, rank
        self.text, self.style = "".join(parts), style & main.font.style
        self.left, self.right = left, right
        return main

    def __repr__(self) -> str:
        return f"Line({self.text!r}, left={self.left:.1f}, baseline={self.baseline:.1f})"

    @property
    def is_prose(self) -> bool:
        if self._prose is None:
            wide = self.right - self.left > _PROSE_WIDTH * self.size
            self._prose = wide and bool(_WORDS.match(self.text) or IDEOGRAPH.search(self.text))
        return self._prose

    def script(self, span: Span) -> Style:
        rise = (self.baseline - span.baseline) / self.size
        if -0.08 < rise < 0.15 or span.size > _SCRIPT_SIZE * self.size:
            return PLAIN
        return SUPERSCRIPT if rise > 0 else SUBSCRIPT

    def first_word_width(self) -> float:
        length = 1 if IDEOGRAPH.match(self.text) else (self.text + " ").index(" ")
        return 1.15 * (self.right - self.left) * length / len(self.text)

    def words(self) -> list[Span]:
        return [word for span in self.spans for word in span.words()]

    def after(self, count: int) -> "Line | None":
        """The line without its first characters."""
        for index, span in enumerate(self.spans):
            count -= bool(index and span.spaced)
            if count < len(span.text):
                count = max(count, 0)
                count += span.text[count] == " "
                rest = span.part(count, len(span.text)) if count else span
                line = Line([rest, *self.spans[index + 1 :]])
                if hasattr(self, "column"):
                    line.column = self.column
                return line
            count -= len(span.text)
        return None


def build_lines(page: Page) -> list[Line]:
    """The page's lines, each ending at a wide gap, from top to bottom."""
    levels = sorted({span.baseline for span in page.spans})
    open_lines: dict[float, list[Span]] = {}  # the last one on each baseline
    chains: list[list[Span]] = []
    for span in sorted(page.spans, key=by_left):
        chain = open_lines.get(span.baseline)
        if chain and span.left - chain[-1].right < 0.3 * span.size and span.size >= chain[0].size:
            _extend(chain, span)
            continue
        reach = 1.2 * span.size
        first = bisect_left(levels, span.baseline - reach)
        near = levels[first : bisect_right(levels, span.baseline + reach, first)]
        level = _find_line(span, near, open_lines)
        if level is None:
            chains.append([span])
            open_lines[span.baseline] = chains[-1]
        elif _extend(open_lines[level], span) and level != span.baseline:
            _move_to_larger(open_lines, level, span)
    two_way = page.two_way
    lines = [Line(in_reading_order(chain) if two_way else chain) for chain in chains]
    lines.sort(key=by_baseline)
    return _add_drawn_bullets(lines, page.graphics.dots) if page.graphics.dots else lines


def _find_line(span: Span, near: list[float], open_lines: dict[float, list[Span]]) -> float | None:
    """The baseline of the line that a span continues."""
    best, least = None, 1e9
    for level in near:
        chain = open_lines.get(level)
        if chain is None:
            continue
        last = chain[-1]
        shift = abs(level - span.baseline)
        own = last.size if last.baseline == level else _size_on(chain, level)
        size, small = (own, span.size) if own > span.size else (span.size, own)
        if shift > _MAX_SCRIPT_SHIFT * size or span.left - last.right > WIDE_GAP * size:
            continue
        if shift > _BASELINE_SLACK * small and not 0.4 * size < small < _SCRIPT_SIZE * size:
            continue
        # A script prefers the line that it hangs on to a line of other scripts.
        cost = shift - own
        if cost < least:
            best, least = level, cost
    return best


def _size_on(chain: list[Span], level: float) -> float:
    return next((span.size for span in chain[:-9:-1] if span.baseline == level), chain[-1].size)


def _extend(chain: list[Span], span: Span) -> bool:
    last = chain[-1]
    size = max(span.size, last.size)
    if (
        span.text == last.text
        and span.left - last.left + abs(span.baseline - last.baseline) < 0.18 * size
    ):
        # Printed again a little aside, to look bold.
        last.font = last.font._replace(style=last.font.style | BOLD)
        return False
    gap = span.left - last.right
    if gap > WORD_GAP * size and not span.spaced:
        span.spaced = (
            gap > 0.5 * size
            or span.text.isascii()
            or not (IDEOGRAPH.match(span.text) and IDEOGRAPH.match(last.text[-1]))
        )
    elif gap < -size and last.baseline == span.baseline:
        span.spaced = True
    chain.append(span)
    return True


def _move_to_larger(open_lines: dict[float, list[Span]], level: float, span: Span) -> None:
    """A line that began with a script or a bullet takes the baseline of its text."""
    chain = open_lines[level]
    if span.size >= _size_on(chain, level) and len(chain) < 4:
        open_lines[span.baseline] = open_lines.pop(level)


def _add_drawn_bullets(lines: list[Line], dots: list[Box]) -> list[Line]:
    """Browsers and some word processors draw their bullets as shapes."""
    baselines = [line.baseline for line in lines]
    for dot in dots:
        middle = (dot.top + dot.bottom) / 2
        level = range(bisect_left(baselines, middle), bisect_right(baselines, middle + 8))
        near = [index for index in level if -6 < dot.left - lines[index].right < 6]
        for index in () if near else level:
            line = lines[index]
            if (
                0 < line.left - dot.right < 1.6 * line.size
                and dot.right - dot.left < 0.55 * line.size
                and line.text[0] not in BULLETS
            ):
                first = line.spans[0]
                bullet = Span("•", dot.left, dot.right, line.baseline, line.size, order=first.order)
                first.spaced = True
                lines[index] = Line([bullet, *line.spans])
    return lines


def group_rows(lines: Iterable[Line]) -> list[list[Line]]:
    """Lines that stand side by side, from top to bottom and from left to right."""
    rows: list[list[Line]] = []
    baseline = limit = -1e9
    for line in sorted(lines, key=by_baseline):
        if line.baseline < limit and line.baseline - baseline < _SAME_ROW * line.size:
            rows[-1].append(line)
        else:
            rows.append([line])
            baseline, limit = line.baseline, line.baseline + _SAME_ROW * line.size
    for row in rows:
        if len(row) > 1:
            row.sort(key=by_left)
    return rows


def join_row(row: list[Line]) -> Line:
    if len(row) == 1:
        return row[0]
    for line in row[1:]:
        line.spans[0].spaced = True
    return Line([span for line in row for span in line.spans])


def attach_labels(lines: list[Line]) -> list[Line]:
    """Join each bullet or item number with the text that a tab sets it apart from."""
    joined: list[Line] = []
    for row in group_rows(lines):
        label = None
        for line in row:
            if (
                label
                and line.left - label.right < _MAX_LABEL_GAP * line.size
                and (label.text in BULLETS or any(map(str.isalpha, line.text)))
            ):
                joined[-1], label = join_row([label, line]), None
            else:
                joined.append(line)
                label = line if len(line.text) < 7 and LIST_LABEL.fullmatch(line.text) else None
    return joined


def body_size(lines: Iterable[Line]) -> float:
    """The size that most of the text has. Cells and code count little beside running text."""
    sizes: Counter[float] = Counter()
    for line in lines:
        length = len(line.text)
        sizes[line.size] += length * 8 if length > 25 and not line.style & CODE else length
    return sizes.most_common(1)[0][0] if sizes else 10.0
