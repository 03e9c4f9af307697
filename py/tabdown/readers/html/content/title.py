"""Finds the heading that is a page's title."""

import re

from tabdown.readers.html.content.boxes import Box

_RANKS = {"h1": 0.6, "h2": 0.0, "h3": -0.1}
_IN_MAIN = 0.3
# A heading that is all link is more often the site's name, or another page's title.
_LINKED = -0.2
# Any h1 reaches this; a lesser heading must repeat most of the page's <title>.
_ENOUGH = 0.4


def find_title(boxes: list[Box], page_title: str) -> Box | None:
    wanted = _words(page_title)

    def fitness(heading: Box) -> float:
        words = _words(heading.text)
        shared = len(words & wanted) / (len(words | wanted) or 1)
        in_main = any("<main>" in box.name or "<article>" in box.name for box in heading.lineage())
        is_first_rank = heading.tag == "h1"
        return (
            shared
            + _RANKS[heading.tag]
            + _IN_MAIN * (in_main and is_first_rank)
            + _LINKED * (heading.linked == heading.size)
        )

    best = max((box for box in boxes if box.tag in _RANKS and box.size), key=fitness, default=None)
    return best if best and (best.tag == "h1" or fitness(best) >= _ENOUGH) else None


def _words(text: str) -> set[str]:
    return set(re.findall(r"\w+", text.lower()))
