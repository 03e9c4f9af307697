"""Decides, line by line, whether a passage goes on or a new one starts."""

import re
from collections.abc import Sequence

from tabdown.model import CODE
from tabdown.readers.pdf.blocks.passages import (
    Aside,
    Habits,
    Kind,
    Part,
    Passage,
    ends_sentence,
    indent,
)
from tabdown.readers.pdf.blocks.wrapping import (
    SHIFT,
    has_ended,
    is_code_line,
    leaves_room,
    same_type,
    spaced_apart,
    wraps,
)
from tabdown.readers.pdf.layout.lines import LIST_LABEL, Line
from tabdown.readers.pdf.tables.checks import CAPTION
from tabdown.readers.pdf.tables.grid import is_figure

_CONTENTS_ENTRY = re.compile(r"(?:\. ?){4,} ?\w{1,4}$")
# Floats that a paragraph may be interrupted by: a figure, a table and their captions.
_MAX_INTERRUPTIONS = 4


def split_passages(flow: Sequence[Line | Part], habits: Habits) -> list[Part]:
    """A paragraph that a table or figure interrupts is joined up, and comes before it."""
    parts: list[Part] = []
    current: Passage | None = None
    for item, following in zip(flow, [*flow[1:], None], strict=False):
        if not isinstance(item, Line):
            parts.append(item)
            if not (isinstance(item, Aside) and current and _is_unfinished(current)):
                current = None
            continue
        below = following if isinstance(following, Line) else None
        if not (current and _continues(current, item, below, habits)):
            current = _interrupted(parts, item)
        if current:
            current.lines.append(item)
        else:
            current = _begin(item, habits)
            parts.append(current)
    _unlist_loners(parts)
    return parts


def _is_unfinished(passage: Passage) -> bool:
    return passage.lines[-1].is_prose and not ends_sentence(passage.lines[-1])


def _unlist_loners(parts: list[Part]) -> None:
    """A dash, a star or a letter starts an item only if another like it is near."""
    items = [
        (place, part, label)
        for place, part in enumerate(parts)
        if isinstance(part, Passage)
        and part.kind == "item"
        and (label := LIST_LABEL.match(part.lines[0].text))
    ]
    for index, (place, part, label) in enumerate(items):
        if label["bullet"] or label["number"]:
            continue
        near = items[max(index - 8, 0) : index] + items[index + 1 : index + 9]
        if not any(
            (
                abs(other_place - place) < 12
                and other["dash"] == label["dash"]
                and other[0][-1] == label[0][-1]
            )
            or (other_place == place - 1 and indent(part.lines[0]) > indent(parent.lines[0]) + 3)
            for other_place, parent, other in near
        ):
            part.kind = "paragraph"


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
    if is_code_line(line, habits):
        kind = "code"
    return Passage(kind, [line])


def _is_code_label(line: Line, habits: Habits) -> bool:
    return bool(line.spans[0].font.style & CODE) and is_code_line(line, habits)


def _continues(passage: Passage, line: Line, below: Line | None, habits: Habits) -> bool:
    last = passage.lines[-1]
    stacked = last.column is line.column
    if passage.kind == "equation":
        return False
    if passage.kind == "code":
        return _continues_code(passage, line, habits)
    if line.spans[0].tag and (stated := _stated(last, line)) is not None:
        return stated
    if _is_figures(last) and _is_figures(line) and passage.kind == "paragraph":
        return stacked  # the scale of a chart
    if not stacked and len(passage.lines) == 1 and not last.is_prose and not line.text[0].islower():
        return False
    if (stacked and spaced_apart(last, line, below, habits)) or not same_type(last, line, habits):
        return False
    if last.text[-24:].count(".") > 3 and _CONTENTS_ENTRY.search(last.text[-24:]):
        return False
    if _starts_item(passage, line, habits):
        return False
    if (
        not stacked
        and (caption := CAPTION.match(line.text))
        and not line.text[caption.end() + 1 :][:1].islower()
    ):
        return False
    return wraps(passage, line, below, habits)


def _is_figures(line: Line) -> bool:
    return line.text[-1].isdigit() and not line.is_prose and is_figure(line.text)


def _continues_code(passage: Passage, line: Line, habits: Habits) -> bool:
    last = passage.lines[-1]
    near = last.column is not line.column or line.baseline - last.baseline < 4.2 * last.size
    if is_code_line(line, habits):
        return near and abs(line.size - last.size) < 0.1 * last.size
    # A paragraph may start with a line of nothing but inline code.
    if (
        len(passage.lines) == 1
        and last.column is line.column
        and (
            not spaced_apart(last, line, None, habits)
            and not leaves_room(last, line)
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


def _starts_item(passage: Passage, line: Line, habits: Habits) -> bool:
    label = LIST_LABEL.match(line.text)
    if not label or label.end() == len(line.text) or _is_code_label(line, habits):
        return False
    last = passage.lines[-1]
    if label["bullet"]:
        return True
    if passage.kind == "item":
        # Text that happens to start like a label goes on below the item's own text.
        return abs(indent(line) - passage.text_indent) > 1 or has_ended(last, line)
    return has_ended(last, line) or indent(line) > indent(last) + SHIFT * line.size


def _interrupted(parts: list[Part], line: Line) -> Passage | None:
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
        unfinished = alike and last.is_prose and not has_ended(last, line)
        return part if distance and unfinished and part.kind in ("paragraph", "item") else None
    return None
