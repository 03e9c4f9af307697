"""Ties each comment on a page to the line that it points at, as a footnote."""

from typing import TypeAlias

from tabdown.model import Block, Note, Paragraph, Text
from tabdown.readers.pdf.elements.lines import Line
from tabdown.readers.pdf.page import Label, Page

# A page, a baseline and a right edge: what stays of a line when its label is cut off.
Place: TypeAlias = tuple[int, float, float]


def place_of(line: Line) -> Place:
    return line.column.page.number, line.baseline, line.right


def tie_comments(
    pages: list[Page], lines: list[Line]
) -> tuple[dict[Place, list[Note]], list[Block]]:
    """The notes by their lines, and a block for each comment that has no text to go with."""
    on_page: dict[int, list[Line]] = {}
    for line in lines if any(page.comments for page in pages) else ():
        on_page.setdefault(id(line.column.page), []).append(line)
    notes: dict[Place, list[Note]] = {}
    loose: list[Block] = []
    for page in pages:
        for comment in page.comments:
            regions = (page.region(comment),)
            note = Note([Paragraph([Text(comment.text)], regions=regions)])
            if own := on_page.get(id(page)):
                nearest = min(own, key=lambda line: _distance(comment, line))
                notes.setdefault(place_of(nearest), []).append(note)
            else:
                loose.append(Paragraph([note], regions=regions))
    return notes, loose


def _distance(comment: Label, line: Line) -> tuple[float, float]:
    """Above or below first, since a note is often stuck in the margin."""
    down = max(line.top - comment.bottom, comment.top - line.bottom, 0)
    return down, max(line.left - comment.right, comment.left - line.right, 0)
