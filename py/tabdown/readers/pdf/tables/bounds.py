"""Finds where the columns of a table part: at its vertical rules, or in the blank between."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from itertools import pairwise

from tabdown.readers.pdf.layout.lines import Line, attach_labels, join_row
from tabdown.readers.pdf.page import Boxed, Span
from tabdown.readers.pdf.tables.grid import is_figure
from tabdown.readers.pdf.tables.rules import Rule, between

Rows = list[list[Line]]
_CURRENCIES = ("$", "€", "£", "¥")


def split_cells(row: list[Line], verticals: list[Rule]) -> list[Line]:
    """Cut a row's lines at vertical rules, and between figures that stand close together."""
    pieces = []
    for line in row:
        if " " not in line.text and ".." not in line.text and len(line.spans) == 1:
            pieces.append(line)
            continue
        middle = line.baseline - 0.3 * line.size
        near = between(verticals, line.left + 2, line.right - 2) if verticals else ()
        walls = [at for at, start, end in near if start < middle < end]
        figures = " " in line.text and line.text[-1] in "0123456789)%*"
        pieces += (
            _split(line, walls)
            if walls or figures or line.text.endswith((". .", "..")) or "..." in line.text
            else [line]
        )
    return _join_signs(pieces, verticals) if len(pieces) > 1 else pieces


def _split(line: Line, walls: list[float]) -> list[Line]:
    words = [word for word in _without_leaders(line.words()) if word.text]
    groups = [words[:1]]
    for before, word in pairwise(words):
        gap = (word.left - before.right) / line.size
        walled = any(before.right - 2 < wall < word.left + 2 for wall in walls)
        pitch = (word.right - word.left) / len(word.text) / line.size
        if walled or (
            gap > 0.42 and gap > 0.8 * pitch and is_figure(word.text) and is_figure(before.text)
        ):
            groups.append([])
        groups[-1].append(word)
    return [Line(group) for group in groups if group]


def _without_leaders(words: list[Span]) -> list[Span]:
    """Drop the dots that lead the eye from a label to its figures."""
    if sum(word.text.count(".") for word in words if word.text.endswith(".")) < 4 and [
        word.text for word in words[-2:]
    ] != [".", "."]:
        return words
    ends = [len(word.text.rstrip(".")) for word in words]
    if not any(ends):
        return words if len(words) == 1 and len(words[0].text) < 6 else []
    return [word.part(0, end) for word, end in zip(words, ends, strict=True) if end]


def _join_signs(pieces: list[Line], verticals: list[Rule]) -> list[Line]:
    """A currency sign at the left of its cell, or a bullet, belongs to what follows."""
    joined = pieces[:1]
    for piece in pieces[1:]:
        last = joined[-1]
        if len(last.text) < 4 and not between(verticals, last.right, piece.left):
            if last.text in _CURRENCIES and is_figure(piece.text):
                joined[-1] = join_row([last, piece])
                continue
            if not last.text[0].isdigit() and len(piece.text) > 8:
                joined[-1:] = attach_labels([last, piece])
                continue
        joined.append(piece)
    return joined


def find_bounds(rows: Rows, verticals: list[Rule]) -> dict[float, list[Rule]]:
    """Each bound between two columns, from left to right, with the rules that draw it."""
    blanks = bounds_between(blank_columns(rows))
    middles = sorted([(line.left + line.right) / 2 for row in rows for line in row])
    # Rules with no text between them draw one bound.
    groups: dict[int, list[Rule]] = {}
    for rule in between(verticals, middles[0] + 0.01, middles[-1]):
        groups.setdefault(bisect_left(middles, rule.at), []).append(rule)
    bounds = {
        max(rules, key=lambda rule: rule.end - rule.start).at: rules for rules in groups.values()
    }
    walls = list(bounds)
    for x in blanks:
        if bisect_left(middles, x) not in groups and (not walls or _parts_cells(rows, x, walls)):
            bounds[x] = []
    return dict(sorted(bounds.items()))


def _parts_cells(rows: Rows, x: float, walls: list[float]) -> bool:
    """Whether a blank strip inside a ruled column has cells on both sides, row after row."""
    place = bisect_left(walls, x)
    low = walls[place - 1] - 2 if place else -1e9
    high = walls[place] + 2 if place < len(walls) else 1e9
    inside = [[line for line in row if low < line.left and line.right < high] for row in rows]
    pairs = [(a, b) for row in inside for a, b in pairwise(row) if a.right <= x <= b.left]
    across = sum(line.left < x < line.right for row in inside for line in row)
    if sum(is_figure(b.text) for _, b in pairs) >= max(2, 0.4 * len(rows)):
        return True
    # The gaps in justified text are neither aligned nor spread over the whole table.
    if (
        len(pairs) < 2
        or 2 * (pairs[-1][1].top - pairs[0][1].top) < rows[-1][0].top - rows[0][0].top - 60
    ):
        return False
    aligned = sum(abs(a.left - b.left) < 1 for (_, a), (_, b) in pairwise(pairs)) >= len(pairs) / 2
    return aligned and across <= (len(pairs) + 1) // 3


def blank_columns(rows: Sequence[Sequence[Boxed]]) -> list[tuple[float, float]]:
    """Build the columns from the fullest rows first, so that spanning cells cannot join them."""
    starts: list[float] = []
    ends: list[float] = []
    users: list[set[int]] = []
    usual = sorted(map(len, rows))[len(rows) * 3 // 4]
    # Rows with more pieces than is usual are often justified text, so they wait too.
    for number in sorted(
        range(len(rows)), key=lambda n: (len(rows[n]) != usual, -len(rows[n]), -n)
    ):
        for line in rows[number]:
            first, last = bisect_right(ends, line.left), bisect_left(starts, line.right)
            if first >= last:
                starts.insert(first, line.left)
                ends.insert(first, line.right)
                users.insert(first, {number})
            elif last == first + 1:
                if line.left < starts[first]:
                    starts[first] = line.left
                if line.right > ends[first]:
                    ends[first] = line.right
                users[first].add(number)
    # Neighbours that no row uses together are one column, aligned in two ways.
    index = 0
    while index < len(starts) - 1:
        if (
            users[index].isdisjoint(users[index + 1])
            and min(map(len, users[index : index + 2])) < 3
        ):
            users[index] |= users.pop(index + 1)
            del starts[index + 1], ends[index]
        else:
            index += 1
    return list(zip(starts, ends, strict=True))


def bounds_between(columns: list[tuple[float, float]]) -> list[float]:
    return [(end + start) / 2 for (_, end), (start, _) in pairwise(columns)]
