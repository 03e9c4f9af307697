"""How a document sets its running text, against which everything else is judged."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from itertools import pairwise
from typing import NamedTuple

from tabdown.model import BOLD, CODE
from tabdown.readers.pdf.elements.lines import Line
from tabdown.readers.pdf.elements.measures import (
    ALIGNED,
    DOUBLE_PITCH,
    INDENT,
    MAJORITY,
    NEARLY_ALL,
    OVERLAPPING,
)

USUAL_SIZE = 10.0  # points, for a document without text
_USUAL_PITCH = 1.25  # ems, where no paragraph shows its own
_LONG_LINE = 25  # characters: cells and labels are shorter
_LONG_LINE_WEIGHT = 8  # so that a few paragraphs outweigh a page of cells
_SURE_WRAP_WEIGHT = 3  # of a line that starts in lower case, against one that may start anew
_MAX_FIRST_LINE_INDENT = 5  # ems
# Wrapped lines that it takes to show a spacing, a bold body, and a second size of running text.
_MIN_FOR_SPACING, _MIN_FOR_BOLD, _MIN_FOR_SIZE = 3, 6, 13
_MIN_FOR_PAGE = 4  # lines that go on in lower case: more than the headings of a page have
_TEXT_SIZE_SHARE = 0.25  # of all wrapped lines, which headings never reach
_CODE_SIGNS = "={}()[];_<>"
_MAX_CODE_SIGNS = 0.02  # of the characters of typewritten prose


class Habits(NamedTuple):
    size: float = USUAL_SIZE  # of the body text
    font: str = ""
    colour: int = 0
    bold: bool = False
    typewritten: bool = False  # then a fixed pitch does not mean code
    first_line_indent: float = 0
    text_sizes: frozenset[float] = frozenset()  # those that running text is set in
    page_sizes: frozenset[tuple[int, float]] = frozenset()  # and those of single pages
    spacings: Mapping[float, float] = {}  # from font size to line spacing

    def is_text_size(self, line: Line) -> bool:
        return (
            line.size in self.text_sizes or (line.column.page.number, line.size) in self.page_sizes
        )

    def spacing(self, size: float) -> float:
        usual = self.spacings.get(self.size, _USUAL_PITCH * self.size)
        return self.spacings.get(size) or size * usual / self.size


def body_size(lines: Iterable[Line]) -> float:
    """The size that most of the text has. Cells and code count little beside running text."""
    sizes: defaultdict[float, int] = defaultdict(int)
    for line in lines:
        length = len(line.text)
        is_long = length > _LONG_LINE and not line.style & CODE
        sizes[line.size] += length * _LONG_LINE_WEIGHT if is_long else length
    return max(sizes, key=sizes.__getitem__, default=USUAL_SIZE)


def study(lines: list[Line]) -> Habits:
    steps: dict[float, Counter[float]] = defaultdict(Counter)
    indents: Counter[int] = Counter()
    fonts: Counter[tuple[str, int, int]] = Counter()
    sure: Counter[tuple[int, float]] = Counter()
    for upper, lower in pairwise(lines):
        if lower.text[0].islower() and upper.is_prose and upper.size == lower.size:
            sure[upper.column.page.number, upper.size] += 1
        if _wraps(upper, lower):
            half_points = round((lower.baseline - upper.baseline) * 2) / 2
            steps[upper.size][half_points] += _SURE_WRAP_WEIGHT if lower.text[0].islower() else 1
            fonts[upper.main.font.name, upper.style, upper.main.colour] += 1
            shift = (upper.left - lower.left) / upper.size
            if INDENT < shift < _MAX_FIRST_LINE_INDENT and abs(lower.indent) < ALIGNED:
                indents[round(upper.left - lower.left)] += 1
    font, style, colour = max(fonts, key=fonts.__getitem__, default=("", 0, 0))
    enough = max(_MIN_FOR_SIZE, _TEXT_SIZE_SHARE * fonts.total())
    return Habits(
        body_size(lines),
        font,
        colour,
        bold=bool(style & BOLD) and fonts.total() >= _MIN_FOR_BOLD,
        typewritten=_is_typewritten(lines),
        first_line_indent=indents.most_common(1)[0][0] if indents.total() > 1 else 0,
        text_sizes=frozenset(size for size, counts in steps.items() if counts.total() >= enough),
        page_sizes=frozenset(key for key, count in sure.items() if count >= _MIN_FOR_PAGE),
        spacings={
            size: counts.most_common(1)[0][0]
            for size, counts in steps.items()
            if counts.total() >= _MIN_FOR_SPACING
        },
    )


def _wraps(upper: Line, lower: Line) -> bool:
    """Only a line that fills its column says how far apart the lines of a paragraph are."""
    size, column = upper.size, upper.column
    return (
        column is lower.column
        and size == lower.size
        and OVERLAPPING * size < lower.baseline - upper.baseline < DOUBLE_PITCH * size
        and upper.right - upper.left > MAJORITY * (column.right - column.left)
        and upper.text[-1] not in ".:。"
    )


def _is_typewritten(lines: list[Line]) -> bool:
    """Whether nearly everything has a fixed pitch, and reads as sentences rather than code."""
    fixed = [line.text for line in lines if line.style & CODE]
    if len(fixed) < NEARLY_ALL * len(lines):
        return False
    text = "".join(fixed)
    return sum(map(text.count, _CODE_SIGNS)) < _MAX_CODE_SIGNS * len(text)
