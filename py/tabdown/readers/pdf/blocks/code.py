"""Rebuilds the text of a listing, with its indentation and blank lines."""

from dataclasses import replace
from itertools import groupby, pairwise

from tabdown.model import SUPERSCRIPT
from tabdown.readers.pdf.elements.lines import Line, line_of
from tabdown.readers.pdf.elements.measures import OVERLAPPING, TIGHT_PITCH

_MAX_SPACES = 200  # in a row: wider than any page of legible text
# In ems: the width of a character in fixed-pitch fonts, and in most of them.
_MIN_WIDTH, _MAX_WIDTH, _USUAL_WIDTH = 0.4, 0.8, 0.6
_BLANK_LINE = 1.6  # times the spacing: nearer to two lines than to one


def with_scripts_typed(line: Line) -> Line:
    """Plain text cannot raise or lower a script, so it is written as people type it."""
    spans = []
    for level, own in groupby(line.spans, line.script):
        first, *rest = own
        if not level:
            spans += [first, *rest]
            continue
        script = with_scripts_typed(line_of([first, *rest]))
        text = script.text if len(script.text) == 1 else f"({script.text})"
        mark = "^" if level == SUPERSCRIPT else "_"
        spans.append(replace(first, text=mark + text, right=script.right, edges=None))
    return line_of(spans, line.column)


def code_text(lines: list[Line]) -> str:
    longest = max((span for line in lines for span in line.spans), key=lambda span: len(span.text))
    size = longest.size
    width = (longest.right - longest.left) / len(longest.text)
    if not _MIN_WIDTH * size < width < _MAX_WIDTH * size:
        width = _USUAL_WIDTH * size
    margin = min(line.indent for line in lines)
    steps = [b.baseline - a.baseline for a, b in pairwise(lines) if a.column is b.column]
    spacing = min([*(step for step in steps if step > OVERLAPPING * size), TIGHT_PITCH * size])
    rows = []
    for before, line in zip([None, *lines], lines, strict=False):
        stacked = before and before.column is line.column
        if before and stacked and line.baseline - before.baseline > _BLANK_LINE * spacing:
            rows.append("")
        edge = line.column.left + margin
        parts = []
        for index, span in enumerate(line.spans):
            spaces = min(round((span.left - edge) / width), _MAX_SPACES)
            parts.append(" " * max(spaces, bool(index and span.spaced)) + span.text)
            edge = span.right
        rows.append("".join(parts))
    return "\n".join(rows)
