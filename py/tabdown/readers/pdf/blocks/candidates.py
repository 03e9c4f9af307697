"""The short passages that may be headings, and how each stands among its neighbours."""

import re
from functools import cached_property

from tabdown.model import BOLD, CODE, ITALIC
from tabdown.readers.pdf.elements.grid import Grid
from tabdown.readers.pdf.elements.habits import Habits
from tabdown.readers.pdf.elements.lines import by_size
from tabdown.readers.pdf.elements.measures import MAJORITY, MID_LETTER, MOST, SMALLER
from tabdown.readers.pdf.elements.passages import Passage, Unit
from tabdown.readers.pdf.elements.wording import NUMBERING, SECTION_LABEL

_NOT_LETTERS = re.compile(r"[\W\d_]+")
MAX_LINES = 3  # at the body's size; a title in large or capital letters may have twice as many
# In characters.
_MAX_LENGTH = 200  # three lines; a question may be twice as long
MIN_WORD = 4  # shorter words stay in lower case in a title
_LOOK_AHEAD = 2  # passages: an author's name has an institute and an address below it


class Candidate:
    """A short passage among its neighbours."""

    def __init__(self, units: list[Unit], index: int, passage: Passage, habits: Habits) -> None:
        self.passage, self.habits = passage, habits
        self.line, self.text = passage.lines[0], passage.text
        self.before = units[index - 1] if index else None
        self.following = units[index + 1 : index + 1 + _LOOK_AHEAD]
        self.after = self.following[0] if self.following else None
        self.size = min(map(by_size, passage.lines)) / habits.size
        self.style = BOLD | ITALIC | CODE
        for line in passage.lines:
            self.style &= line.style
        self.bold = bool(self.style & BOLD) and not habits.bold
        self.numbering = NUMBERING.match(self.text)
        self.labelled = self.numbering or SECTION_LABEL.match(self.text)

    @cached_property
    def stated_level(self) -> int:
        """From the file's tags or bookmarks."""
        line, tag = self.line, self.line.main.tag
        if tag and tag.role[0] == "H" and tag.role[1:].isdecimal():
            return 0 if self.text.endswith(".") and not self.is_titled else int(tag.role[1:])
        if not line.style & BOLD and (self.passage.kind == "code" or self.size < SMALLER):
            return 0
        bookmarks = line.column.page.bookmarks
        key = _letters(self.text) if bookmarks else ""
        return next((level for level, title in bookmarks if _letters(title) == key), 0)

    @cached_property
    def is_titled(self) -> bool:
        """Whether its words are capitalised as a title's."""
        words = [word for word in self.text.split() if len(word) >= MIN_WORD and word[0].isalpha()]
        return bool(words) and sum(word[0].isupper() for word in words) >= MOST * len(words)

    @cached_property
    def space_above(self) -> float:
        """In ems, beyond that between the lines of a paragraph."""
        return _space_between(self.before, self.passage, self.habits)

    @cached_property
    def space_below(self) -> float:
        return _space_between(self.passage, self.after, self.habits)

    @cached_property
    def leads_text(self) -> bool:
        """Whether a paragraph follows, or the first of its own subsections."""
        after = self.after
        if not isinstance(after, Passage):
            return False
        if self.numbering and (inner := NUMBERING.match(after.text)):
            return inner[0].startswith(self.numbering[0].rstrip(". ") + ".")
        return after.lines[0].is_prose and (len(after.lines) > 1 or after.text[-1] in ".:。")

    @cached_property
    def leads_paragraph(self) -> bool:
        after = self.after
        return isinstance(after, Grid) or (
            self.leads_text
            and isinstance(after, Passage)
            and after.lines[0].size <= self.line.size
            and not after.lines[0].style & BOLD
        )

    @cached_property
    def is_underlined(self) -> bool:
        line = self.passage.lines[-1]
        length = sum(
            min(bar.right, line.right) - max(bar.left, line.left)
            for bar in line.column.page.graphics.horizontals
            if 0 <= bar.top - line.baseline < MID_LETTER * line.size
            and line.left - line.size < bar.left < bar.right < line.right + line.size
        )
        return length > MAJORITY * (line.right - line.left) and not line.main.link

    @cached_property
    def is_distinct(self) -> bool:
        """Whether it is set off in some way other than by size or weight."""
        main, habits = self.line.main, self.habits
        other_font = (
            main.font.name != habits.font and not self.style & CODE and len(self.line.spans) <= 2
        )
        after = self.after
        coloured = (
            isinstance(after, Passage)
            and not main.link
            and main.colour != after.lines[0].main.colour
        )
        same_font = isinstance(after, Passage) and after.lines[0].main.font.name == main.font.name
        return bool(
            self.style & ITALIC
            or self.text.isupper()
            or (other_font and not same_font)
            or coloured
            or self.is_underlined
        )


def _space_between(upper: Unit | None, lower: Unit | None, habits: Habits) -> float:
    if not (isinstance(upper, Passage) and isinstance(lower, Passage)):
        return 1
    last, line = upper.lines[-1], lower.lines[0]
    if last.column is not line.column:
        return 1
    return (line.top - last.bottom - habits.spacing(habits.size)) / habits.size + 1


def _letters(text: str) -> str:
    return _NOT_LETTERS.sub("", text).casefold()


def candidates(units: list[Unit], habits: Habits) -> dict[int, Candidate]:
    """The passages that are short enough for a heading, by their place."""
    return {
        index: Candidate(units, index, unit, habits)
        for index, unit in enumerate(units)
        if isinstance(unit, Passage)
        and unit.kind != "equation"
        and len(unit.lines) <= 2 * MAX_LINES
        and sum([len(line.text) for line in unit.lines])
        <= _MAX_LENGTH * (1 + unit.lines[-1].text.endswith("?"))
    }


def is_centred(case: Candidate) -> bool:
    line, column = case.line, case.line.column
    return (
        line.indent > 2 * line.size
        and abs(2 * line.centre - column.left - column.right) < 2 * line.size
    )
