"""Decides, line by line, whether a passage goes on or a new one starts."""

import re
from collections.abc import Sequence

from tabdown.model import BOLD, CODE
from tabdown.readers.pdf.blocks.passages import Habits, Kind, Part, Passage, indent
from tabdown.readers.pdf.layout.lines import IDEOGRAPH, LIST_LABEL, Line
from tabdown.readers.pdf.tables.checks import CAPTION

SENTENCE_END = re.compile(r"[.!?:。！？：؟][\"'”’»)）」\]]*\d{0,2}$")
NUMBERING = re.compile(r"(?:\d{1,2}|[A-Z](?=\.\d))((?:\.\d{1,2})*)\.? +(?=[^\W\d]|[\"“(])")
_CONTENTS_ENTRY = re.compile(r"(?:\. ?){4,} ?\w{1,4}$")
# In ems.
_SHIFT = 0.55  # an indent, rather than a hanging quote or a rounding
_EXTRA_SPACE = 0.17  # between paragraphs, rather than for a tall symbol
# Floats that a paragraph may be interrupted by: a figure, a table and their captions.
_MAX_INTERRUPTIONS = 4


def split_passages(flow: Sequence[Line | Part], habits: Habits) -> list[Part]:
    parts: list[Part] = []
    for index, item in enumerate(flow):
        if not isinstance(item, Line):
            parts.append(item)
            continue
        last = parts[-1] if parts else None
        following = flow[index + 1] if index + 1 < len(flow) else None
        below = following if isinstance(following, Line) else None
        if isinstance(last, Passage) and _continues(last, item, below, habits):
            last.lines.append(item)
        elif earlier := _interrupted(parts, item, habits):
            earlier.lines.append(item)
            # What interrupted the paragraph now follows it.
            parts.append(parts.pop(parts.index(earlier, -_MAX_INTERRUPTIONS - 1)))
        else:
            parts.append(_begin(item, habits))
    return parts


def _begin(line: Line, habits: Habits) -> Passage:
    kind: Kind = "paragraph"
    label = LIST_LABEL.match(line.text)
    between_dashes = label and label["dash"] and line.text.endswith(label["dash"])
    if (
        label
        and not between_dashes
        and not _is_code_label(line, habits)
        and (rest := line.after(label.end()))
    ):
        return Passage("item", [line], text_indent=indent(rest))
    if _is_code(line, habits):
        kind = "code"
    return Passage(kind, [line])


def _is_code_label(line: Line, habits: Habits) -> bool:
    return bool(line.spans[0].font.style & CODE) and _is_code(line, habits)


def _is_code(line: Line, habits: Habits) -> bool:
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


def _continues(passage: Passage, line: Line, below: Line | None, habits: Habits) -> bool:
    last = passage.lines[-1]
    stacked = last.column is line.column
    if passage.kind == "equation":
        return False
    if passage.kind == "code":
        return _continues_code(passage, line, habits)
    if (stated := _stated(last, line)) is not None:
        return stated
    if not _same_type(last, line, habits) or _CONTENTS_ENTRY.search(last.text[-24:]):
        return False
    if stacked and _spaced_apart(last, line, below, habits):
        return False
    if _starts_item(passage, line, habits):
        return False
    if (
        not stacked
        and (caption := CAPTION.match(line.text))
        and not line.text[caption.end() + 1 :][:1].islower()
    ):
        return False
    return _wraps(passage, line, below, habits)


def _continues_code(passage: Passage, line: Line, habits: Habits) -> bool:
    last = passage.lines[-1]
    near = last.column is not line.column or line.baseline - last.baseline < 4.2 * last.size
    if _is_code(line, habits):
        return near and abs(line.size - last.size) < 0.1 * last.size
    # A paragraph may start with a line of nothing but inline code.
    if (
        len(passage.lines) == 1
        and last.column is line.column
        and (
            not _spaced_apart(last, line, None, habits)
            and not _leaves_room(last, line)
            and not line.text[0].isupper()
            and line.left < last.left + 1
        )
    ):
        passage.kind = "paragraph"
        return True
    return False


def _stated(last: Line, line: Line) -> bool | None:
    """What the tags of a tagged file say, where they can be believed."""
    ours, theirs = last.spans[-1].tag, line.spans[0].tag
    if not ours or not theirs or last.column.page is not line.column.page:
        return None
    if ours.element == theirs.element:
        near = last.column is line.column and line.baseline - last.baseline < 1.6 * line.size
        return True if near and ours.role[0] == "H" else None
    # Some programs tag each line as a paragraph.
    return None if line.text[0].islower() and ours.role == theirs.role else False


def _same_type(last: Line, line: Line, habits: Habits) -> bool:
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
        return (bool(joint) and not SENTENCE_END.search(last.text[-6:])) or (
            last.column.right - last.right < last.size and not SENTENCE_END.search(last.text[-6:])
        )
    return True


