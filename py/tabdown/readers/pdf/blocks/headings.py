"""Finds the headings: those that the file states, and those that look the part."""

import re
from dataclasses import replace
from functools import cached_property
from itertools import pairwise, takewhile

from tabdown.model import BOLD, CODE, ITALIC
from tabdown.readers.pdf.blocks.levels import heading_levels, look_of
from tabdown.readers.pdf.elements.decisions import Rules
from tabdown.readers.pdf.elements.grid import Grid
from tabdown.readers.pdf.elements.habits import Habits
from tabdown.readers.pdf.elements.lines import by_size
from tabdown.readers.pdf.elements.measures import (
    DISPLAY,
    INDENT,
    LARGER,
    MAJORITY,
    MID_LETTER,
    MOST,
    SAME_SIZE,
    SMALLER,
    TAB,
)
from tabdown.readers.pdf.elements.passages import Passage, Unit
from tabdown.readers.pdf.elements.wording import (
    CAPTION,
    LIST_LABEL,
    NUMBERING,
    SECTION_LABEL,
    ends_open,
)

_NOT_LETTERS = re.compile(r"[\W\d_]+")
_TWO_LETTERS = re.compile(r"(?:[\W\d_]{0,40}+[^\W\d_]){2}")
_CONTENTS_ENTRY = re.compile(r"\. ?\. ?\. ?\w+$")
_CONTACT = re.compile(
    r"\S@\w|www\.|https?:|\(?\d{3}\)?[-. ]\d{3}[-.]\d{4}|, [A-Z][A-Za-z.]+ \d{5}\b"
    r"|^\d+,? (?:\w+\.? ){1,3}(?i:street|road|avenue|ave|drive|way|boulevard|blvd|lane)\b"
)
_FIELD = re.compile(r"^[^\d]{2,30} : |^[^\d:]{2,30}: [-\d/.,$€£ ]+$")
_CREDIT = re.compile(r"(?:BY|By|by):? [A-Z][a-z]*\.? [A-Z]|©")
_FIRM = re.compile(r"(?i)\b(?:inc|ltd|llc|llp|lp|plc|gmbh)\b\.?$")
_FULL_DATE = re.compile(r"\b\d\d?,? (?:19|20)\d\d$|\b\d\d?[-/.](?:19|20)\d\d$")
_DATE = re.compile(r"(?:\d{1,2}\.? )?[^\W\d]+\.? (?:\d{1,2}, )?(?:19|20)\d\d")
_MAX_LINES = 3  # at the body's size; a title in large or capital letters may have twice as many
# In characters.
_MAX_LENGTH = 200
_MAX_SHORT = 70  # for a heading that little else marks as one
_MAX_NAME = 30  # a label or a name, which may end with a stop or a colon
_MAX_SCRAP = 25  # the label of a box in a diagram
_MIN_WORD = 4  # shorter words stay in lower case in a title
_MIN_SIZE = 0.88  # of the body's: capitals and bold may make up for the rest
_MAX_AUTHOR_SIZE = 1.5  # of the body's; a title is larger
_MAX_SPACE_BELOW = 4  # ems, for a heading that is neither bold nor large
_EXTRA_SPACE = 0.15  # ems


class Candidate:
    """A short passage among its neighbours."""

    def __init__(self, units: list[Unit], index: int, passage: Passage, habits: Habits) -> None:
        self.passage, self.habits = passage, habits
        self.line, self.text = passage.lines[0], passage.text
        self.before = units[index - 1] if index else None
        self.following = units[index + 1 : index + 3]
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
        words = [word for word in self.text.split() if len(word) >= _MIN_WORD and word[0].isalpha()]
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


def _has_no_words(case: Candidate) -> bool:
    return not _TWO_LETTERS.match(case.text) or case.line.main.font.math


def _has_a_bullet(case: Candidate) -> bool:
    label = LIST_LABEL.match(case.text)
    return bool(label and (label["bullet"] or label["dash"]))


def _is_a_caption(case: Candidate) -> bool:
    return CAPTION.match(case.text) is not None


def _is_an_entry_of_the_contents(case: Candidate) -> bool:
    return _CONTENTS_ENTRY.search(case.text) is not None


