"""Tells a word broken at a line end from a compound, by how the document spells it elsewhere."""

import re
from functools import cached_property

from tabdown.readers.pdf.layout.lines import Line

HYPHENS = ("-", "\u2010")
_PUNCTUATION = ".,;:!?()[]{}\"'“”‘’«»*"
_HEAD = re.compile(r"[^\W\d_]+$")
_TAIL = re.compile(r"[^\W\d_]+")
# After these a hyphen stands for a word left out, as in "pre- and post-war".
_CONJUNCTIONS = frozenset(("and", "or", "und", "oder", "bzw", "och", "og"))
_COMPOUND_HEADS = frozenset(("self", "well", "non", "half", "cross", "quasi", "ill"))
_COMPOUND_TAILS = frozenset(
    ("based", "related", "specific", "like", "known", "term", "level", "free", "wide", "only")
)


class Spelling:
    def __init__(self, lines: list[Line]) -> None:
        self._lines = lines

    @cached_property
    def _words(self) -> set[str]:
        """The document's words, without the halves of those that are broken."""
        text = "\n".join([line.text for line in self._lines]).lower().replace("\u2010", "-")
        return {word.strip(_PUNCTUATION) for word in set(text.replace("-\n", "\0").split())}

    @cached_property
    def _breaks_words(self) -> bool:
        """Whether the typesetter hyphenates: some broken word stands whole elsewhere."""
        return any(word.replace("\0", "") in self._words for word in self._words if "\0" in word)

    @cached_property
    def _marks_breaks(self) -> bool:
        """Whether the typesetter breaks words with a hyphen of its own, which no keyboard has."""
        return sum(line.text[-1] == "\u2010" for line in self._lines) > 2

    def joint(self, before: str, after: str) -> str:
        """What stands for the hyphen that ends one line and the line break after it."""
        first = before[:-1].rpartition(" ")[2].lstrip(_PUNCTUATION)[-60:]
        second = after.partition(" ")[0].rstrip(_PUNCTUATION)
        head, tail = _HEAD.search(first), _TAIL.match(second)
        if not first:
            return "- "
        if (
            not head
            or not tail
            or (before[-1] == "-" and self._marks_breaks and second not in _CONJUNCTIONS)
        ):
            return "-"
        start, end = head[0].lower(), tail[0].lower()
        words = self._words
        if f"{first}-{second}".lower() in words or f"{start}-{end}" in words:
            return "-"
        if start + end in words:
            return ""
        if second in _CONJUNCTIONS:
            return "- "
        if tail[0].istitle() or tail[0].isupper() != head[0].isupper() or len(start) == 1:
            return "-"
        if before.endswith("\u2010"):
            return ""
        both_words = min(len(start), len(end)) > 3 and start in words and end in words
        chained = "-" in first and start in words
        listed = (start in _COMPOUND_HEADS and len(end) > 3) or (
            end in _COMPOUND_TAILS and len(start) > 3
        )
        unbroken = start in words and len(start) > 2 and not self._breaks_words
        return "-" if both_words or unbroken or chained or listed else ""
