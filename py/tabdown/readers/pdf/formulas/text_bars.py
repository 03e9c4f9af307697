"""Bars at text that is in no mathematical font, where most lines rule a table or underline."""

import re
from bisect import bisect_left
from dataclasses import replace

from tabdown.readers.pdf.elements.lines import Line, line_of
from tabdown.readers.pdf.elements.measures import ALIGNED
from tabdown.readers.pdf.formulas.bars import fold_fraction, text_under
from tabdown.readers.pdf.formulas.board import Board, whole_of
from tabdown.readers.pdf.formulas.spelling import spell
from tabdown.readers.pdf.page import AXIS, WORD_GAP, Box, Graphics, Span

# A variable, or the name of a signal that is active when low, with its number.
_NAME = re.compile(r"[^\W\d_]\d?|[A-Z][A-Z\d_]+(?: ?[A-Z\d_]+)?")
_OPERATOR = re.compile("[=×≈]")
# In ems.
_MAX_OVERBAR = 12
_HEIGHTS = 0.5, 1.02  # above the baseline, from that of a small letter to that of a loose capital
_FIT = 0.22  # between the ends of an overbar and of its letters
_UNDERLINE = 0.3  # below the baseline, at most
_DASH_GAP = 0.4
_OPERATOR_GAP = 1.5


def fold_text_bars(board: Board, bars: list[Box], graphics: Graphics, em: float) -> set[Box]:
    """Returns those that were overbars or the bars of fractions."""
    operators = [span for span in board.spans if _OPERATOR.match(span.text[-1])]
    levels = [span.baseline - AXIS * span.size for span in operators]
    used = set()
    for bar in bars:
        first = bisect_left(levels, bar.top - AXIS * em)
        near = operators[first : bisect_left(levels, bar.top + AXIS * em, first)]
        in_equation = near and any(0 < bar.left - each.right < _OPERATOR_GAP * em for each in near)
        if (in_equation and fold_fraction(board, bar, bars, em, of_words=True)) or (
            bar.right - bar.left < _MAX_OVERBAR * em and _fold_overbar(board, bar, graphics, em)
        ):
            used.add(bar)
    return used


def _fold_overbar(board: Board, bar: Box, graphics: Graphics, em: float) -> bool:
    reach = _HEIGHTS[1] * em
    near = board.across(Box(bar.left, bar.top, bar.right, bar.top + 2 * reach))
    first = next(
        (s for s in near if _HEIGHTS[0] < (s.baseline - bar.top) / s.size < _HEIGHTS[1]), None
    )
    if not first or first.formula or first.left > bar.left + _FIT * first.size:
        return False
    size = first.size
    spans, under, beyond = text_under(board, bar, bar.top, first.baseline + _UNDERLINE * size)
    if not under or not _NAME.fullmatch((line := line_of(under)).text):
        return False
    if max(abs(line.left - bar.left), abs(line.right - bar.right)) > _FIT * size:
        return False
    if _is_part_of_a_word(line, beyond) or _underlines(board, bar, size):
        return False
    if _meets_another_line(bar, graphics, size):
        return False
    latex = f"\\overline{{{spell(under).replace(' }', '}').replace('{ ', '{')}}}"
    whole = whole_of(under, line.text, latex, line.baseline, line.size)
    board.swap(spans, [replace(whole, spaced=under[0].spaced, font=first.font), *beyond])
    return True


def _is_part_of_a_word(line: Line, beyond: list[Span]) -> bool:
    gap = WORD_GAP * line.size
    return any(
        (abs(span.right - line.left) < gap and span.text[-1].isalpha())
        or (abs(span.left - line.right) < gap and span.text[0].isalpha())
        for span in beyond
    )


def _underlines(board: Board, bar: Box, size: float) -> bool:
    _, above, _ = text_under(board, bar, bar.top - _UNDERLINE * size, bar.top)
    return (
        bool(above)
        and max(abs(above[0].left - bar.left), abs(above[-1].right - bar.right)) < _FIT * size
    )


def _meets_another_line(bar: Box, graphics: Graphics, size: float) -> bool:
    """As the top of a box does, a wire, or one of a row of dashes."""
    reach = _DASH_GAP * size
    return any(
        other != bar
        and other.top - ALIGNED < bar.top < other.bottom + ALIGNED
        and other.left - reach < bar.right
        and bar.left < other.right + reach
        for other in graphics.verticals + graphics.horizontals
    )