def _is_stated_by_a_tag_or_bookmark(case: Candidate) -> bool:
    return case.stated_level > 0


def _is_an_address_or_a_date(case: Candidate) -> bool:
    return bool(
        _CONTACT.search(case.text)
        or (_DATE.fullmatch(case.text) and not (case.bold and case.leads_text))
    )


def _is_a_choice_or_a_credit(case: Candidate) -> bool:
    text = case.text
    if text[0] in "☐☒☑" or _CREDIT.match(text):
        return True
    is_field = (
        ": " in text
        and not case.labelled
        and (
            not any(map(str.isalpha, text.rpartition(": ")[2]))
            or (not case.bold and case.line.column.page.number == 1)
        )
    )
    is_named = is_field or _FIRM.search(text) or _FULL_DATE.search(text) or len(text) <= _MIN_WORD
    return bool(is_named) and not case.leads_paragraph and case.size < _MAX_AUTHOR_SIZE


def _goes_on_from_a_caption(case: Candidate) -> bool:
    before = case.before
    if not isinstance(before, Passage) or not CAPTION.match(before.text) or len(before.lines) > 2:
        return False
    return case.space_above < _EXTRA_SPACE and before.lines[-1].style & case.style & BOLD > 0


def _is_one_of_several_lines_set_alike(case: Candidate) -> bool:
    """A cover sets line after line in display type. A heading has something smaller below it."""
    after, line = case.after, case.line
    if case.labelled or case.size > _MAX_AUTHOR_SIZE or not isinstance(after, Passage):
        return False
    other = after.lines[0]
    alike = (other.size, other.style) == (
        line.size,
        line.style,
    ) and after.text.isupper() == case.text.isupper()
    return (alike and not case.bold and case.size > LARGER) or (
        case.space_below > _MAX_SPACE_BELOW and not case.bold and case.size < LARGER
    )


def _is_the_name_of_an_author(case: Candidate) -> bool:
    if (
        case.line.column.page.number > 1
        or case.bold
        or case.labelled
        or case.size > _MAX_AUTHOR_SIZE
    ):
        return False
    below = " ".join(
        unit.text
        for unit in case.following
        if isinstance(unit, Passage) and len(unit.lines) <= _MAX_LINES
    )
    return case.is_titled and not case.text.isupper() and "@" in below


def _is_a_sentence_or_part_of_one(case: Candidate) -> bool:
    text = case.text.rstrip('”"') or case.text
    if (
        (text[0], text[-1]) == ("(", ")")
        or text.endswith((",", ";", "。"))
        or (ends_open(text) and case.size < DISPLAY and (len(text) > _MAX_NAME or not case.bold))
    ):
        return True
    if (
        text[0].islower()
        and (case.size < DISPLAY or len(text) > _MAX_SHORT)
        and text.split()[0].islower()
    ):
        return not (case.bold and case.leads_text and case.space_above > _EXTRA_SPACE)
    if not text.endswith((".", ":")):
        return False
    if case.size >= LARGER and not case.habits.is_text_size(case.line):
        return len(text) > _MAX_SHORT or not (
            case.is_titled or case.bold or case.labelled or len(text) < _MAX_NAME
        )
    named = case.is_titled and (case.labelled or len(text) < _MAX_SHORT)
    if case.bold:
        return not (
            named
            or (
                case.numbering
                and len(text) < _MAX_SHORT
                and "," not in text
                and case.leads_text
                and case.passage.kind != "item"
            )
            or len(text) < _MAX_NAME
            or (text[-1] == ":" and (case.labelled or len(text) < _MAX_SHORT))
        )
    return not (
        named
        and (text[-1] == "." or case.passage.kind != "item")
        and (case.labelled or case.text.isupper() or case.is_underlined)
        and len(text) < _MAX_SHORT
    )


def _is_among_the_boxes_of_a_diagram(case: Candidate) -> bool:
    line = case.line
    scraps = [
        unit
        for unit in case.following
        if isinstance(unit, Passage)
        and len(unit.text) < _MAX_SCRAP
        and unit.lines[0].style == line.style
        and abs(unit.lines[0].size - line.size) < SAME_SIZE * line.size
    ]
    return len(scraps) > 1 and case.size < DISPLAY and not case.numbering


