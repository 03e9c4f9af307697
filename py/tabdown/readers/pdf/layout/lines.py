"""Lines of text, and the rows that they stand in.

A line first ends at every wide gap, since that may part columns or cells. Once those are
known, `join_row` closes the gaps that remain.
"""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from operator import attrgetter

from tabdown.model import BOLD, CODE, ITALIC, PLAIN, SUBSCRIPT, SUPERSCRIPT, Style
from tabdown.readers.pdf.page import ASCENT, DESCENT, Page, Span

BULLETS = "•◦▪▫■□●○‣⁃∙·◆◇♦❖➢➤►▶▸✓✔★¦\ufffd"  # an unknown glyph that starts a line is one too
LIST_LABEL = re.compile(
    rf"(?P<bullet>[{BULLETS}])|(?:(?P<dash>[-–—−*∗+→])|(?P<number>\d{{1,3}})[.)]"
    r"|\(?(?:[a-zA-Z]|[ivx]{2,5}|[IVX]{2,5})\)|\(\d{1,2}\)|(?:[a-zA-Z]|[ivx]{2,5})\."
    r"|(?P<reference>\[\d{1,3}\]))(?= |$)"
)
IDEOGRAPH = re.compile("[\u2e80-\u9fff\uf900-\ufaff\uff00-\uffef\U00020000-\U0003ffff]")
_WORDS = re.compile(r"(?=\S++ \S++ )(?:[\W\d_]{0,6}+[^\W\d_]){10}")
# Scripts are at most this share of their line's size.
SCRIPT_SIZE = 0.88
_MAX_SCRIPT_LENGTH = 30
# In ems.
_SAME_ROW = 0.42
_MAX_LABEL_GAP = 3.5
# A line of running text has several words and is wider than most table cells.
_PROSE_WIDTH = 8.5

by_left = attrgetter("left")
by_baseline = attrgetter("baseline")
by_size = attrgetter("size")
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
        "shifted",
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
            self.shifted = False  # whether any span is off the baseline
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
        self.has_math = self.shifted = False
        baseline = main.baseline
        for span in spans:
            text, font = span.text, span.font
            if span.spaced and parts:
                parts.append(" ")
            parts.append(text)
            if span.left < left:
                left = span.left
            if span.right > right:
                right = span.right
            if span.baseline != baseline:
                self.shifted = True
            rank = 0.0
            if font.math:
                self.has_math = True
                rank = span.size - 0.5 if span.formula else span.size
            elif len(text) > 1 or text.isalnum():
                rank = span.size + 0.002 * len(text)
                if span.size > 0.8 * main.size:
                    style &= font.style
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
        if -0.08 < rise < 0.15 or span.size > SCRIPT_SIZE * self.size:
            return PLAIN
        if len(span.text) > _MAX_SCRIPT_LENGTH:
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
    labels = {line for line in lines if len(line.text) < 7 and LIST_LABEL.fullmatch(line.text)}
    if not labels:
        return lines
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
                label = line if line in labels else None
    return joined


def body_size(lines: Iterable[Line]) -> float:
    """The size that most of the text has. Cells and code count little beside running text."""
    sizes: defaultdict[float, int] = defaultdict(int)
    for line in lines:
        length = len(line.text)
        sizes[line.size] += length * 8 if length > 25 and not line.style & CODE else length
    return max(sizes, key=sizes.__getitem__, default=10.0)
