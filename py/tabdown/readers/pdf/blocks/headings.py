"""Finds the headings, and gives them levels that hold through the document."""

import re
from collections import Counter
from itertools import pairwise, takewhile
from typing import NamedTuple

from tabdown.model import BOLD, CODE, ITALIC
from tabdown.readers.pdf.blocks.paragraphs import NUMBERING
from tabdown.readers.pdf.blocks.passages import Habits, Part, Passage
from tabdown.readers.pdf.layout.lines import LIST_LABEL
from tabdown.readers.pdf.tables.checks import CAPTION

_NOT_LETTERS = re.compile(r"[\W\d_]+")
_TRAILING_PAGE = re.compile(r"(?:\. ?){3,} ?\w+$")
_MAX_LINES = 3
_MAX_CHARACTERS = 180
_LARGER = 1.09
_DEEPEST = 6


class _Look(NamedTuple):
    """How a heading is set. Sorted, the more prominent looks come last."""

    size: float
    bold: bool
    capitals: bool
    upright: bool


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
        if level or _looks_like_heading(part, before, after, habits):
            headings.append(part)
    headings = _without_byline(headings, parts, stated)
    for heading in headings:
        heading.kind = "heading"
    _set_levels(headings, stated)


def _could_head(passage: Passage) -> bool:
    if len(passage.lines) > 2 * _MAX_LINES or passage.kind == "equation":
        return False
    text = passage.text
    label = LIST_LABEL.match(text)
    return (
        len(text) <= _MAX_CHARACTERS * (1 + text.endswith("?"))
        and sum(map(str.isalpha, text[:40])) > 1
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
    ratio = min(each.size for each in passage.lines) / habits.size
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
    if not _stands_apart(passage, before, after, habits):
        return False
    numbering = NUMBERING.match(text)
    if text.endswith((".", ":")) and not (bold and (numbering or len(text) < 30)):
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
    title = max((h for h in headings if h.lines[0].column.page is page), key=_look)
    candidates = set(headings)
    front = list(takewhile(lambda part: part in candidates, parts[parts.index(title) + 1 :]))
    later = {
        _look(heading) for heading in headings if heading not in front and heading is not title
    }
    byline = [
        passage
        for passage, following in pairwise([*front, None])
        if isinstance(passage, Passage)
        and passage not in stated
        and not NUMBERING.match(passage.text)
        and (following or passage.text[-4:].isdecimal() or len(passage.lines) > 1)
        and (_look(passage) not in later or "," in passage.text or _is_centred(passage))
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


def _look(heading: Passage) -> _Look:
    line = heading.lines[0]
    capitals = heading.text.isupper() and not line.style & CODE
    return _Look(
        round(line.size * 2) / 2, bool(line.style & BOLD), capitals, not line.style & ITALIC
    )


def _set_levels(headings: list[Passage], stated: dict[Passage, int]) -> None:
    """Rank by look; within one look, by what the file states or by the depth of the numbering."""
    looks = {heading: _look(heading) for heading in headings}
    # One heading that happens to be an acronym does not make a level of capitals.
    counts = Counter(looks.values())
    for heading, look in looks.items():
        plain = look._replace(capitals=False)
        if look.capitals and counts[plain] and (counts[look] < 2 or len(heading.text) < 12):
            looks[heading] = plain
    depths = {}
    for heading in headings:
        if numbering := NUMBERING.match(heading.text):
            depths[heading] = numbering[1].count(".") + 1
    if len(stated) > len(depths):
        depths = stated
    usual: dict[_Look, Counter[int]] = {look: Counter() for look in looks.values()}
    for heading, depth in depths.items():
        usual[looks[heading]][depth] += 1
    ranks = {}
    floor = 0
    anchors = {}
    for look in sorted(usual, reverse=True):
        floor = min(usual[look], default=floor)
        anchors[look] = floor
    for heading, look in looks.items():
        depth = depths.get(heading, anchors[look])
        ranks[heading] = (depth, tuple(-value for value in look))
    order = {rank: level for level, rank in enumerate(sorted(set(ranks.values())), 1)}
    # Levels never skip: a look that only the title page has must not push all others down.
    open_ranks: list[int] = []
    for heading in headings:
        rank = order[ranks[heading]]
        while open_ranks and open_ranks[-1] >= rank:
            open_ranks.pop()
        open_ranks.append(rank)
        heading.level = rank if len(order) <= _DEEPEST else min(len(open_ranks), _DEEPEST)
