"""Puts each piece of a table's text in its columns, and finds the rulings between its rows."""

from collections import Counter
from itertools import pairwise
from typing import NamedTuple

from tabdown.readers.pdf.elements.lines import Line, Row, by_size
from tabdown.readers.pdf.elements.measures import MID_LETTER, NEARLY_ALIGNED, NEARLY_ALL
from tabdown.readers.pdf.elements.rulings import Ruling, between
from tabdown.readers.pdf.elements.wording import is_amount
from tabdown.readers.pdf.tables.bounds import Bound, columns_of

_OFF_CENTRE = 1.5  # ems by which the text of a merged cell may miss its middle
_MIN_LEFT_ALIGNED = 4  # lines that start at one place: they are not centred there by design


class Piece(NamedTuple):
    """A line of text in its first and last column."""

    line: Line
    first: int
    last: int


class TextRow(NamedTuple):
    pieces: list[Piece]
    lines: dict[int, Line]  # by their first column
    amounts: frozenset[int]  # the columns after the first that have one
    baseline: float
    size: float
    ruled: frozenset[int]  # the columns in which a ruling parts it from the row above

    @property
    def is_label(self) -> bool:
        return len(self.pieces) == 1 and 0 in self.lines


def place_rows(rows: list[Row], bounds: list[Bound], horizontals: list[Ruling]) -> list[TextRow]:
    places = [bound.at for bound in bounds]
    starts = Counter([round(line.left) for row in rows for line in row])
    placed = [_place(row, bounds, places, starts) for row in rows]
    cores = _cores(placed, bounds)
    text_rows = []
    for upper, pieces in zip([None, *rows], placed, strict=False):
        lines = {piece.first: piece.line for piece in reversed(pieces)}
        amounts = [column for column, line in lines.items() if column and is_amount(line.text)]
        first = pieces[0].line
        ruled = _ruled_columns(upper, first, horizontals, cores) if upper else frozenset()
        size = max(map(by_size, lines.values()))
        text_rows.append(TextRow(pieces, lines, frozenset(amounts), first.baseline, size, ruled))
    return text_rows


def _place(row: Row, bounds: list[Bound], places: list[float], starts: Counter[int]) -> list[Piece]:
    """A line takes the columns that it lies across, and those of a merged cell it is alone in."""
    pieces = [Piece(line, *columns_of(line, bounds, places)) for line in row]
    if len(pieces) > len(bounds):
        return pieces
    y = row[0].baseline - MID_LETTER * row[0].size
    standing = [any(wall.start < y < wall.end for wall in bound.walls) for bound in bounds]
    missing = [
        any(wall.drawn for wall in bound.walls) and not stands
        for bound, stands in zip(bounds, standing, strict=True)
    ]
    # Between stripes there are no walls at all, and nothing is merged.
    if not any(missing) or not (any(standing) or len(pieces) == 1):
        return pieces
    return [_in_merged_cell(piece, pieces, missing, places, starts) for piece in pieces]


def _in_merged_cell(
    piece: Piece, row: list[Piece], missing: list[bool], places: list[float], starts: Counter[int]
) -> Piece:
    line, first, last = piece
    while first and missing[first - 1]:
        first -= 1
    while last < len(missing) and missing[last]:
        last += 1
    if sum(first <= other.first <= last for other in row) > 1:
        return piece
    if first == piece.first:
        return Piece(line, first, last)
    if not first or last == len(places) or starts[round(line.left)] >= _MIN_LEFT_ALIGNED:
        is_centred = not is_amount(line.text) and starts[round(line.left)] < _MIN_LEFT_ALIGNED
    else:
        is_centred = (
            abs(line.centre - (places[first - 1] + places[last]) / 2) < _OFF_CENTRE * line.size
        )
    return Piece(line, first, last) if is_centred else piece


def _cores(rows: list[list[Piece]], bounds: list[Bound]) -> list[tuple[float, float]]:
    """The stretch that the text of each column takes up."""
    own: list[list[Line]] = [[] for _ in range(len(bounds) + 1)]
    for row in rows:
        for line, first, last in row:
            if first == last:
                own[first].append(line)
    edges = [bounds[0].left, *(bound.at for bound in bounds), bounds[-1].right]
    return [
        (min([line.left for line in lines]), max([line.right for line in lines]))
        if lines
        else ((left + right) / 2,) * 2
        for lines, (left, right) in zip(own, pairwise(edges), strict=True)
    ]


def _ruled_columns(
    upper: Row, line: Line, horizontals: list[Ruling], cores: list[tuple[float, float]]
) -> frozenset[int]:
    top = upper[0].baseline - MID_LETTER * upper[0].size
    rulings = [
        ruling
        for ruling in between(horizontals, top, line.baseline - MID_LETTER * line.size)
        if not _underlines(ruling, upper)
    ]
    return frozenset(
        column
        for ruling in rulings
        for column, (left, right) in enumerate(cores)
        if min(ruling.end, right) - max(ruling.start, left) >= NEARLY_ALL * (right - left)
    )


def _underlines(ruling: Ruling, row: Row) -> bool:
    return any(
        ruling.at < line.baseline + MID_LETTER * line.size
        and line.left - NEARLY_ALIGNED < ruling.start
        and ruling.end < line.right + 2 * NEARLY_ALIGNED
        for line in row
    )
