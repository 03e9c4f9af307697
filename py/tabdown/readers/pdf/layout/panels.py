"""Finds short blocks that stand side by side, such as the addresses on an invoice.

They line up like the cells of a table, but are drawn one block after the other, not row by row.
"""

from itertools import pairwise
from operator import attrgetter

from tabdown.readers.pdf.layout.gutters import Area, Cut
from tabdown.readers.pdf.layout.lines import Line, by_top
from tabdown.readers.pdf.page import enclose
from tabdown.readers.pdf.tables.grid import is_figure

_MIN_LINES, _MAX_LINES = 3, 10
# In ems.
_MIN_GAP = 3
_MAX_PITCH = 2.7  # room for one blank line
_TIGHT_PITCH = 1.6  # the rows of a table are padded to more
_by_order = attrgetter("main.order")


def panel_cut(area: Area, em: float) -> Cut | None:
    drawn = sorted([item for item in area.items if isinstance(item, Line)], key=_by_order)
    for index, (last, line) in enumerate(pairwise(drawn), 1):
        if line.baseline < last.baseline - em and line.left > last.right + _MIN_GAP * em:
            panel = _stack_below(line.top - em, drawn[max(index - _MAX_LINES - 1, 0) : index])
            if _is_panel(panel) and (beside := _lines_beside(panel, drawn[index:], area, em)):
                start = min(each.left for each in beside)
                if start > enclose(panel).right + _MIN_GAP * em:
                    return Cut(start, [*panel], [*sorted(beside, key=by_top)], wraps=False)
    return None


def _stack_below(top: float, drawn: list[Line]) -> list[Line]:
    """The lines drawn last that stand one below the other, from a height down."""
    stack = drawn[-1:]
    for line in reversed(drawn[:-1]):
        if line.baseline < top or not _is_below(line, stack[0]):
            break
        stack.insert(0, line)
    return stack


def _is_below(upper: Line, lower: Line) -> bool:
    step = (lower.baseline - upper.baseline) / max(upper.size, lower.size)
    return 0.7 < step < _MAX_PITCH and lower.left < upper.right and upper.left < lower.right


def _is_panel(stack: list[Line]) -> bool:
    """Labels and figures belong with what stands level with them, however they are drawn."""
    tight = sum(b.baseline - a.baseline < _TIGHT_PITCH * b.size for a, b in pairwise(stack))
    return _MIN_LINES <= len(stack) <= _MAX_LINES and 2 * tight >= len(stack) and _is_text(stack)


def _is_text(lines: list[Line]) -> bool:
    others = sum(line.has_math or line.text[-1] == ":" or is_figure(line.text) for line in lines)
    return 2 * others < len(lines)


def _lines_beside(panel: list[Line], later: list[Line], area: Area, em: float) -> list[Line]:
    """What is drawn next, if it is all that is level with the panel."""
    top, bottom = panel[0].top, panel[-1].bottom
    beside = later[:1]
    for line in later[1:]:
        if line.top > bottom and not (line.left > panel[0].right and _is_below(beside[-1], line)):
            break
        beside.append(line)
    taken = set(map(id, panel + beside))
    bottom = max(bottom, beside[-1].bottom)
    if len(beside) < 2 or not _is_text(beside) or enclose(beside).top < top - 3 * em:
        return []
    level = [item for item in area.items if item.top < bottom and item.bottom > top]
    return beside if taken.issuperset(map(id, level)) else []
