"""Turns text upright that is laid out in its own right: sideways tables and vertical writing."""

from bisect import bisect_left
from dataclasses import fields, replace
from itertools import pairwise
from statistics import median

from tabdown.readers.pdf.elements.chains import chain_spans
from tabdown.readers.pdf.elements.lines import group_rows, line_of
from tabdown.readers.pdf.elements.measures import MAJORITY, NEARLY_ALIGNED
from tabdown.readers.pdf.elements.wording import IDEOGRAPH
from tabdown.readers.pdf.page import AXIS, Box, Graphics, Label, Page, Span, enclose, turn_box

_MIN_ROWS = 3  # of cells or of prose: fewer are the labels of a chart
_MIN_IDEOGRAPHS = 40  # fewer may stand in a column by chance
_NEXT_LETTER = 1.15  # ems from one ideograph to the next in its line, at most
_DOWNWARDS = 3  # quarter turns clockwise that make a column of ideographs a line


def split_off_sideways(page: Page) -> list[Page]:
    """The page, and then another for the tables or paragraphs that are turned on it."""
    for turns in sorted({label.turns for label in page.turned_text} - {0}):
        own = [label for label in page.turned_text if label.turns == turns]
        spans = [span for label in own for span in label.spans]
        rows = group_rows(map(line_of, chain_spans(spans)))
        if sum(len(row) > 1 or row[0].is_prose for row in rows) >= _MIN_ROWS and not page.mirrored:
            if _stands_over_upright_text(own, page):
                continue
            rest = [label for label in page.turned_text if label.turns != turns]
            return [replace(page, turned_text=rest), _turned(page, -turns, spans)]
    return [page]


def _stands_over_upright_text(labels: list[Label], page: Page) -> bool:
    """The names of narrow columns all stand on one line, and a chart's are among its numbers."""
    box = enclose(labels)
    on_one_line = sum(abs(label.bottom - box.bottom) < NEARLY_ALIGNED for label in labels)
    among = sum(map(box.holds, page.spans))
    single = on_one_line == len(labels) and all(len(label.spans) <= _MIN_ROWS for label in labels)
    return single or among > len(labels)


def _turned(page: Page, turns: int, spans: list[Span]) -> Page:
    """The page after quarter turns clockwise. The spans are placed on it already."""
    size = page.width, page.height
    shapes = {
        field.name: [
            Box(*turn_box(box, turns, *size)) for box in getattr(page.graphics, field.name)
        ]
        for field in fields(Graphics)
    }
    if turns % 2:
        size = page.height, page.width
        shapes["horizontals"], shapes["verticals"] = shapes["verticals"], shapes["horizontals"]
    graphics = Graphics(**shapes)
    return Page(page.number, *size, spans, graphics, turns=(page.turns + turns) % 4)


def stand_columns_upright(page: Page) -> Page:
    """Some files write vertically by placing each character by itself, in a horizontal font."""
    if page.raw_text.isascii() or page.turns:
        return page
    text = "".join([span.text for span in page.spans])
    if len(IDEOGRAPH.findall(text)) < max(_MIN_IDEOGRAPHS, MAJORITY * len(text)):
        return page
    if sum(len(span.text) for span in page.spans if _is_set_solid(span)) > len(text) / 2:
        return page
    letters = [
        span.part(index, index + 1)
        for span in page.spans
        for index, letter in enumerate(span.text)
        if letter != " "
    ]
    if not _runs_down(letters):
        return page
    spans = [_laid_down(letter, page.width) for letter in letters]
    turned, described, comments = (
        [
            Label(
                label.text,
                *Box(*turn_box(enclose([label]), _DOWNWARDS, page.width, page.height)),
                label.describes_picture,
            )
            for label in labels
        ]
        for labels in (page.turned_text, page.descriptions, page.comments)
    )
    return replace(
        _turned(page, _DOWNWARDS, spans),
        turned_text=turned,
        descriptions=described,
        comments=comments,
        bookmarks=page.bookmarks,
    )


def _is_set_solid(span: Span) -> bool:
    return len(span.text) > 2 and span.right - span.left < _NEXT_LETTER * span.size * len(
        span.text.replace(" ", "")
    )


def _runs_down(letters: list[Span]) -> bool:
    columns: dict[int, list[float]] = {}
    for letter in letters:
        columns.setdefault(round(letter.left), []).append(letter.baseline)
    size = median(letter.size for letter in letters)
    steps = sorted(b - a for column in columns.values() for a, b in pairwise(sorted(column)))
    return bisect_left(steps, _NEXT_LETTER * size) > MAJORITY * len(letters)


def _laid_down(letter: Span, width: float) -> Span:
    """Punctuation is drawn off the middle of its column, which its line takes no notice of."""
    top = letter.baseline - (1 - AXIS / 2) * letter.size
    baseline = round(width - letter.left - letter.size / 2 + AXIS * letter.size, 2)
    return replace(
        letter,
        left=top,
        right=top + letter.size,
        baseline=baseline,
        edges=None,
        spaced=False,
        order=0,
    )
