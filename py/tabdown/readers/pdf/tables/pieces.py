"""Cuts a row of text into the pieces that may each be in a cell of their own."""

import re
from bisect import bisect_left
from collections import Counter
from itertools import groupby, pairwise

from tabdown.model import CODE
from tabdown.readers.pdf.elements.lines import Line, Row, by_left, join_row, line_of, with_space
from tabdown.readers.pdf.elements.measures import ALIGNED, MID_LETTER, MOST, NEARLY_ALIGNED, TAB
from tabdown.readers.pdf.elements.rulings import Ruling, between
from tabdown.readers.pdf.elements.wording import CURRENCY, DIGIT, LIST_LABEL, is_amount
from tabdown.readers.pdf.page import Span

_AMOUNT_GAP = 0.42  # ems: wider than the space that groups the digits of one number
_MAX_SIGN = 7  # characters in a currency's sign or an item's label
_SAME_START = 0.05  # points: the rounding of places
_MIN_SHARED_EDGE = 3  # lines that must have a word start at one place, to rule out chance
_MAY_HOLD_AMOUNTS = re.compile(
    r" (?:(?<=[\d)%*—–-] )[-–—−($€£¥]?[\d ]|(?<=[\d)] )[$€£¥]|(?<=[—–] )[—–$])"
)
_CLOSERS = frozenset((")", "%", ")%", "%)"))


def split_rows(rows: list[Row]) -> list[Row]:
    """Full cells stand close together, but still start where the others of their column do."""
    rows = [split_row(row) or row for row in rows]
    counts = Counter([piece.left for row in rows for piece in row[1:]])
    starts = sorted([x for x, count in counts.items() if count >= _MIN_SHARED_EDGE])
    if not starts:
        return rows
    return [
        [part for piece in row for part in _cut_at_starts(piece, starts)]
        if len(row) <= len(starts)
        else row
        for row in rows
    ]


def _cut_at_starts(piece: Line, starts: list[float]) -> Row:
    crossed = starts[
        bisect_left(starts, piece.left + piece.size) : bisect_left(starts, piece.right)
    ]
    if not crossed or not any(_has_letter_at(piece, x) for x in crossed):
        return [piece]
    return _cut_at_blanks(piece, [(x - ALIGNED, x) for x in crossed])


def _has_letter_at(line: Line, x: float) -> bool:
    """Much quicker than taking the line apart into words."""
    low, high = x - _SAME_START, x + _SAME_START
    span = line.spans[max(bisect_left(line.spans, high, key=by_left) - 1, 0)]
    if not span.edges:
        return True
    lefts = span.edges[0][span.order : span.order + len(span.text)]
    return bool([left for left in lefts if low < left < high])


def split_row(row: Row, walls: list[Ruling] | None = None) -> Row:
    """Cut at walls, tagged cells and leaders, and between amounts, which keep their signs."""
    pieces = []
    if row[0].main.tag:
        row = [part for line in row for part in cut_at_tagged_cells(line)]
    for line in row:
        crossing = _walls_across(line, walls) if walls else []
        if crossing or _has_leader(line.text) or _MAY_HOLD_AMOUNTS.search(line.text):
            pieces += _split(line, crossing)
        else:
            pieces.append(line)
    return _join_signs(pieces, walls or []) if len(pieces) > 1 else pieces


def _walls_across(line: Line, walls: list[Ruling]) -> list[Ruling]:
    middle = line.baseline - MID_LETTER * line.size
    near = between(walls, line.left + NEARLY_ALIGNED, line.right - NEARLY_ALIGNED)
    return [wall for wall in near if wall.start < middle < wall.end] if near else []


def _has_leader(text: str) -> bool:
    return "...." in text or "……" in text or ". . . ." in text or text.endswith(". .")


def tagged_cell(span: Span) -> tuple[int, int, int] | None:
    return span.tag and span.tag.cell


def cut_at_tagged_cells(line: Line) -> list[Line]:
    own = tagged_cell(line.main)
    if not own:
        return [line]
    parts = [list(spans) for _, spans in groupby(line.spans, lambda span: tagged_cell(span) or own)]
    return [line_of(spans) for spans in parts] if len(parts) > 1 else [line]


def _split(line: Line, walls: list[Ruling]) -> Row:
    words = line.words()
    for wall in walls:
        if wall.drawn:
            words = [part for word in words for part in _cut_number(word, wall.at)]
    led = _has_leader(line.text)
    groups: list[list[Span]] = [[]]
    for word in words:
        if groups[-1] and _are_apart(groups[-1][-1], word, line.size, walls):
            groups.append([])
        before, dots, after = _partition_at_leader(word) if led else (word, False, None)
        groups[-1] += [before] if before else []
        if dots:
            groups.append([after] if after else [])
    groups = [group for group in groups if group]
    if len(groups) == 1 and not led:
        return [line]
    return [line_of(group) for group in groups]


def _cut_number(word: Span, x: float) -> list[Span]:
    """Numbers that fill their cells touch across the wall between them."""
    if word.left + NEARLY_ALIGNED < x < word.right - NEARLY_ALIGNED and is_amount(word.text):
        for index in range(1, len(word.text)):
            if word.extent(index, index + 1)[0] > x - ALIGNED:
                return [word.part(0, index), word.part(index, len(word.text))]
    return [word]


def _partition_at_leader(word: Span) -> tuple[Span | None, bool, Span | None]:
    """What stands before the dots that lead the eye to an amount, and what after them."""
    dots = re.search(r"\.{3,}|…{2,}|^[.…]+$", word.text)
    if not dots:
        return word, False, None
    start, end = dots.span()
    after = word.part(end, len(word.text)) if end < len(word.text) else None
    return word.part(0, start) if start else None, True, after


