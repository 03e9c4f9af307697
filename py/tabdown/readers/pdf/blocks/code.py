"""Rebuilds the text of a listing, with its indentation and blank lines."""

from itertools import pairwise

from tabdown.readers.pdf.blocks.passages import indent
from tabdown.readers.pdf.layout.lines import Line

_MAX_COLUMN = 200


def code_text(lines: list[Line]) -> str:
    longest = max((span for line in lines for span in line.spans), key=lambda span: len(span.text))
    pitch = (longest.right - longest.left) / len(longest.text)
    if not 0.4 * longest.size < pitch < 0.8 * longest.size:
        pitch = 0.6 * longest.size
    margin = min(map(indent, lines))
    steps = [b.baseline - a.baseline for a, b in pairwise(lines) if a.column is b.column]
    spacing = min([*(step for step in steps if step > 0.8 * longest.size), 1.5 * longest.size])
    rows = []
    for before, line in zip([None, *lines], lines, strict=False):
        if (
            before
            and before.column is line.column
            and line.baseline - before.baseline > 1.6 * spacing
        ):
            rows.append("")
        edge = line.column.left + margin
        parts = []
        for index, span in enumerate(line.spans):
            spaces = min(round((span.left - edge) / pitch), _MAX_COLUMN)
            parts.append(" " * max(spaces, bool(index and span.spaced)) + span.text)
            edge = span.right
        rows.append("".join(parts))
    return "\n".join(rows)
