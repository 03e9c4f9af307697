"""Turns readings into the pages that layout takes.

Layout compares sizes and margins exactly, as a PDF states them. Measured ones scatter, so those
that are nearly alike are made equal first.
"""

from collections import Counter
from collections.abc import Iterable

from tabdown.model import BOLD, CODE, PLAIN
from tabdown.ocr.context import harmonise
from tabdown.ocr.doubts import Verdict
from tabdown.ocr.reading import Reading, TextLine
from tabdown.ocr.statistics import weighted_median
from tabdown.readers.pdf.page import Box, Font, Graphics, Label, Page, Span

# As shares of a size: how far measurements of one size scatter.
_BODY_SLACK = 0.09
_SCRAP_SLACK = 0.3  # of a line with too few letters to measure
_SIZE_SLACK = 0.08
_PAGE_SLACK = 0.15  # between the body text of pages, whose faces may differ
_MIN_MEASURED = 4
_MARGIN_SLACK = 0.2  # in ems
_BOLD_STROKE = 1.15
# Blur adds the same width to every stroke, so only this share of it grows with the size.
_STROKE_GROWTH = 0.55
# In ems: a bullet stands level with the small letters, and at most a tab away from them.
_X_HEIGHT, _BULLET_RISE, _MAX_BULLET_GAP = 0.45, 0.25, 3
_BULLET_LOOKALIKES = frozenset("·•●∙・⋅")


def typeset(verdicts: list[Verdict], digital: list[Page]) -> list[Page]:
    readings = [verdict.reading for verdict in verdicts]
    measured = [(line.size, len(line.text)) for each in readings for line in each.lines]
    stated = [(span.size, len(span.text)) for page in digital for span in page.spans]
    body = _usual(stated) if stated else round(_usual(measured), 1)
    readings = [_with_body_size(reading, body) for reading in readings]
    sizes = _gather(
        ((line.size, len(line.text)) for each in readings for line in each.lines), _SIZE_SLACK, 0
    )
    return [_page(reading, sizes) for reading in readings]


def _usual(weighted: list[tuple[float, int]]) -> float:
    return weighted_median(*zip(*weighted, strict=True)) if weighted else 1


def _with_body_size(reading: Reading, body: float) -> Reading:
    own = _usual([(line.size, len(line.text)) for line in reading.lines])
    scale = body / own if abs(own / body - 1) < _PAGE_SLACK else 1

    def size(line: TextLine) -> float:
        slack = _BODY_SLACK if sum(map(str.isalnum, line.text)) >= _MIN_MEASURED else _SCRAP_SLACK
        return round((own if abs(line.size / own - 1) < slack else line.size) * scale, 2)

    level = [line._replace(size=size(line)) for line in reading.lines if not line.turned_box]
    turned = [line for line in reading.lines if line.turned_box]
    return reading._replace(lines=harmonise(level, round(own * scale, 2), _stroke(level)) + turned)


def _stroke(lines: list[TextLine]) -> float:
    return _usual([(line.stroke, len(line.text)) for line in lines])


def _gather(
    weighted: Iterable[tuple[float, int]], share: float, slack: float
) -> dict[float, float]:
    """From each value to the weightiest one that is within a share of it, or a fixed slack."""
    weights: Counter[float] = Counter()
    for value, weight in weighted:
        weights[value] += weight
    centres: list[float] = []
    gathered = {}
    for value, _ in weights.most_common():
        near = [centre for centre in centres if abs(centre - value) <= share * centre + slack]
        if not near:
            centres.append(value)
        gathered[value] = near[0] if near else value
    return gathered


def _page(reading: Reading, sizes: dict[float, float]) -> Page:
    page = Page(reading.number, reading.width, reading.height, turns=reading.turns)
    page.graphics = Graphics(
        horizontals=[Box(*rule) for rule in reading.rules if rule[1] == rule[3]],
        verticals=[Box(*rule) for rule in reading.rules if rule[0] == rule[2]],
    )
    page.raw_text = "\n".join(line.text for line in reading.lines)
    lines = [line._replace(size=sizes[line.size]) for line in reading.lines if not line.turned_box]
    page.turned_text = [
        Label(line.text, *Box(*line.turned_box)) for line in reading.lines if line.turned_box
    ]
    em = _usual([(line.size, len(line.text)) for line in lines])
    stroke = _stroke(lines)
    margins = _gather(((line.words[0].left, 1) for line in lines), 0, _MARGIN_SLACK * em)
    for line in lines:
        regular = stroke * (1 + _STROKE_GROWTH * max(line.size / em - 1, -_BODY_SLACK))
        bold = (
            line.stroke > _BOLD_STROKE * regular
            and sum(map(str.isalpha, line.text)) >= _MIN_MEASURED
        )
        font = Font(style=(BOLD if bold else PLAIN) | (CODE if line.fixed_pitch else PLAIN))
        page.spans += _spans(line, font, margins[line.words[0].left])
    page.spans += [span for dot in reading.dots for span in _bullet(Box(*dot), lines)]
    return page


def _spans(line: TextLine, font: Font, margin: float) -> list[Span]:
    spans = [Span(*word, line.baseline, line.size, font, spaced=True) for word in line.words]
    first = spans[0]
    if margin < first.right:
        first.left = margin
    if first.text[0] in _BULLET_LOOKALIKES:
        first.text = "•" + first.text[1:]
    return spans


def _bullet(dot: Box, lines: list[TextLine]) -> list[Span]:
    """A dot is a bullet if a line starts just after it, and none ends just before it."""
    beside = [line for line in lines if line.baseline - _X_HEIGHT * line.size < dot.bottom
              and dot.top + _BULLET_RISE * line.size < line.baseline]  # fmt: skip
    if any(abs(dot.left - line.words[-1].right) < line.size for line in beside):
        return []
    return [
        Span("•", dot.left, dot.right, line.baseline, line.size)
        for line in beside
        if 0 < line.words[0].left - dot.right < _MAX_BULLET_GAP * line.size
        and line.text[0] not in _BULLET_LOOKALIKES
    ][:1]