def _is_larger_than_the_text(case: Candidate) -> bool:
    if case.size < LARGER or not (case.bold or not case.habits.is_text_size(case.line)):
        return False
    return (
        case.bold
        or case.size > DISPLAY
        or len(case.passage.lines) < _MAX_LINES
        or case.text[-1] == "?"
    )


def _is_too_small_or_long(case: Candidate) -> bool:
    long = len(case.passage.lines) > _MAX_LINES and not (case.bold and case.text.isupper())
    after = case.after
    as_large = (
        isinstance(after, Passage) and case.line.size >= after.lines[0].size and case.leads_text
    )
    return long or (
        case.size < _MIN_SIZE
        and not as_large
        and not (case.bold and case.numbering and case.numbering[1])
    )


def _heads_nothing(case: Candidate) -> bool:
    return case.after is None


def _is_a_row_of_fields(case: Candidate) -> bool:
    start = 2 if case.labelled else 1
    if case.size > DISPLAY:
        return False
    return _FIELD.search(case.text) is not None or any(
        b.left - a.right > TAB * case.habits.size
        for line in case.passage.lines
        for a, b in pairwise(line.spans[start - 1 :])
    )


def _is_bold_and_stands_alone(case: Candidate) -> bool:
    after = case.after
    if not case.bold or (case.passage.kind == "code" and not case.leads_text):
        return False
    plain_next = isinstance(after, Grid) or (
        isinstance(after, Passage) and not after.lines[0].style & BOLD
    )
    before = case.before
    follows_bold = (
        isinstance(before, Passage)
        and before.lines[-1].style & BOLD
        and before.lines[-1].size == case.line.size
    )
    if case.space_above > _EXTRA_SPACE or (case.space_below > _EXTRA_SPACE and not follows_bold):
        return True
    return plain_next and (case.leads_text or bool(case.labelled))


def _is_code(case: Candidate) -> bool:
    return case.passage.kind == "code"


def _is_numbered_and_set_off(case: Candidate) -> bool:
    short = len(case.text) < _MAX_SHORT or case.text.isupper()
    apart = case.space_above > _EXTRA_SPACE or case.leads_text
    is_list = case.passage.kind == "item" and not case.leads_text and not case.text.isupper()
    return (
        bool(case.labelled)
        and case.is_distinct
        and apart
        and not is_list
        and (short or case.leads_text)
    )


def _is_numbered_and_leads_text(case: Candidate) -> bool:
    after = case.after
    if (
        not (case.labelled and case.leads_text)
        or len(case.text) > _MAX_SHORT
        or len(case.passage.lines) > 1
    ):
        return False
    assert isinstance(after, Passage)
    is_item = (
        (after.kind == "item" or not case.numbering or case.text[-1] == "?")
        and not case.is_titled
        and case.text.isascii()
    )
    has_levels = bool(case.numbering and case.numbering[1])
    hangs = (
        case.passage.kind == "item" and after.lines[0].indent > case.line.indent + case.line.size
    )
    return not is_item and (case.is_titled or has_levels or not hangs)


def _is_set_off_and_leads_text(case: Candidate) -> bool:
    if case.passage.kind != "paragraph" or len(case.text) > _MAX_SHORT or not case.is_distinct:
        return False
    is_title = case.is_titled and (
        case.is_underlined or (case.text.isupper() and _is_centred(case))
    )
    if not case.leads_text and not (is_title and case.space_below > INDENT):
        return False
    if case.text[-1] == "." and not case.text.isupper():
        return False
    nearer = case.space_above > case.space_below + _EXTRA_SPACE
    return nearer or (
        case.is_titled and case.space_above > _EXTRA_SPACE and ":" not in case.text[:-1]
    )


def _is_capitalised_and_leads_text(case: Candidate) -> bool:
    after, text = case.after, case.text
    if case.passage.kind != "paragraph" or len(text) > _MAX_SHORT or not text[-1].isalpha():
        return False
    leads = case.leads_text and isinstance(after, Passage) and len(after.lines) > 1
    apart = case.space_above > max(INDENT, case.space_below - _EXTRA_SPACE)
    return leads and apart and case.is_titled and "," not in text and len(case.passage.lines) == 1


