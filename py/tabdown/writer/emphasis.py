"""Chooses delimiters for styled spans that every Markdown parser reads the same way.

Whether "*" opens or closes depends on the characters beside it, and parsers disagree on symbols
such as "€". Where a delimiter is not certain to work, its span is written with an HTML tag.
"""

import string
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise, takewhile
from typing import ClassVar, TypeAlias

from tabdown.model import BOLD, ITALIC, STRIKE, SUBSCRIPT, SUPERSCRIPT, Style
from tabdown.writer.escaping import MARKUP
from tabdown.writer.pieces import ANY_STYLE, Piece

TAGS = {BOLD: "strong", ITALIC: "em", STRIKE: "del", SUPERSCRIPT: "sup", SUBSCRIPT: "sub"}
DELIMITERS = {BOLD: "**", ITALIC: "*", STRIKE: "~~"}
DELIMITED = BOLD | ITALIC | STRIKE


@dataclass(slots=True, eq=False)
class Edge:
    text: str
    opens: bool
    span: "Span"
    stand_in: ClassVar[str] = MARKUP


class Span:
    __slots__ = ("closer", "opener", "style", "tagged")

    def __init__(self, style: Style) -> None:
        self.style = style
        self.tagged = False
        delimiter = DELIMITERS.get(style, "")
        self.opener, self.closer = Edge(delimiter, True, self), Edge(delimiter, False, self)
        if not delimiter:
            self.use_tags()

    def use_tags(self) -> None:
        self.tagged = True
        self.opener.text, self.closer.text = f"<{TAGS[self.style]}>", f"</{TAGS[self.style]}>"


Token: TypeAlias = Piece | Edge


def free_punctuation(pieces: list[Piece]) -> list[Piece]:
    """Move punctuation out of a span that touches a word: "**Note**:see", not "**Note:**see"."""
    freed = pieces[:1]
    for left, right in pairwise(pieces):
        if not (right.gap or left.stand_in or right.stand_in or left.link or right.link):
            shared = left.style & right.style | ~DELIMITED
            if left.style & ~shared and not is_boundary(right.text[0]):
                marks = _leading_punctuation(left.text[::-1])[::-1]
                if (rest := left.text.removesuffix(marks)) and marks and not rest[-1].isspace():
                    left.text = rest
                    freed.append(Piece(marks, left.style & shared))
            if right.style & ~shared and not is_boundary(freed[-1].text[-1]):
                marks = _leading_punctuation(right.text)
                if (rest := right.text.removeprefix(marks)) and marks and not rest[0].isspace():
                    right.text = rest
                    freed.append(Piece(marks, right.style & shared))
        freed.append(right)
    return freed


def longest_span(styles: list[Style], start: int, end: int, taken: Style) -> tuple[Style, int]:
    """Of the styles that begin at `start`, the one that lasts longest, and where it ends."""
    best = (0, start)
    for style in TAGS:
        if styles[start] & style & ~taken:
            stop = start + 1
            for index in range(start + 1, end):
                if not styles[index] & style:
                    break
                if styles[index] != ANY_STYLE:
                    stop = index + 1
            if stop > best[1]:
                best = (style, stop)
    return best


def settle_delimiters(tokens: list[Token]) -> None:
    """Tag the spans whose delimiters could be misread. A new tag can unsettle its neighbours."""
    while unsure := list(_unsure_spans(tokens)):
        for span in unsure:
            span.use_tags()


def _unsure_spans(tokens: list[Token]) -> Iterator[Span]:
    opened_together: set[Span] = set()
    for before, edges, after in _delimiter_runs(tokens):
        opens = edges[0].opens
        outer, inner = (before, after) if opens else (after, before)
        if outer == " " and len(edges) == 1 and not opened_together:
            continue  # the usual case, which nothing below doubts
        mixed = len({edge.text[0] for edge in edges}) > 1
        # After "***", an opener that could also close would be paired with it.
        could_close = opens and opened_together and not before.isspace()
        if (
            edges[-1].opens != opens
            or could_close
            or ((mixed or _maybe_punctuation(inner)) and not is_boundary(outer))
        ):
            yield edges[-1].span
        spans = {edge.span for edge in edges}
        opened_together -= spans
        if opens and len(edges) > 1:
            opened_together |= spans


def _delimiter_runs(tokens: list[Token]) -> Iterator[tuple[str, list[Edge], str]]:
    """Delimiters that touch, with the character on each side."""
    before = " "
    edges: list[Edge] = []
    for token in tokens:
        if isinstance(token, Edge) and not token.span.tagged:
            edges.append(token)
            continue
        if edges:
            yield before, edges, token.text[0]
            edges = []
        before = token.text[-1]
    if edges:
        yield before, edges, " "


def is_boundary(character: str) -> bool:
    """Space or punctuation to every parser."""
    return (
        character.isspace()
        or (character in string.punctuation and character != "~")
        or unicodedata.category(character)[0] == "P"
    )


def _maybe_punctuation(character: str) -> bool:
    return unicodedata.category(character)[0] in "PS"


def _leading_punctuation(text: str) -> str:
    return "".join(takewhile(lambda c: is_boundary(c) and not c.isspace(), text))