def _are_apart(before: Span, word: Span, size: float, walls: list[Ruling]) -> bool:
    start, end = before.right - NEARLY_ALIGNED, word.left + NEARLY_ALIGNED
    if any(start < wall.at < end for wall in walls):
        return True
    gap = word.left - before.right
    letter = (word.right - word.left) / len(word.text)
    return (
        gap > _AMOUNT_GAP * size
        and gap > MOST * letter  # or it is one space of a typewriter
        and is_amount(before.text)
        and (is_amount(word.text) or CURRENCY.fullmatch(word.text) is not None)
    )


def _join_signs(pieces: Row, walls: list[Ruling]) -> Row:
    """Accountants set signs apart from their amounts, as lists do their bullets."""
    joined = pieces[:1]
    for piece in pieces[1:]:
        last = joined[-1]
        if len(last.text) > _MAX_SIGN and piece.text not in _CLOSERS:
            joined.append(piece)
        elif (
            piece.text in _CLOSERS and piece.left - last.right < last.size and is_amount(last.text)
        ):
            joined[-1] = line_of([*last.spans, *(with_space(span, False) for span in piece.spans)])
        elif _leads(last, piece) and not any(
            wall.drawn for wall in between(walls, last.right, piece.left)
        ):
            joined[-1] = join_row([last, piece])
        else:
            joined.append(piece)
    return _with_trailing_signs(joined)


def _leads(sign: Line, piece: Line) -> bool:
    if CURRENCY.fullmatch(sign.text):
        return is_amount(piece.text) and not CURRENCY.match(piece.text)
    return (
        piece.is_prose
        and piece.left - sign.right < TAB * piece.size
        and not DIGIT.match(sign.text)
        and LIST_LABEL.fullmatch(sign.text) is not None
    )


def _with_trailing_signs(pieces: Row) -> Row:
    """A sign that leads no amount follows one. So do the others of its row, as in "12 €"."""
    if not CURRENCY.fullmatch(pieces[-1].text):
        return pieces
    joined = pieces[:1]
    for piece in pieces[1:]:
        last = joined[-1]
        sign = CURRENCY.match(piece.text)
        if sign and is_amount(last.text) and piece.left - last.right < last.size:
            joined[-1] = join_row([last, line_of(piece.words()[:1])])
            joined += filter(None, [piece.after(sign.end())])
        else:
            joined.append(piece)
    return joined


def split_at_shared_edges(rows: list[Row]) -> list[Row]:
    """Where one cell starts, and a word starts in nearly every line across it, they all part."""
    edges = {piece.left for row in rows for piece in row[1:]}
    edges.update(b.left for piece in rows[0] for a, b in pairwise(piece.words()) if _is_wide(a, b))
    starts = sorted({round(edge, 1) for edge in edges})
    phrases = [piece for row in rows for piece in row if " " in piece.text]
    cuts: dict[Line, set[int]] = {}
    for x in starts if len(phrases) >= _MIN_SHARED_EDGE else ():
        across = [each for each in phrases if each.left < x - each.size and x < each.right]
        if len(across) < _MIN_SHARED_EDGE:
            continue
        found = [(each, index) for each in across if (index := _word_at(each, x))]
        if len(found) >= max(_MIN_SHARED_EDGE, MOST * len(across)) and _differ(found):
            for piece, index in found:
                cuts.setdefault(piece, set()).add(index)
    if not cuts:
        return rows
    return [[part for piece in row for part in _cut(piece, cuts.get(piece))] for row in rows]


def _is_wide(before: Span, word: Span) -> bool:
    return word.left - before.right > _AMOUNT_GAP * word.size and not word.font.style & CODE


def split_at_bounds(rows: list[Row], blanks: list[tuple[float, float]]) -> list[Row]:
    """The names of narrow columns may stand too close to have been told apart."""
    return [[part for piece in row for part in _cut_at_blanks(piece, blanks)] for row in rows]


def _cut_at_blanks(piece: Line, blanks: list[tuple[float, float]]) -> Row:
    if " " not in piece.text or CURRENCY.match(piece.text):
        return [piece]
    crossed = [(a, b) for a, b in blanks if piece.left < a and b < piece.right]
    if not crossed:
        return [piece]
    words = piece.words()
    narrowest = min(b.left - a.right for a, b in pairwise(words)) if len(words) > 2 else 0
    indices = {
        index
        for index, (before, word) in enumerate(pairwise(words), 1)
        if (_is_wide(before, word) and word.left - before.right > narrowest + ALIGNED)
        or (word.order and not 0 <= word.order - before.order - len(before.text) <= 2)
        if word.spaced
        and any(before.right < b + ALIGNED and a - ALIGNED < word.left for a, b in crossed)
    }
    return _cut(piece, indices)


def _word_at(line: Line, x: float) -> int:
    """The index of the word that starts there, or 0."""
    return next((n for n, word in enumerate(line.words()) if abs(word.left - x) < ALIGNED), 0)


def _differ(found: list[tuple[Line, int]]) -> bool:
    """Lines that start with the same words, or with a sign, line up of their own accord."""
    heads = {" ".join(word.text for word in line.words()[:index]) for line, index in found}
    return len(heads) > 1 and not any(
        LIST_LABEL.fullmatch(head) or CURRENCY.fullmatch(head) for head in heads
    )


def _cut(line: Line, indices: set[int] | None) -> Row:
    if not indices:
        return [line]
    words = line.words()
    return [line_of(words[a:b]) for a, b in pairwise([0, *sorted(indices), len(words)])]
