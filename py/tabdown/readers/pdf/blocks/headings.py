"""Finds the headings: those that the file states, and those that look the part."""

import re
from itertools import pairwise, takewhile

from tabdown.model import BOLD, CODE, ITALIC
from tabdown.readers.pdf.blocks.levels import look_of, set_levels
from tabdown.readers.pdf.blocks.passages import Habits, Part, Passage
from tabdown.readers.pdf.blocks.wrapping import NUMBERING
from tabdown.readers.pdf.layout.lines import LIST_LABEL, by_size
from tabdown.readers.pdf.tables.checks import CAPTION

_NOT_LETTERS = re.compile(r"[\W\d_]+")
_TWO_LETTERS = re.compile(r"(?:[\W\d_]*+[^\W\d_]){2}")
_TRAILING_PAGE = re.compile(r"(?:\. ?){3,} ?\w+$")
_MAX_LINES = 3
_MAX_CHARACTERS = 180
_LARGER = 1.09


def mark_headings(parts: list[Part], habits: Habits) -> None:
    headings = []
    stated: dict[Passage, int] = {}
    for index, part in enumerate(parts):
        if not isinstance(part, Passage) or not _could_head(part):
            continue
        before = parts[index - 1] if index else None
        after = parts[index + 1] if index + 1 < len(parts) else None
        if level := _stated_level(part, habits):
            stated[part] = level
        if level or (
            _looks_like_heading(part, before, after, habits)
            and _heads_text(part, parts[index + 1 : index + 3], habits)
        ):
            headings.append(part)
    headings = _without_byline(headings, parts, stated)
    for heading in headings:
        heading.kind = "heading"
    set_levels(headings, stated)


def _heads_text(passage: Passage, following: list[Part], habits: Habits) -> bool:
    """The boxes of a diagram have bold words too, but only more such scraps follow those."""
    line = passage.lines[0]
    scraps = [
        part
        for part in following
        if isinstance(part, Passage)
        and len(part.text) < 25
        and part.lines[0].style == line.style
        and abs(part.lines[0].size - line.size) < 0.1 * line.size
    ]
    return len(scraps) < 2 or line.size > 1.3 * habits.size


def _could_head(passage: Passage) -> bool:
    if len(passage.lines) > 2 * _MAX_LINES or passage.kind == "equation":
        return False
    text = passage.text
    if len(text) > _MAX_CHARACTERS * (1 + text.endswith("?")):
        return False
    label = LIST_LABEL.match(text)
    return (
        _TWO_LETTERS.match(text, 0, 40) is not None
        and not (label and (label["bullet"] or label["dash"]))
        and not CAPTION.match(text)
        and not _TRAILING_PAGE.search(text[-24:])
    )


def _stated_level(passage: Passage, habits: Habits) -> int:
    """The level from the file's tags or bookmarks."""
    line = passage.lines[0]
    tag = line.main.tag
    if tag and tag.role[0] == "H" and tag.role[1:].isdecimal() and not passage.text.endswith("."):
        return int(tag.role[1:])
    if not line.column.page.bookmarks or (passage.kind == "code" and not line.style & BOLD):
        return 0
    if line.size < 0.95 * habits.size and not line.style & BOLD:
        return 0
    key = _letters(passage.text)
    return next((level for level, title in line.column.page.bookmarks if _letters(title) == key), 0)


def _letters(text: str) -> str:
    return _NOT_LETTERS.sub("", text).casefold()


def _looks_like_heading(
    passage: Passage, before: Part | None, after: Part | None, habits: Habits
) -> bool:
    line, text = passage.lines[0], passage.text
    ratio = min(map(by_size, passage.lines)) / habits.size
    style = BOLD | ITALIC | CODE
    for each in passage.lines:
        style &= each.style
    bold = style & BOLD and not habits.bold
    if line.main.font.math:
        return False
    if ratio >= _LARGER and (bold or line.size not in habits.text_sizes):
        sentence = text.endswith((".", ",", ";")) and len(text) > 40
        return not sentence and (
            bool(bold) or ratio > 1.3 or len(passage.lines) < 3 or text.endswith("?")
        )
    if ratio < 0.88 or len(passage.lines) > _MAX_LINES or text.endswith((",", ";", "。")):
        return False
    numbering = NUMBERING.match(text)
    if text.endswith((".", ":")) and not (bold and (numbering or len(text) < 30)):
        return False
    if not _stands_apart(passage, before, after, habits):
        return False
    if bold:
        return passage.kind != "code" or (isinstance(after, Passage) and after.kind != "code")
    if passage.kind != "paragraph" and not (numbering and text.isupper()):
        return False
    distinct = (
        style & ITALIC
        or text.isupper()
        or (line.main.font.name != habits.font and not style & CODE and len(line.spans) < 3)
        or _is_coloured(passage, after)
    )
    if numbering:
        return bool(distinct or (numbering[1] and len(text) < 60 and _leads_prose(after)))
    return (
        bool(distinct)
        and len(text) < 70
        and _leads_prose(after)
        and not text[0].islower()
        and (_space_above(passage, before) > _space_below(passage, after) + 0.15 * habits.size)
    )


def _without_byline(
    headings: list[Passage], parts: list[Part], stated: dict[Passage, int]
) -> list[Passage]:
    """Authors, addresses and dates follow a title in large type, but head nothing."""
    if not headings:
        return headings
    page = headings[0].lines[0].column.page
    title = max((h for h in headings if h.lines[0].column.page is page), key=look_of)
    candidates = set(headings)
    front = list(takewhile(lambda part: part in candidates, parts[parts.index(title) + 1 :]))
    later = {
        look_of(heading) for heading in headings if heading not in front and heading is not title
    }
    byline = [
        passage
        for passage, following in pairwise([*front, None])
        if isinstance(passage, Passage)
        and passage not in stated
        and not NUMBERING.match(passage.text)
        and (following or passage.text[-4:].isdecimal() or len(passage.lines) > 1)
        and (look_of(passage) not in later or "," in passage.text or _is_centred(passage))
    ]
    return [heading for heading in headings if heading not in byline]


def _is_centred(passage: Passage) -> bool:
    line = passage.lines[0]
    return (
        line.left - line.column.left > 2 * line.size
        and abs(line.left + line.right - line.column.left - line.column.right) < 2 * line.size
    )


def _is_coloured(passage: Passage, after: Part | None) -> bool:
    main = passage.lines[0].main
    return (
        isinstance(after, Passage) and not main.link and main.colour != after.lines[0].main.colour
    )


def _leads_prose(after: Part | None) -> bool:
    return isinstance(after, Passage) and after.lines[0].is_prose


def _space_above(passage: Passage, before: Part | None) -> float:
    line = passage.lines[0]
    if isinstance(before, Passage) and before.lines[-1].column is line.column:
        return line.top - before.lines[-1].bottom
    return 2 * line.size


def _space_below(passage: Passage, after: Part | None) -> float:
    return _space_above(after, passage) if isinstance(after, Passage) else 0


def _stands_apart(
    passage: Passage, before: Part | None, after: Part | None, habits: Habits
) -> bool:
    """A heading at body size has room above it, and something below it to head."""
    if after is None or any(
        b.left - a.right > 3 * habits.size
        for line in passage.lines
        for a, b in zip(line.spans[1:], line.spans[2:], strict=False)
    ):
        return False
    usual = habits.spacing(habits.size) - habits.size
    return _space_above(passage, before) > usual + 0.15 * habits.size
