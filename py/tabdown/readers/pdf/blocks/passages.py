"""The unit between lines and blocks, and the habits of a document that tell passages apart."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from itertools import groupby, pairwise
from operator import attrgetter
from typing import Literal, NamedTuple, TypeAlias

from tabdown.model import BOLD, CODE, Region
from tabdown.readers.pdf.layout.lines import Line, body_size
from tabdown.readers.pdf.page import Label, enclose
from tabdown.readers.pdf.tables.grid import Grid

_SENTENCE_END = re.compile(r"[.!?:。！？：؟][\"'”’»)）」\]]*\d{0,2}$")

Kind: TypeAlias = Literal["paragraph", "item", "heading", "code", "equation"]


@dataclass(slots=True, eq=False)
class Passage:
    kind: Kind
    lines: list[Line]
    level: int = 0  # of a heading
    text_indent: float = 0  # of an item: where its text starts after the label

    @property
    def text(self) -> str:
        return " ".join([line.text for line in self.lines])


class Aside(NamedTuple):
    """Text that is in no line: that of a figure, or turned text."""

    label: Label
    region: Region


Flow: TypeAlias = list[Line | Grid | Aside]
Part: TypeAlias = Passage | Grid | Aside


def ends_sentence(line: Line) -> bool:
    return not line.text[-1].isalpha() and _SENTENCE_END.search(line.text[-6:]) is not None


def indent(line: Line) -> float:
    return line.left - line.column.left


def regions_of(lines: list[Line]) -> tuple[Region, ...]:
    column = lines[0].column
    if column is lines[-1].column:
        return (column.page.region(enclose(lines)),)
    columns = groupby(lines, attrgetter("column"))
    return tuple(column.page.region(enclose(own)) for column, own in columns)


@dataclass(slots=True)
class Habits:
    size: float  # of the body text
    font: str = ""
    bold: bool = False
    typewritten: bool = False  # then a fixed pitch does not mean code
    first_line_indent: float = 0
    text_sizes: frozenset[float] = frozenset()  # those that running text is set in
    spacings: dict[float, float] = field(default_factory=dict)  # from font size to line spacing

    def spacing(self, size: float) -> float:
        return (
            self.spacings.get(size)
            or size * self.spacings.get(self.size, 1.25 * self.size) / self.size
        )


def study(lines: list[Line]) -> Habits:
    habits = Habits(body_size(lines))
    steps: dict[float, Counter[float]] = defaultdict(Counter)
    indents: Counter[int] = Counter()
    fonts: Counter[tuple[str, int]] = Counter()
    for upper, lower in pairwise(lines):
        size, column = upper.size, upper.column
        step = lower.baseline - upper.baseline
        # Only a line that fills its column says how far apart the lines of a paragraph are.
        if (
            column is lower.column
            and size == lower.size
            and 0.8 * size < step < 2.6 * size
            and upper.right - upper.left > 0.6 * (column.right - column.left)
            and upper.text[-1] not in ".:。"
        ):
            steps[size][round(step * 2) / 2] += 3 if lower.text[0].islower() else 1
            fonts[upper.main.font.name, upper.style] += 1
            if (
                abs(lower.left - column.left) < 1
                and 0.5 * size < upper.left - lower.left < 5 * size
            ):
                indents[round(upper.left - lower.left)] += 1
    habits.spacings = {
        size: counts.most_common(1)[0][0] for size, counts in steps.items() if counts.total() > 2
    }
    habits.text_sizes = frozenset(
        size for size, counts in steps.items() if counts.total() > max(12, 0.25 * fonts.total())
    )
    if fonts:
        habits.font, style = fonts.most_common(1)[0][0]
        habits.bold = bool(style & BOLD) and fonts.total() > 5
    if indents.total() > 1:
        habits.first_line_indent = indents.most_common(1)[0][0]
    habits.typewritten = _is_typewritten(lines)
    return habits


def _is_typewritten(lines: list[Line]) -> bool:
    """Whether nearly everything has a fixed pitch, and reads as sentences rather than code."""
    fixed = [line.text for line in lines if line.style & CODE]
    if len(fixed) < 0.85 * len(lines):
        return False
    text = "".join(fixed)
    return sum(map(text.count, "={}()[];_<>")) < 0.02 * len(text)
