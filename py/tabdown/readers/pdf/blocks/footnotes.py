"""Takes footnotes out of the flow, and ties each to its raised marker."""

import re
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from tabdown.model import SUPERSCRIPT
from tabdown.readers.pdf.elements.habits import Habits
from tabdown.readers.pdf.elements.lines import Line
from tabdown.readers.pdf.elements.measures import ALIGNED, MOST, SAME_SIZE, SMALLER
from tabdown.readers.pdf.elements.passages import Aside, Footnote, Passage, Unit, lines_in
from tabdown.readers.pdf.elements.wording import ends_sentence
from tabdown.readers.pdf.page import Span

_RAISED_DIGITS = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹∗", "0123456789*")
_MARK = r"\d{1,3}|[*†‡§¶]{1,3}"
_RAISED_LABEL = re.compile(rf"[\[(]?({_MARK}|[a-z])[\])]?")
_LEVEL_LABEL = re.compile(rf"\[?({_MARK})(?:[.)\]]? |(?=[^\W\d]{{2}}))")
_RAISED_RANGE = re.compile(r"\d[-–]\d|^–$")
_RANGE = "range"
_MAX_MARKER = 12  # characters: a few numbers with commas between
_MAX_NOTE_PITCH = 1.75  # ems between the lines of one note


class _Marker(NamedTuple):
    span: Span
    page: int
    place: int  # in the flow
    is_power: bool  # it follows a digit or a lone letter, so may well be an exponent


def take_footnotes(flow: list[Unit], habits: Habits) -> tuple[list[Unit], list[Footnote]]:
    markers: dict[str, list[_Marker]] = {}
    for place, item in enumerate(flow):
        if isinstance(item, Aside | Passage):
            continue
        for line in lines_in(item):
            if line.shifted:
                for label, span, is_power in _raised_marks(line):
                    marker = _Marker(span, item.column.page.number, place, is_power)
                    markers.setdefault(label, []).append(marker)
    if not markers:
        return flow, []
    # Ranges such as 3-5 cite a numbered bibliography, whose numbers must stay as they are.
    cites_ranges = markers.pop(_RANGE, None) is not None
    rest: list[Unit] = []
    notes: list[Footnote] = []
    feet = _feet(flow, habits)
    previous = None  # the last line, if it went into a note
    for place, item in enumerate(flow):
        if not isinstance(item, Line):
            previous = None
        elif start := _start_note(item, place, markers, place in feet and not cites_ranges, habits):
            label, first, chosen = start
            markers[label] = _still_waiting(markers[label], chosen, place)
            notes.append(Footnote([first], [marker.span for marker in chosen]))
            previous = item
        elif (
            notes
            and (previous or place in feet)
            and _goes_on(notes[-1], previous, item, place in feet)
        ):
            notes[-1].lines.append(item)
            previous = item
        else:
            previous = None
        if previous is None:
            rest.append(item)
    return rest, notes


def _raised_marks(line: Line) -> Iterator[tuple[str, Span, bool]]:
    for before, span in zip(line.spans, line.spans[1:], strict=False):
        if span.baseline < line.baseline and len(span.text) < _MAX_MARKER and line.script(span):
            if _RAISED_RANGE.search(span.text):
                yield _RANGE, span, False
                continue
            word = before.text.split()[-1]
            is_power = word[-1] in "0123456789=" or (len(word) <= 2 and word.isalpha())
            if before.font.math and before.text[-1] not in ".,;:":
                continue
            for part in span.text.translate(_RAISED_DIGITS).split(","):
                if label := _RAISED_LABEL.fullmatch(part.strip()):
                    yield label[1], span, is_power and span.text.isdigit()


def _feet(flow: list[Unit], habits: Habits) -> set[int]:
    """The places of the small lines that end a column, or the document."""
    feet = set()
    places = [(place, item) for place, item in enumerate(flow) if isinstance(item, Line)]
    for _, pairs in groupby(places, lambda pair: pair[1].column):
        for place, line in reversed(list(pairs)):
            if line.size > SMALLER * habits.size:
                break
            feet.add(place)
    return feet


def _start_note(
    line: Line, place: int, markers: dict[str, list[_Marker]], at_foot: bool, habits: Habits
) -> tuple[str, Line, list[_Marker]] | None:
    """The label of the note that a line starts, the rest of the line, and the markers."""
    first = line.spans[0]
    if line.shifted and line.script(first) == SUPERSCRIPT:
        label = _RAISED_LABEL.fullmatch(first.text.translate(_RAISED_DIGITS))
        if not at_foot and line.size > SMALLER * habits.size and line.spans[1].font.math:
            return None
    elif at_foot:
        label = _LEVEL_LABEL.match(line.text.translate(_RAISED_DIGITS))
    else:
        return None
    rest = label and label[1] in markers and line.after(label.end())
    if not label or not rest:
        return None
    waiting = markers[label[1]]
    page = line.column.page.number
    chosen = [marker for marker in waiting if marker.page == page and marker.place != place]
    chosen = [marker for marker in chosen if marker.place < place] or chosen
    # Endnotes have their markers on earlier pages.
    chosen = chosen or [m for m in waiting if m.place < place and not m.is_power][-1:]
    chosen = [marker for marker in chosen if not marker.is_power] or chosen[:1]
    return (label[1], rest, chosen) if chosen else None


def _still_waiting(waiting: list[_Marker], chosen: list[_Marker], place: int) -> list[_Marker]:
    return [
        marker
        for marker in waiting
        if marker.page > chosen[0].page or (marker.place > place and marker not in chosen)
    ]


def _goes_on(note: Footnote, previous: Line | None, line: Line, at_foot: bool) -> bool:
    last = note.lines[-1]
    if line.size > (1 + SAME_SIZE) * note.lines[0].size or line.size < MOST * last.size:
        return False
    if line.script(line.spans[0]) == SUPERSCRIPT:
        return False
    unfinished = not ends_sentence(last.text)
    if previous and previous.column is line.column:
        near = line.baseline - previous.baseline < _MAX_NOTE_PITCH * line.size
        full = last.right - last.column.left > MOST * (last.column.right - last.column.left)
        return near and (unfinished or full or line.left > last.column.left + ALIGNED)
    # A long note runs on at the foot of the next column.
    soon = line.column.page.number - last.column.page.number <= 1 and line.column is not last.column
    return (
        at_foot
        and unfinished
        and soon
        and last.is_prose
        and abs(line.size - last.size) < SAME_SIZE * last.size
        and (not line.text[0].isupper() and line.top > line.column.page.height / 2)
    )
