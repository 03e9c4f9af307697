"""Separates the text that a reader sees upright from what is turned or cannot be seen."""

from itertools import groupby, pairwise

import pypdfium2

from tabdown.model import CODE
from tabdown.notices import Omission
from tabdown.readers.pdf.extract.glyphs import DIAGONAL
from tabdown.readers.pdf.extract.graphics import WHITE, Fill
from tabdown.readers.pdf.extract.spans import Drawn
from tabdown.readers.pdf.page import WIDE_GAP, Box, Label, Page, Span, enclose, turn_box
from tabdown.readers.pdf.render import draw

HIDDEN = "hidden text"
WATERMARK = "watermark"
# The steps of 255 within which two colours look the same.
_SAME_COLOUR = 6
_MIN_LEGIBLE_SIZE = 1.1
# Slanted text smaller than this labels a chart or a column.
_MIN_WATERMARK_SIZE = 18


def place_spans(page: Page, drawn: Drawn, upright: int) -> None:
    """Give each span to the page as text, as turned text or as an omission."""
    spans = drawn.spans
    if drawn.invisible.any() or (drawn.turns != upright).any():
        spans, turned = [], []
        unseen = drawn.invisible.tolist()
        # Without other text, or over a picture, invisible text is a scan's OCR layer.
        is_layer = all(unseen) and bool(page.graphics.images or page.graphics.drawings)
        for span, turns, invisible in zip(drawn.spans, drawn.turns.tolist(), unseen, strict=True):
            if invisible and not (is_layer or any(box.holds(span) for box in page.graphics.images)):
                _omit(page, HIDDEN, [span])
            elif turns == upright:
                if invisible:
                    span.font = span.font.styled(span.font.style & ~CODE)
                    span.colour = 0
                spans.append(span)
            elif turns == DIAGONAL and span.size >= _MIN_WATERMARK_SIZE:
                _omit(page, WATERMARK, [span])
            else:
                turned.append((0 if turns == DIAGONAL else upright - turns, span))
        page.turned_text = _join_turned(page, turned)
    width, height = page.width, page.height
    page.spans = [
        span
        for span in spans
        if span.right > 0 and span.left < width and 0 < span.baseline < height + span.size / 2
        and span.size > _MIN_LEGIBLE_SIZE
    ]  # fmt: skip
    if len(page.spans) < len(spans):
        kept = set(map(id, page.spans))
        _omit(page, HIDDEN, [span for span in spans if id(span) not in kept])


def drop_camouflaged(page: Page, fills: list[Fill], source: pypdfium2.PdfPage) -> None:
    """Leave out text in the colour of what lies behind it, once a drawing of the page agrees."""
    backgrounds = {WHITE, *(fill.colour for fill in fills)}
    risky = {
        colour
        for colour in {span.colour for span in page.spans}
        if any(_alike(colour, background) for background in backgrounds)
    }
    if not risky:
        return
    suspects = [
        span
        for span in page.spans
        if span.colour in risky
        and _alike(span.colour, _background(span, fills))
        and not any(box.holds(span) for box in page.graphics.images)
    ]
    if not suspects:
        return
    # Only the part of the page that they are in is drawn.
    left, top, right, bottom = enclose(suspects)
    area = Box(max(left, 0), max(top, 0), min(right + 1, page.width), min(bottom + 1, page.height))
    if area.right - area.left < 3 or area.bottom - area.top < 3:
        return
    crop = (area.left, page.height - area.bottom, page.width - area.right, area.top)
    pixels = draw(source, 1, 90 * page.turns, crop).pixels
    scale = (pixels.shape[1] + 1) / (area.right - area.left)
    hidden = []
    for span in suspects:
        rows = (
            max(int((y - area.top) * scale), 0)
            for y in (span.baseline - span.size / 2, span.baseline)
        )
        columns = (max(int((x - area.left) * scale), 0) for x in (span.left + 1, span.right - 1))
        patch = pixels[slice(*rows), slice(*columns)].reshape(-1, 4)
        if len(patch) and (patch.max(axis=0) - patch.min(axis=0)).max() <= 2 * _SAME_COLOUR:
            hidden.append(span)
    _omit(page, HIDDEN, hidden)
    dropped = set(map(id, hidden))
    page.spans = [span for span in page.spans if id(span) not in dropped]


def _background(span: Span, fills: list[Fill]) -> int:
    x, y = (span.left + span.right) / 2, span.baseline - span.size / 3
    for (left, top, right, bottom), colour in reversed(fills):
        if top <= y <= bottom and left <= x <= right:
            return colour
    return WHITE


def _alike(one: int, other: int) -> bool:
    return (
        abs((one >> 16) - (other >> 16)) <= _SAME_COLOUR
        and abs((one >> 8 & 255) - (other >> 8 & 255)) <= _SAME_COLOUR
        and abs((one & 255) - (other & 255)) <= _SAME_COLOUR
    )


def _omit(page: Page, reason: str, spans: list[Span]) -> None:
    if spans:
        page.omissions.append(Omission(reason, " ".join(s.text for s in spans), (page.number,)))


def _join_turned(page: Page, turned: list[tuple[int, Span]]) -> list[Label]:
    """Spans that were drawn one after the other, on one line or the next, make one label."""
    labels = []
    for turns, pairs in groupby(turned, lambda pair: pair[0]):
        size = (page.height, page.width) if turns % 2 else (page.width, page.height)
        groups: list[list[Span]] = []
        for _, span in pairs:
            if groups and _follows(groups[-1][-1], span):
                groups[-1].append(span)
            else:
                groups.append([span])
        for group in groups:
            text = group[0].text + "".join(
                span.text if abs(span.left - before.right) < 0.1 * span.size else f" {span.text}"
                for before, span in pairwise(group)
            )
            box = Box(*turn_box(enclose(group), turns, *size))
            labels.append(Label(text, *box, spans=tuple(group), turns=turns % 4))
    return labels


def _follows(before: Span, span: Span) -> bool:
    step = (span.baseline - before.baseline) / span.size
    if abs(step) < 0.5:
        return abs(span.left - before.right) < WIDE_GAP * span.size
    return 0 < step < 1.35 and span.left < before.right and before.left < span.right
