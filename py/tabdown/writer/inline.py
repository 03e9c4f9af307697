"""Writes a line of inline content: nests its spans and links, then escapes its text."""

import re

from tabdown.model import PLAIN, Inline, Style, Text
from tabdown.writer.emphasis import (
    DELIMITERS,
    Span,
    Token,
    free_punctuation,
    is_boundary,
    longest_span,
    settle_delimiters,
)
from tabdown.writer.escaping import LINK_START, MARKUP, STAND_IN, Setting, escape
from tabdown.writer.pieces import ANY_STYLE, BREAK, Piece, tidy_lines, to_pieces
from tabdown.writer.references import References
from tabdown.writer.sanitize import SCHEME, clean_text

BRACKET = re.compile(r"([\[\]])")
_LINK_OPENER = Piece("[", stand_in=LINK_START)
_DELIMITERS = {style: Piece(text, stand_in=MARKUP) for style, text in DELIMITERS.items()}


def write_inlines(inlines: list[Inline], setting: Setting, references: References) -> str:
    if len(inlines) == 1:  # Most paragraphs and nearly all cells are one plain run.
        only = inlines[0]
        if isinstance(only, Text) and only.style == PLAIN and not only.link:
            return escape(tidy_lines(clean_text(only.text).strip(), setting), setting)
    pieces = to_pieces(inlines, setting, references)
    return _join(_side_by_side(pieces) or _nested(pieces), setting)


def _nested(pieces: list[Piece]) -> list[Token]:
    tokens: list[Token] = []
    _Nester(free_punctuation(pieces), tokens).write_all(PLAIN)
    settle_delimiters(tokens)
    return tokens


def _side_by_side(pieces: list[Piece]) -> list[Token] | None:
    """What `_nested` gives, in a quarter of the time, if each span and link stands by itself."""
    tokens: list[Token] = []
    last = None
    for piece in pieces:
        if last and not _stand_apart(last, piece):
            return None
        if piece.gap:
            tokens.append(_gap_before(piece))
        own = _whole_link(piece) if piece.link else [piece]
        if piece.style in (PLAIN, ANY_STYLE):
            tokens += own
        elif delimiter := _DELIMITERS.get(piece.style):
            tokens += delimiter, *own, delimiter
        else:
            return None
        last = piece
    return tokens


def _stand_apart(left: Piece, right: Piece) -> bool:
    if left.style & right.style or (left.link and left.link == right.link):
        return False
    if right.gap or (left.style in (PLAIN, ANY_STYLE) and right.style in (PLAIN, ANY_STYLE)):
        return True
    plain, touching = (right, right.text[0]) if left.style else (left, left.text[-1])
    return not (plain.style or plain.link) and is_boundary(touching)


class _Nester:
    """Turns a flat row of styled units into properly nested tokens."""

    def __init__(self, pieces: list[Piece], tokens: list[Token], in_link: bool = False):
        # A link is one unit, so that no span starts inside it and ends outside.
        self.units: list[list[Piece]] = []
        self.styles: list[Style] = []
        link = None
        for piece in pieces:
            if link and piece.link == link and not in_link:
                self.units[-1].append(piece)
                self.styles[-1] &= piece.style
            else:
                self.units.append([piece])
                self.styles.append(piece.style)
            link = piece.link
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
            span = Span(style)
            self.tokens.append(span.opener)
            self._write(start, stop, taken | style)
            self.tokens.append(span.closer)
            start = stop

    def _write_gap(self, piece: Piece) -> None:
        """Write the gap before a piece once, outside every span that opens on it."""
        if piece.gap:
            self.tokens.append(_gap_before(piece))
            piece.gap = ""

    def _write_unit(self, unit: list[Piece], taken: Style) -> None:
        first = unit[0]
        if self.in_link:
            self.tokens += _within_link(first)
        elif not first.link:
            self.tokens.append(first)
        elif len(unit) == 1:
            self.tokens += _whole_link(first)
        else:
            self.tokens.append(_LINK_OPENER)
            _Nester(unit, self.tokens, in_link=True).write_all(taken)
            self.tokens.append(_markup(f"]({first.link})"))


def _whole_link(piece: Piece) -> list[Piece]:
    if piece.text == piece.link and SCHEME.match(piece.text):
        return [_markup(f"<{piece.link}>")]
    return [_LINK_OPENER, *_within_link(piece), _markup(f"]({piece.link})")]


def _within_link(piece: Piece) -> list[Piece]:
    if piece.stand_in or not BRACKET.search(piece.text):
        return [piece]
    parts = filter(None, BRACKET.split(piece.text))
    return [_markup("\\" + part) if part in "[]" else Piece(part) for part in parts]


def _gap_before(piece: Piece) -> Piece:
    return _markup("<br>") if piece.gap == BREAK else Piece(piece.gap)


def _markup(text: str) -> Piece:
    return Piece(text, PLAIN, None, MARKUP)


def _join(tokens: list[Token], setting: Setting) -> str:
    skeleton = "".join([token.stand_in or token.text for token in tokens])
    markup = [token.text for token in tokens if token.stand_in]
    escaped = escape(skeleton, setting, "".join(markup))
    if escaped == skeleton:
        return "".join([token.text for token in tokens])
    remaining = iter(markup)
    return STAND_IN.sub(lambda _: next(remaining), escaped)
