"""Sorts spans into the text that stands upright, labels that are turned, and omissions."""

from itertools import pairwise
from typing import NamedTuple

from tabdown.readers.pdf.extract.boxes import enclose_groups
from tabdown.readers.pdf.extract.glyphs import DIAGONAL, HIDDEN
from tabdown.readers.pdf.extract.spans import Drawn
from tabdown.readers.pdf.page import WIDE_GAP, WORD_GAP, Box, Label, Span, enclose, turn_box

# In points: slanted text that is smaller labels a chart or a column.
_MIN_WATERMARK_SIZE = 18
# In ems: a span that is shifted by less than the first is on the same line, and by less than the
# second on the next line of the same label.
_SAME_LINE, _NEXT_LINE = 0.5, 1.35
_MIN_PROSE_SPACES = 6  # in a line of a paragraph; the label of a bar has fewer words


class Placed(NamedTuple):
    upright: list[Span]
    turned: list[Label]
    hidden: list[Span]
    watermarks: list[Span]


def place_spans(drawn: Drawn) -> Placed:
    spans, glyphs, starts = drawn
    frame = glyphs.frame
    turns, hidden = glyphs.runs.turns[glyphs.owners[starts]], glyphs.flags[starts] & HIDDEN
    if not hidden.any() and (turns == frame.turns).all():
        return Placed(spans, [], [], [])
    placed = Placed([], [], [], [])
    boxes = enclose_groups(glyphs.boxes, starts).T.tolist()
    groups: list[tuple[int, list[Span]]] = []
    slanted = []
    for span, turn, unseen, box in zip(spans, turns.tolist(), hidden.tolist(), boxes, strict=True):
        if unseen:
            placed.hidden.append(span)
        elif turn == frame.turns:
            placed.upright.append(span)
        elif turn == DIAGONAL and span.size >= _MIN_WATERMARK_SIZE:
            placed.watermarks.append(span)
        elif turn == DIAGONAL:
            slanted.append(Label(span.text, *Box(*box), spans=(span,)))
        elif groups and groups[-1][0] == turn and _follows(groups[-1][1][-1], span):
            groups[-1][1].append(span)
        else:
            groups.append((turn, [span]))
    labels = [_label(group, (frame.turns - turn) % 4, frame.size) for turn, group in groups]
    return placed._replace(turned=labels + _join_slanted(slanted))


def join_text(spans: list[Span]) -> str:
    """Spans that were drawn one after the other, as one text."""
    return spans[0].text + "".join(
        span.text
        if abs(span.left - before.right) < WORD_GAP * span.size
        and abs(span.baseline - before.baseline) < _SAME_LINE * span.size
        and not span.spaced
        else f" {span.text}"
        for before, span in pairwise(spans)
    )


def _join_slanted(lines: list[Label]) -> list[Label]:
    """The lines of a slanted paragraph make one label. Those along an axis are short."""
    groups: list[list[Label]] = []
    for before, line in zip([None, *lines], lines, strict=False):
        is_prose = before and before.text.count(" ") >= _MIN_PROSE_SPACES
        if before and is_prose and _overlap(before, line):
            groups[-1].append(line)
        else:
            groups.append([line])
    return [
        Label(" ".join(line.text for line in group), *enclose(group))
        if len(group) > 1
        else group[0]
        for group in groups
    ]


def _overlap(one: Label, other: Label) -> bool:
    across = one.left < other.right and other.left < one.right
    return across and one.top < other.bottom and other.top < one.bottom


def _label(spans: list[Span], turns: int, size: tuple[float, float]) -> Label:
    box = Box(*turn_box(enclose(spans), turns, *(size[::-1] if turns % 2 else size)))
    return Label(join_text(spans), *box, spans=tuple(spans), turns=turns)


def _follows(before: Span, span: Span) -> bool:
    step = (span.baseline - before.baseline) / span.size
    if abs(step) < _SAME_LINE:
        return abs(span.left - before.right) < WIDE_GAP * span.size
    return 0 < step < _NEXT_LINE and span.left < before.right and before.left < span.right