IS_HEADING: Rules[Candidate, bool] = Rules(
    (_has_no_words, False),
    (_has_a_bullet, False),
    (_is_a_caption, False),
    (_is_an_entry_of_the_contents, False),
    (_is_stated_by_a_tag_or_bookmark, True),
    (_is_a_sentence_or_part_of_one, False),
    (_is_an_address_or_a_date, False),
    (_is_the_name_of_an_author, False),
    (_is_a_choice_or_a_credit, False),
    (_goes_on_from_a_caption, False),
    (_is_one_of_several_lines_set_alike, False),
    (_is_among_the_boxes_of_a_diagram, False),
    (_is_a_row_of_fields, False),
    (_is_larger_than_the_text, True),
    (_is_too_small_or_long, False),
    (_heads_nothing, False),
    (_is_bold_and_stands_alone, True),
    (_is_code, False),
    (_is_numbered_and_set_off, True),
    (_is_numbered_and_leads_text, True),
    (_is_set_off_and_leads_text, True),
    (_is_capitalised_and_leads_text, True),
    otherwise=("looks like the text", False),
)


def candidates(units: list[Unit], habits: Habits) -> dict[int, Candidate]:
    """The passages that are short enough for a heading, by their place."""
    return {
        index: Candidate(units, index, unit, habits)
        for index, unit in enumerate(units)
        if isinstance(unit, Passage)
        and unit.kind != "equation"
        and len(unit.lines) <= 2 * _MAX_LINES
        and sum([len(line.text) for line in unit.lines])
        <= _MAX_LENGTH * (1 + unit.lines[-1].text.endswith("?"))
    }


def mark_headings(units: list[Unit], habits: Habits) -> list[Unit]:
    cases = candidates(units, habits)
    outcomes = {index: IS_HEADING.decide(case) for index, case in cases.items()}
    rules = {index: rule for index, (_, rule) in outcomes.items()}
    found = {index: cases[index] for index, (verdict, _) in outcomes.items() if verdict}
    for index in _byline(found):
        del found[index]
        rules[index] = "is in the byline"
    levels = heading_levels(
        [(case.passage, case.stated_level) for case in found.values()], habits.size
    )
    marked = list(units)
    for index, rule in rules.items():
        passage = cases[index].passage
        marked[index] = Passage(
            passage.kind, passage.lines, passage.start_rule, rule, 0, passage.text_indent
        )
    for index, level in zip(found, levels, strict=True):
        marked[index] = replace(
            cases[index].passage, kind="heading", heading_rule=rules[index], level=level
        )
    return marked


def _byline(found: dict[int, Candidate]) -> list[int]:
    """Authors, addresses and dates follow a title in large type, but head nothing."""
    page = next((case.line.column.page for case in found.values()), None)
    if page is None or page.number > 1:
        return []
    opening = [index for index, case in found.items() if case.line.column.page is page]
    title = max(opening, key=lambda index: look_of(found[index].passage))
    front = list(takewhile(found.__contains__, range(title + 1, max(found) + 1)))
    later = {
        look_of(case.passage)
        for index, case in found.items()
        if index != title and index not in front
    }
    return [
        index
        for index in front
        if not (case := found[index]).stated_level
        and not case.labelled
        and case.line.size < found[title].line.size
        and (index != front[-1] or not _opens_the_text(case))
        and (look_of(case.passage) not in later or "," in case.text or _is_centred(case))
    ]


def _opens_the_text(case: Candidate) -> bool:
    is_names = case.is_titled and ("," in case.text or case.line.shifted)
    return (
        len(case.passage.lines) == 1
        and not is_names
        and (case.leads_text or case.bold or isinstance(case.after, Grid))
    )


def _is_centred(case: Candidate) -> bool:
    line, column = case.line, case.line.column
    return (
        line.indent > 2 * line.size
        and abs(2 * line.centre - column.left - column.right) < 2 * line.size
    )
