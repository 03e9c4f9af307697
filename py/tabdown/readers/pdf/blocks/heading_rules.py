"""Decides whether a short passage is a heading."""

import re
from itertools import pairwise

from tabdown.model import BOLD
from tabdown.readers.pdf.blocks.candidates import MAX_LINES, MIN_WORD, Candidate, is_centred
from tabdown.readers.pdf.elements.decisions import Rules
from tabdown.readers.pdf.elements.grid import Grid
from tabdown.readers.pdf.elements.measures import DISPLAY, INDENT, LARGER, SAME_SIZE, TAB
from tabdown.readers.pdf.elements.passages import Passage
from tabdown.readers.pdf.elements.wording import CAPTION, LIST_LABEL, ends_open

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
# In characters.
_MAX_SHORT = 70  # for a heading that little else marks as one
_MAX_NAME = 30  # a label or a name, which may end with a stop or a colon
_MAX_SCRAP = 25  # the label of a box in a diagram
# As multiples of the body's size.
_MIN_SIZE = 0.88  # capitals and bold may make up for the rest
_MAX_AUTHOR_SIZE = 1.5  # a title is larger
_MAX_SPACE_BELOW = 4  # for a heading that is neither bold nor large
_EXTRA_SPACE = 0.15  # beyond the spacing of lines, which rounding does not reach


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
    is_named = is_field or _FIRM.search(text) or _FULL_DATE.search(text) or len(text) <= MIN_WORD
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
        if isinstance(unit, Passage) and len(unit.lines) <= MAX_LINES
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
        or len(case.passage.lines) < MAX_LINES
        or case.text[-1] == "?"
    )


def _is_too_small_or_long(case: Candidate) -> bool:
    long = len(case.passage.lines) > MAX_LINES and not (case.bold and case.text.isupper())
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
    is_title = case.is_titled and (case.is_underlined or (case.text.isupper() and is_centred(case)))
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
