"""Finds the equations that stand on lines of their own."""

import re
from itertools import pairwise

from tabdown.readers.pdf.elements.habits import Habits
from tabdown.readers.pdf.elements.lines import Line, pitch
from tabdown.readers.pdf.elements.measures import ALIGNED
from tabdown.readers.pdf.elements.passages import Passage, Unit
from tabdown.readers.pdf.elements.wording import EQUATION_NUMBER, LIST_LABEL
from tabdown.readers.pdf.formulas.spelling import FUNCTIONS, WORD, spell
from tabdown.readers.pdf.page import Span

_RELATION = re.compile("[=<>≤≥≠≈≡∼≅∈⊂⊆→←↦⇒⇔∝∑∫]")
# In ems.
_MIN_INDENT = 1.8  # more than a paragraph's
_DEEP_INDENT = 6  # more than a quotation's or an item's
_MAX_ROW_PITCH = 2.9  # rows that hold fractions are this far apart
_TANGLED = 0.95  # rows closer than this overlap: something is stacked that was not recognised
_NUMBER_GAP = 0.45  # before the number of an equation that fills its line
_OFF_CENTRE = 0.25  # of the column's width, between the blanks on either side
_MAX_WORDS = 0.4  # of an equation's characters are in words
_MAX_SCRAP = 30  # characters that may be part of a stack, whatever they are


def gather_equations(units: list[Unit], habits: Habits) -> list[Unit]:
    gathered: list[Unit] = []
    rows: list[Line] = []  # of the equation that is open
    for above, unit in zip([None, *units], units, strict=False):
        if rows and isinstance(unit, Line) and _adjoins(rows[-1], unit):
            rows = [*rows, unit]
            gathered.pop()
        elif isinstance(unit, Line) and _has_symbols(unit) and _is_displayed(unit, above):
            rows = [unit]
            # What stands over the main row came before it.
            while gathered and isinstance(line := gathered[-1], Line) and _adjoins(rows[0], line):
                rows.insert(0, line)
                gathered.pop()
        else:
            rows = []
        gathered.append(Passage("equation", rows, "is set off and has symbols") if rows else unit)
    return gathered


def _has_symbols(line: Line) -> bool:
    """The equation editors of word processors take only the signs from a font of symbols."""
    return line.has_math or (
        "=" in line.text and any("Symbol" in span.font.name for span in line.spans)
    )


def _word_share(line: Line) -> float:
    words = [
        word
        for span in line.spans
        if not span.font.math and not line.script(span)
        for word in WORD.findall(span.text)
    ]
    return sum(
        len(word) + 1
        for word in words
        if word not in FUNCTIONS and word != "mod" and not word.isupper()
    ) / len(line.text)


def _is_displayed(line: Line, above: Unit | None) -> bool:
    column = line.column
    before, after = line.indent, column.right - line.right
    centred = abs(before - after) < _OFF_CENTRE * (column.right - column.left) and after > line.size
    set_off = before > _MIN_INDENT * line.size and (centred or before > _DEEP_INDENT * line.size)
    # One that nearly fills the column shows by its height.
    top, bottom = _extent(line)
    set_off |= bottom - top > _MAX_ROW_PITCH * line.size and abs(before - after) < line.size
    numbered = bool(_split_number(line)[1]) and (
        after < line.size or before > _MIN_INDENT * line.size
    )
    if not (set_off or numbered) or LIST_LABEL.match(line.text) or _word_share(line) > _MAX_WORDS:
        return False
    if not (numbered or _RELATION.search(line.text) or any(span.formula for span in line.spans)):
        return False
    return numbered or not (
        isinstance(above, Line)
        and above.column is column
        and abs(above.left - line.left) < ALIGNED
        and _word_share(above) > _MAX_WORDS
    )


def _extent(line: Line) -> tuple[float, float]:
    tall = [span.formula for span in line.spans if span.formula]
    top = min([line.top] + [each.top for each in tall])
    return top, max([line.bottom] + [each.bottom for each in tall])


def _adjoins(row: Line, line: Line) -> bool:
    """Whether a line is one more row of the equation that `row` is in, or its number."""
    step = abs(pitch(row, line))
    if row.column is not line.column or line.indent < _MIN_INDENT * line.size:
        return False
    if EQUATION_NUMBER.match(line.text):
        near = step < _MAX_ROW_PITCH or 0 < line.baseline - _extent(row)[1] < 2 * line.size
        return near and line.indent > _DEEP_INDENT * line.size
    if step > _MAX_ROW_PITCH:
        return False
    if step < _TANGLED:
        return len(line.text) < _MAX_SCRAP or _word_share(line) < _MAX_WORDS
    set_in = line.indent > _DEEP_INDENT * line.size or abs(line.left - row.left) < ALIGNED
    return (
        line.has_math
        and set_in
        and _word_share(line) < _MAX_WORDS
        and not LIST_LABEL.match(line.text)
    )


def _split_number(line: Line) -> tuple[list[Span], str]:
    """The spans of an equation, and its number if it has one."""
    spans = line.spans
    for start in range(len(spans) - 1, 0, -1):
        if spans[start].left - spans[start - 1].right >= _NUMBER_GAP * line.size:
            number = "".join(span.text for span in spans[start:])
            return (spans[:start], number) if EQUATION_NUMBER.match(number) else (spans, "")
    return spans, ""


def _rows(lines: list[Line]) -> list[Line]:
    """Without a number that stands at a height of its own."""
    return [line for line in lines if not EQUATION_NUMBER.match(line.text)] or lines


def is_tangled(lines: list[Line]) -> bool:
    """Whether rows overlap or have cells, so that as rows of LaTeX they would say another thing."""
    rows = _rows(lines)
    cells = [sum(b.left - a.right > row.size for a, b in pairwise(row.spans)) for row in rows]
    return sum(count > 2 for count in cells) > 1 or any(
        pitch(upper, lower) < _TANGLED for upper, lower in pairwise(rows)
    )


def equation_latex(lines: list[Line]) -> str:
    rows = _rows(lines)
    relations = _aligned_relations(rows)
    spelled = []
    for index, line in enumerate(rows):
        spans, number = _split_number(line)
        cut = relations[index] if relations else 0
        latex = spell(spans[cut:], line)
        if relations:
            latex = f"{spell(spans[:cut], line) if cut else ''} & {latex}".strip()
        spelled.append(f"{latex} \\qquad {number}" if number else latex)
    numbers = "".join(f" \\qquad {line.text}" for line in lines if line not in rows)
    if len(spelled) == 1:
        return spelled[0] + numbers
    name = "aligned" if relations else "gathered"
    return f"\\begin{{{name}}}\n" + " \\\\\n".join(spelled) + f"\n\\end{{{name}}}{numbers}"


def _aligned_relations(rows: list[Line]) -> list[int]:
    """For each of several rows, the span of the relation that they are all lined up on."""

    def relations(line: Line) -> list[tuple[int, Span]]:
        return [
            (n, span)
            for n, span in enumerate(line.spans)
            if _RELATION.match(span.text) and not span.formula
        ]

    for _, sign in relations(rows[-1]) if len(rows) > 1 else ():
        found = [
            [n for n, span in relations(row) if abs(span.left - sign.left) < ALIGNED]
            for row in rows
        ]
        if all(found):
            return [own[0] for own in found]
    return []
