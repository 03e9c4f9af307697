"""Gives headings levels that hold through the document."""

from collections import Counter
from typing import NamedTuple

from tabdown.model import BOLD, CODE, ITALIC
from tabdown.readers.pdf.blocks.passages import Passage
from tabdown.readers.pdf.blocks.wrapping import NUMBERING

_DEEPEST = 6


class Look(NamedTuple):
    """How a heading is set. Sorted, the more prominent looks come last."""

    size: float
    bold: bool
    capitals: bool
    upright: bool


def look_of(heading: Passage) -> Look:
    line = heading.lines[0]
    capitals = heading.text.isupper() and not line.style & CODE
    return Look(
        round(line.size * 2) / 2, bool(line.style & BOLD), capitals, not line.style & ITALIC
    )


def set_levels(headings: list[Passage], stated: dict[Passage, int]) -> None:
    """Rank by look; within one look, by what the file states or by the depth of the numbering."""
    looks = {heading: look_of(heading) for heading in headings}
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
    usual: dict[Look, Counter[int]] = {look: Counter() for look in looks.values()}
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
    uses = Counter(ranks.values())
    # A look used once, or one of too many, takes the level below the heading that it is under.
    open_ranks: list[int] = []
    for heading in headings:
        rank = order[ranks[heading]]
        while open_ranks and open_ranks[-1] >= rank:
            open_ranks.pop()
        open_ranks.append(rank)
        steady = len(order) <= _DEEPEST and uses[ranks[heading]] > 1
        heading.level = rank if steady else min(len(open_ranks), _DEEPEST)