def _spaced_apart(last: Line, line: Line, below: Line | None, habits: Habits) -> bool:
    size = max(last.size, line.size)
    step = line.baseline - last.baseline
    usual = habits.spacing(size)
    if size > 1.15 * habits.size:
        usual = max(usual, 1.3 * size)
    if step <= usual + _EXTRA_SPACE * size:
        return False
    # A passage may be set looser than its document, or be spread by a formula.
    unfinished = line.text[0].islower() and not SENTENCE_END.search(last.text[-6:])
    loose = unfinished and step < 2.3 * size and not line.style & CODE
    return not loose or _leaves_room(last, line)


def _starts_item(passage: Passage, line: Line, habits: Habits) -> bool:
    label = LIST_LABEL.match(line.text)
    if not label or label.end() == len(line.text) or _is_code_label(line, habits):
        return False
    last = passage.lines[-1]
    if label["bullet"]:
        return True
    if passage.kind == "item":
        # Text that happens to start like a label goes on below the item's own text.
        return abs(indent(line) - passage.text_indent) > 1 or _has_ended(last, line)
    return _has_ended(last, line) or indent(line) > indent(last) + _SHIFT * line.size


def _has_ended(last: Line, line: Line) -> bool:
    return bool(SENTENCE_END.search(last.text[-6:])) or _leaves_room(last, line)


def _leaves_room(last: Line, line: Line) -> bool:
    """Whether the first word of a line would have fitted on the line before."""
    room = last.column.right - last.right
    return room > 1.5 * last.size and room > line.first_word_width() + 1.2 * last.size


def _wraps(passage: Passage, line: Line, below: Line | None, habits: Habits) -> bool:
    """Whether the shapes of the lines are those of one paragraph."""
    last = passage.lines[-1]
    stacked = last.column is line.column
    shift = (indent(line) - indent(last)) / line.size
    ended = SENTENCE_END.search(last.text[-6:]) is not None
    goes_on = line.text[0].islower() and not ended
    roomy = _leaves_room(last, line)
    if _is_code(line, habits) and (roomy or (ended and abs(shift) > _SHIFT)):
        return False
    if passage.kind == "item":
        return _wraps_item(passage, line, goes_on, ended and roomy)
    if stacked and abs(last.left + last.right - line.left - line.right) < 2 and abs(shift) > _SHIFT:
        wide = last.right - last.left > 0.5 * (last.column.right - last.column.left)
        return goes_on or (not ended and (wide or line.size > 1.15 * habits.size))
    if goes_on:
        return not roomy or last.is_prose or (stacked and len(passage.lines) > 1)
    if roomy and not (stacked and _fills_narrower_measure(passage, line, below)):
        return False
    if shift > _SHIFT:
        hanging = len(passage.lines) == 1 and (
            not ended
            or (
                below is not None
                and abs(below.left - line.left) < 1
                and abs(indent(line) - habits.first_line_indent) > 1
            )
        )
        return hanging or (not stacked and not ended)
    if shift < -_SHIFT and len(passage.lines) > 1:
        return not stacked and not ended
    # Over a break, only a full last line or an indent to come tells that the sentence has a sequel.
    return (
        stacked or not ended or bool(habits.first_line_indent) or last.column.right - last.right < 1
    )


def _wraps_item(passage: Passage, line: Line, goes_on: bool, finished: bool) -> bool:
    offset = (indent(line) - passage.text_indent) / line.size
    last = passage.lines[-1]
    if abs(offset) < _SHIFT:
        return not finished
    flush = len(passage.lines) == 1 or abs(indent(line) - indent(last)) < 1
    if goes_on:
        return not _leaves_room(last, line) or last.is_prose
    return flush and not _has_ended(last, line)


def _fills_narrower_measure(passage: Passage, line: Line, below: Line | None) -> bool:
    """Whether the text is narrower than its column, as an abstract or text beside a picture is."""
    last = passage.lines[-1]
    around = [*passage.lines[-3:], line]
    if below and below.column is line.column:
        around.append(below)
    right = max(each.right for each in around)
    level = sum(right - each.right < 2.5 * last.size for each in around)
    ended = SENTENCE_END.search(last.text[-6:])
    slack = 0.1 if ended else 2.5
    return (
        last.is_prose
        and level >= 3
        and right - last.right < slack * last.size
        and any(each.text[0].islower() or not each.text.isascii() for each in around)
    )


def _interrupted(parts: list[Part], line: Line, habits: Habits) -> Passage | None:
    """The unfinished paragraph that a line resumes, after a table, figure or caption."""
    if not line.text[0].islower() or line.style & CODE or LIST_LABEL.match(line.text):
        return None
    for distance, part in enumerate(parts[: -_MAX_INTERRUPTIONS - 2 : -1]):
        if not isinstance(part, Passage):
            continue
        last = part.lines[-1]
        if CAPTION.match(part.lines[0].text) or last.size < 0.93 * line.size:
            continue
        alike = abs(last.size - line.size) < 0.1 and last.style == line.style
        unfinished = alike and last.is_prose and not _has_ended(last, line)
        return part if distance and unfinished and part.kind in ("paragraph", "item") else None
    return None
