"""Finds the equations that stand on lines of their own."""

import re
from itertools import pairwise

from tabdown.notices import Notice, counted, notice
from tabdown.readers.pdf.blocks.passages import Flow, Part, Passage, indent
from tabdown.readers.pdf.formulas.spelling import FUNCTIONS, WORD, spell
from tabdown.readers.pdf.layout.lines import LIST_LABEL, Line

_NUMBER = re.compile(r"\((\w{1,3}(?:\.\d{1,3})*[a-z]?)\)$")
_RELATION = re.compile("[=<>≤≥≠≈≡∼≅∈⊂⊆→↦⇒⇔∝∑∫]")
# In ems.
_MIN_INDENT = 1.8
_MAX_ROW_GAP = 2.9
# Rows closer than this overlap: something is stacked that was not recognised.
_TANGLED = 0.95


def gather_equations(flow: Flow) -> list[Line | Part]:
    gathered: list[Line | Part] = []
    for index, item in enumerate(flow):
        last = gathered[-1] if gathered else None
        if not isinstance(item, Line):
            gathered.append(item)
        elif isinstance(last, Passage) and _adjoins(last.lines[-1], item):
            last.lines.append(item)
        elif item.has_math and _is_displayed(item, flow[index - 1] if index else None):
            lines = [item]
            # What stands over the main row came before it.
            while (
                gathered and isinstance(above := gathered[-1], Line) and _adjoins(lines[0], above)
            ):
                lines.insert(0, above)
                gathered.pop()
            gathered.append(Passage("equation", lines))
        else:
            gathered.append(item)
    return gathered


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


def _is_displayed(line: Line, above: object) -> bool:
    column = line.column
    before, after = indent(line), column.right - line.right
    centred = abs(before - after) < 0.25 * (column.right - column.left) and after > line.size
    if before < _MIN_INDENT * line.size or not (centred or before > 7 * line.size or _number(line)):
        return False
    if LIST_LABEL.match(line.text) or _word_share(line) > 0.4:
        return False
    if not _RELATION.search(line.text) and not any(span.formula for span in line.spans):
        return False
    return not (
        isinstance(above, Line)
        and above.column is column
        and abs(above.left - line.left) < 1
        and _word_share(above) > 0.4
    )


def _adjoins(row: Line, line: Line) -> bool:
    """Whether a line is one more row of the equation that `row` is in."""
    if row.column is not line.column or (
        LIST_LABEL.match(line.text) and not _NUMBER.match(line.text)
    ):
        return False
    size = max(row.size, line.size)
    step = abs(line.baseline - row.baseline) / size
    if step > _MAX_ROW_GAP or indent(line) < _MIN_INDENT * size:
        return False
    if step < _TANGLED:
        return len(line.text) < 30 or _word_share(line) < 0.4
    set_in = indent(line) > 5 * size or abs(line.left - row.left) < 1
    return line.has_math and set_in and _word_share(line) < 0.4


def _number(line: Line) -> str | None:
    if len(line.spans) < 2 or line.spans[-1].left - line.spans[-2].right < line.size:
        return None
    match = _NUMBER.fullmatch(line.spans[-1].text)
    return match[1] if match else None


def is_tangled(lines: list[Line]) -> bool:
    return any(b.baseline - a.baseline < _TANGLED * max(a.size, b.size) for a, b in pairwise(lines))


def equation_latex(lines: list[Line]) -> str:
    rows = []
    for line in lines:
        number = _number(line)
        latex = spell(line.spans[:-1] if number else line.spans, line)
        rows.append(f"{latex} \\qquad ({number})" if number else latex)
    if len(rows) == 1:
        return rows[0]
    return "\\begin{gathered}\n" + " \\\\\n".join(rows) + "\n\\end{gathered}"


def equation_notices(parts: list[Part]) -> list[Notice]:
    pages = [
        part.lines[0].column.page.number
        for part in parts
        if isinstance(part, Passage) and part.kind == "equation" and is_tangled(part.lines)
    ]
    amount = counted(len(pages), "equation")
    return notice("equations", f"{amount} could be rebuilt only row by row ({{}}).", pages)
