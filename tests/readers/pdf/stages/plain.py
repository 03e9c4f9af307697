"""Pages of plain data, typed as they look, for testing a stage without a PDF."""

import re

from tabdown.model import BOLD, ITALIC
from tabdown.options import Options
from tabdown.readers.pdf.elements.lines import group_rows
from tabdown.readers.pdf.elements.sheet import Sheet
from tabdown.readers.pdf.layout.lining import build_lines
from tabdown.readers.pdf.page import Font, Page, Span
from tabdown.readers.pdf.stages import build_document
from tabdown.writer.markdown import write_markdown

ADVANCE, PITCH = 5, 12
STYLES = {"*": BOLD, "/": ITALIC, "%": BOLD | ITALIC}
TEXT = """
The ferry leaves the north quay at seven and crosses the sound in under an hour
when the tide is slack and the wind stays in the west, as it does on most days
of the summer, when the boat is full of walkers and their dogs.
"""
PARAGRAPH = " ".join(TEXT.split())


def spans(picture, top=200, size=10):
    """Two spaces part spans. A line may end with " @" and a key of STYLES."""
    found = []
    for row, line in enumerate(picture.strip("\n").split("\n")):
        line, _, style = line.partition(" @")
        font = Font(name=f"Face{style}", style=STYLES.get(style, 0))
        for match in re.finditer(r"\S+(?: \S+)*", line):
            left, right = (60 + ADVANCE * size / 10 * at for at in match.span())
            found.append(Span(match[0], left, right, top + PITCH * row, size, font, spaced=True))
    return found


def page(*parts, number=1):
    """Each part is a picture, or the spans of one."""
    placed = [span for part in parts for span in (spans(part) if isinstance(part, str) else part)]
    order = 0
    for span in placed:
        span.order, order = order, order + len(span.text) + 1
    return Page(number, 600, 800, placed)


def rows(picture):
    return group_rows(build_lines(page(picture)))


def sheets(pages):
    return [Sheet(each, build_lines(each)) for each in pages]


def document(*pages, **options):
    return build_document(list(pages), Options(**options), lambda *_: None)


def markdown(*pages, **options):
    written = write_markdown(document(*pages, **options), Options(**options))
    return written.markdown.strip().split("\n\n")
