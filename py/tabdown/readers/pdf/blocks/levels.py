"""Gives headings levels that hold through the document."""

import re
from collections import Counter
from typing import NamedTuple

from tabdown.model import BOLD, CODE, ITALIC
from tabdown.readers.pdf.elements.passages import Passage
from tabdown.readers.pdf.elements.wording import NUMBERING

_DEEPEST = 6  # that Markdown has
_ROMAN_NUMBER = re.compile(r"[IVX]{1,5}\. ")
_MAX_ACRONYM = 12  # characters


class Look(NamedTuple):
    """How a heading is set. Sorted, the more prominent looks come last."""

    size: float
    bold: bool
    capitals: bool
    upright: bool


def look_of(heading: Passage) -> Look:
    line = heading.lines[0]
    capitals = heading.text.isupper() and not line.style & CODE
    half_points = round(line.size * 2) / 2
    return Look(half_points, bool(line.style & BOLD), capitals, not line.style & ITALIC)


def heading_levels(headings: list[tuple[Passage, int]], body: float) -> list[int]:
    """Each heading comes with the level that the file states for it, or 0."""
    ranks = _ranks(headings, body)
    order = {rank: level for level, rank in enumerate(sorted(set(ranks)), 1)}
    uses = Counter(ranks)
    # A look used once, or one of too many, takes the level below the heading that it is under.
    levels = []
    open_levels: list[int] = []
    for rank in ranks:
        while open_levels and open_levels[-1] >= order[rank]:
            open_levels.pop()
        open_levels.append(order[rank])
        steady = len(order) <= _DEEPEST and uses[rank] > 1
        levels.append(order[rank] if steady else min(len(open_levels), _DEEPEST))
    return levels


def _ranks(headings: list[tuple[Passage, int]], body: float) -> list[tuple[int, int]]:
    """By what the file states or by the depth of the numbering, and then by look."""
    looks = _looks([heading for heading, _ in headings])
    stated = [level for _, level in headings]
    numbered = [_numbered_depth(heading.text) for heading, _ in headings]
    depths = stated if stated.count(0) < numbered.count(0) else numbered
    known: dict[Look, set[int]] = {look: set() for look in looks}
    for look, depth in zip(looks, depths, strict=True):
        known[look] |= {depth} - {0}
    # Of looks in one size, the first to appear heads the others. Small capitals count as text.
    prominent = sorted(known, key=lambda look: -max(look.size, round(body * 2) / 2))
    floor = 0
    usual = {}
    for place, look in enumerate(prominent):
        floor = min(known[look], default=floor)
        usual[look] = floor, place
    # Headings of one depth and size are peers, however else they differ.
    peers: dict[tuple[int, float], int] = {}
    return [
        (depth, peers.setdefault((depth, look.size), usual[look][1])) if depth else usual[look]
        for look, depth in zip(looks, depths, strict=True)
    ]


def _numbered_depth(text: str) -> int:
    if numbering := NUMBERING.match(text):
        return numbering[1].count(".") + 1
    return 1 if _ROMAN_NUMBER.match(text) else 0


def _looks(headings: list[Passage]) -> list[Look]:
    """One heading that happens to be an acronym does not make a level of capitals."""
    looks = list(map(look_of, headings))
    counts = Counter(looks)
    return [
        plain
        if counts[plain := look._replace(capitals=False)]
        and (counts[look] < 2 or len(heading.text) < _MAX_ACRONYM)
        else look
        for heading, look in zip(headings, looks, strict=True)
    ]
