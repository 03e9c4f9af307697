"""Writes a line of inline content: nests its spans and links, then escapes its text."""

import re
from functools import reduce
from itertools import groupby
from operator import and_

from tabdown.model import PLAIN, Inline, Style, Text
from tabdown.writer.emphasis import (
    DELIMITERS,
    Edge,
    Span,
    Token,
    free_punctuation,
    longest_span,
    settle_delimiters,
)
from tabdown.writer.escaping import LINK_START, MARKUP, STAND_IN, Setting, escape
from tabdown.writer.pieces import ANY_STYLE, BREAK, NoteNumbering, Piece, tidy_lines, to_pieces
from tabdown.writer.sanitize import SCHEME, clean_text

BRACKET = re.compile(r"([\[\]])")


def write_inlines(
    inlines: list[Inline], setting: Setting, image_links: bool, number: NoteNumbering
) -> str:
    if len(inlines) == 1:  # Most paragraphs and nearly all cells are one plain run.
        only = inlines[0]
        if isinstance(only, Text) and only.style == PLAIN and not only.link:
            return escape(tidy_lines(clean_text(only.text).strip(), setting), setting)
    pieces = free_punctuation(to_pieces(inlines, setting, image_links, number))
    tokens: list[Token] = []
    _Nester(_group_links(pieces), tokens).write_all(PLAIN)
    settle_delimiters(tokens)
    return _join(tokens, setting)


def _group_links(pieces: list[Piece]) -> list[list[Piece]]:
    """A link is one unit, so that no span starts inside it and ends outside."""
    units: list[list[Piece]] = []
    for link, run in groupby(pieces, lambda piece: piece.link):
        members = list(run)
        units += [members] if link else ([piece] for piece in members)
    return units


class _Nester:
    """Turns a flat row of styled units into properly nested tokens."""

    def __init__(self, units: list[list[Piece]], tokens: list[Token], in_link: bool = False):
        self.units = units
        self.styles = [reduce(and_, [piece.style for piece in unit]) for unit in units]
        self.tokens = tokens
        self.in_link = in_link

    def write_all(self, taken: Style) -> None:
        self._write(0, len(self.units), taken)

    def _write(self, start: int, end: int, taken: Style) -> None:
        while start < end:
            self._write_gap(self.units[start][0])
            if self.styles[start] == ANY_STYLE or not self.styles[start] & ~taken:
                self._write_unit(self.units[start], taken)
                start += 1
                continue
            style, stop = longest_span(self.styles, start, end, taken)
            span = Span(style, tagged=style not in DELIMITERS)
            self.tokens.append(Edge(span, True))
            self._write(start, stop, taken | style)
            self.tokens.append(Edge(span, False))
            start = stop

    def _write_gap(self, piece: Piece) -> None:
        """Write the gap before a piece once, outside every span that opens on it."""
        if piece.gap:
            self.tokens.append(_markup("<br>") if piece.gap == BREAK else Piece(piece.gap))
            piece.gap = ""

    def _write_unit(self, unit: list[Piece], taken: Style) -> None:
        first = unit[0]
        if self.in_link and not first.stand_in:
            self.tokens += (
                _markup("\\" + part) if part in "[]" else Piece(part)
                for part in BRACKET.split(first.text)
                if part
            )
        elif self.in_link or not first.link:
            self.tokens.append(first)
        elif len(unit) == 1 and first.text == first.link and SCHEME.match(first.link):
            self.tokens.append(_markup(f"<{first.link}>"))
        else:
            self.tokens.append(Piece("[", stand_in=LINK_START))
            _Nester([[piece] for piece in unit], self.tokens, in_link=True).write_all(taken)
            self.tokens.append(_markup(f"]({first.link})"))


def _markup(text: str) -> Piece:
    return Piece(text, stand_in=MARKUP)


def _join(tokens: list[Token], setting: Setting) -> str:
    skeleton, markup = [], []
    for token in tokens:
        stand_in = MARKUP if isinstance(token, Edge) else token.stand_in
        skeleton.append(stand_in or token.text)
        if stand_in:
            markup.append(token.text)
    remaining = iter(markup)
    escaped = escape("".join(skeleton), setting, "".join(markup))
    return STAND_IN.sub(lambda _: next(remaining), escaped)
