"""The cues that say whether one line is the wrapped rest of the line before."""

import re

from tabdown.model import BOLD, CODE
from tabdown.readers.pdf.blocks.passages import (
    Habits,
    Passage,
    ends_sentence,
    indent,
)
from tabdown.readers.pdf.layout.lines import IDEOGRAPH, Line

NUMBERING = re.compile(r"(?:\d{1,2}|[A-Z](?=\.\d))((?:\.\d{1,2})*)\.? +(?=[^\W\d]|[\"“(])")
# In ems.
SHIFT = 0.55  # an indent, rather than a hanging quote or a rounding
_EXTRA_SPACE = 0.17  # between paragraphs, rather than for a tall symbol


def is_code_line(line: Line, habits: Habits) -> bool:
    if habits.typewritten or line.size > 1.15 * habits.size:
        return False
    if line.style & CODE:
        return all(span.font.style & CODE or not span.text.isascii() for span in line.spans)
    # A fixed-pitch font has no ideographs, so another stands in for them.
    return (
        bool(line.spans[0].font.style & CODE)
        and not line.text.isascii()
        and all(
            span.font.style & CODE or (IDEOGRAPH.match(span.text) and "#" in line.text)
            for span in line.spans
        )
    )


def same_type(last: Line, line: Line, habits: Habits) -> bool:
    if last.size == line.size and last.style == line.style:
        return True
    if abs(last.size - line.size) > 0.04 * line.size:
        # Inline code and formulae have sizes of their own, and may fill a line.
        sizes = {span.size for span in last.spans} & {span.size for span in line.spans}
        inline = (last.style ^ line.style) & CODE and max(last.size, line.size) < 1.1 * habits.size
        if not inline and not (
            sizes and min(last.size, line.size) > 0.8 * max(last.size, line.size)
        ):
            return False
    if last.style & BOLD and not line.style & BOLD and NUMBERING.match(last.text):
        return False
    if (last.style ^ line.style) & BOLD and not line.text[0].islower():
        # Emphasis may run over a line end, but a heading ends with its line.
        joint = last.spans[-1].font.style & line.spans[0].font.style & BOLD
        return (bool(joint) and not ends_sentence(last)) or (
            last.column.right - last.right < last.size and not ends_sentence(last)
        )
    return True


def spaced_apart(last: Line, line: Line, below: Line | None, habits: Habits) -> bool:
    size = max(last.size, line.size)
    step = line.baseline - last.baseline
    usual = habits.spacing(size)
    if size > 1.15 * habits.size:
        usual = max(usual, 1.3 * size)
    if step <= usual + _EXTRA_SPACE * size:
        return False
    # A passage may be set looser than its document, or be spread by a formula.
    start = line.text[0]
    unfinished = start.isalpha() and not start.isupper() and not ends_sentence(last)
    loose = unfinished and step < 2.3 * size and not line.style & CODE
    return not loose or leaves_room(last, line)


def has_ended(last: Line, line: Line) -> bool:
    return ends_sentence(last) or leaves_room(last, line)


def leaves_room(last: Line, line: Line) -> bool:
    """Whether the first word of a line would have fitted on the line before."""
    room = last.column.right - last.right
    return room > 1.5 * last.size and room > line.first_word_width() + 1.2 * last.size


def wraps(passage: Passage, line: Line, below: Line | None, habits: Habits) -> bool:
    """Whether the shapes of the lines are those of one paragraph."""
    last = passage.lines[-1]
    stacked = last.column is line.column
    shift = (indent(line) - indent(last)) / line.size
    ended = ends_sentence(last)
    goes_on = line.text[0].islower() and not ended
    roomy = leaves_room(last, line)
    in_item = passage.kind == "item" and abs(indent(line) - passage.text_indent) < 1
    if is_code_line(line, habits):
        if in_item and stacked:
            return True
        if roomy or (ended and abs(shift) > SHIFT):
            return False
    if passage.kind == "item":
        return _wraps_item(passage, line, goes_on, ended and roomy)
    if stacked and abs(last.left + last.right - line.left - line.right) < 2 and abs(shift) > SHIFT:
        wide = last.right - last.left > 0.5 * (last.column.right - last.column.left)
        return goes_on or (not ended and (wide or line.size > 1.15 * habits.size))
    if goes_on:
        return not roomy or last.is_prose or (stacked and len(passage.lines) > 1)
    if roomy and not (stacked and _fills_narrower_measure(passage, line, below)):
        return False
    if shift > SHIFT:
        hanging = len(passage.lines) == 1 and (
            not ended
            or (
                below is not None
                and abs(below.left - line.left) < 1
                and abs(indent(line) - habits.first_line_indent) > 1
            )
        )
        return hanging or (not stacked and not ended)
    if shift < -SHIFT and len(passage.lines) > 1:
        return not stacked and not ended
    # Over a break, only a full last line or an indent to come tells that the sentence has a sequel.
    return (
        stacked
        or not ended
        or bool(habits.first_line_indent)
        or (
            all(last.column.right - each.right < 1 for each in passage.lines[-2:])
            and len(passage.lines) > 1
        )
    )


def _wraps_item(passage: Passage, line: Line, goes_on: bool, finished: bool) -> bool:
    offset = (indent(line) - passage.text_indent) / line.size
    last = passage.lines[-1]
    if abs(offset) < SHIFT:
        return not finished
    flush = len(passage.lines) == 1 or abs(indent(line) - indent(last)) < 1
    if goes_on:
        return not leaves_room(last, line) or last.is_prose
    return flush and not has_ended(last, line)


def _fills_narrower_measure(passage: Passage, line: Line, below: Line | None) -> bool:
    """Whether the text is narrower than its column, as an abstract or text beside a picture is."""
    last = passage.lines[-1]
    around = [*passage.lines[-3:], line]
    if below and below.column is line.column:
        around.append(below)
    right = max(each.right for each in around)
    level = sum(right - each.right < 2.5 * last.size for each in around)
    ended = ends_sentence(last)
    slack = 0.1 if ended else 2.5
    return (
        last.is_prose
        and level >= 3
        and right - last.right < slack * last.size
        and any(each.text[0].islower() or not each.text.isascii() for each in around)
    )
