"""Joins each bullet or item number with the text that a tab sets it apart from."""

import re
from dataclasses import replace

from tabdown.readers.pdf.elements.lines import Line, by_baseline, group_rows, join_row, line_of
from tabdown.readers.pdf.elements.measures import ALIGNED
from tabdown.readers.pdf.elements.wording import BULLETS, LIST_LABEL

_BARE_NUMBER = re.compile(r"[1-9]\d?(?:$| [A-Z])")
_MIN_STEP_GAP = 0.4  # ems: more than a space
_MAX_TITLE = 70  # characters: a longer line after a number is no heading
_MAX_LABEL = 6  # characters, as in "(viii)"
_MAX_LABEL_GAP = 3.5  # ems: a tab of half an inch, after a short label in small type


def attach_labels(lines: list[Line]) -> list[Line]:
    lines = _with_steps_numbered(lines)
    labels = {
        line for line in lines if len(line.text) <= _MAX_LABEL and LIST_LABEL.fullmatch(line.text)
    }
    if not labels:
        return lines
    joined: list[Line] = []
    for row in group_rows(lines):
        label = None
        for line in row:
            if label and _leads(label, line) and not _ends_a_column(label, lines):
                joined[-1], label = join_row([label, line]), None
            else:
                joined.append(line)
                label = line if line in labels else None
    return sorted(joined, key=by_baseline)


def _with_steps_numbered(lines: list[Line]) -> list[Line]:
    """The steps of a procedure often have bare numbers. They count up, and lead sentences."""
    numbered = [line for line in lines if line.text[0].isdigit() and _BARE_NUMBER.match(line.text)]
    if len(numbered) < 2:
        return lines
    rows = {line: row for row in group_rows(lines) for line in row}
    steps = {
        line: text
        for line in numbered
        if (text := _text_of_step(line, rows[line])) and text.is_prose
    }
    is_sentence = {
        (int(line.text.split()[0]), round(line.left)): text.text[-1] in ".:"
        or len(text.text) > _MAX_TITLE
        for line, text in steps.items()
    }
    dotted = {}
    for line in steps:
        number = line.words()[0]
        run = [is_sentence.get((int(number.text) + step, round(line.left))) for step in (-1, 0, 1)]
        if run.count(None) < 2 and any(run):
            rest = line.after(len(number.text))
            label = replace(number, text=f"{number.text}.", edges=None)
            dotted[line] = line_of([label, *(rest.spans if rest else ())])
    return [dotted.get(line, line) for line in lines]


def _text_of_step(line: Line, row: list[Line]) -> Line | None:
    number, *words = line.words()
    if words:
        apart = words[0].left - number.right >= _MIN_STEP_GAP * line.size
        return line if apart and not line.script(number) else None
    return next((other for other in row if other.left > line.right and _leads(line, other)), None)


def _leads(label: Line, line: Line) -> bool:
    near = line.left - label.right < _MAX_LABEL_GAP * line.size
    return near and (label.text in BULLETS or any(map(str.isalpha, line.text)))


def _ends_a_column(label: Line, lines: list[Line]) -> bool:
    """The number of an equation is set against the margin, across the gutter from other text."""
    return label.text[0] == "(" and any(
        abs(line.right - label.right) < ALIGNED and line.is_prose for line in lines
    )
