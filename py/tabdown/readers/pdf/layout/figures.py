"""Gathers the scattered labels of a chart or diagram, so that they pass for nothing else."""

from tabdown.readers.pdf.layout.lines import Line, group_rows
from tabdown.readers.pdf.page import Box, Label, Page, enclose
from tabdown.readers.pdf.tables.checks import CAPTION

# In ems: shapes this close are one figure, and its labels stand this close to it.
_NEAR = 1.6
_MIN_SIDE = 4
_MAX_FIGURES = 40


def gather_labels(page: Page, lines: list[Line], em: float) -> tuple[list[Label], list[Line]]:
    """The text of each figure as one label, and the other lines."""
    labels = []
    for box in _figures(page, em):
        inside = [line for line in lines if box.holds(line)]
        short = [line for line in inside if not line.is_prose and not CAPTION.match(line.text)]
        # A shape behind running text, or behind a title, is decoration.
        if len(short) < max(2, 0.8 * len(inside)) or any(line.size > 1.5 * em for line in short):
            continue
        taken = {line for line in short if not _is_in_text(line, lines, box)}
        if len(taken) > 1:
            rows = group_rows(line for line in short if line in taken)
            text = " ".join(line.text for row in rows for line in row)
            labels.append(Label(text, *enclose(taken)))
            lines = [line for line in lines if line not in taken]
    return labels, lines


def _is_in_text(line: Line, lines: list[Line], box: Box) -> bool:
    """Whether a short line at the edge of a figure starts or ends a paragraph next to it."""
    if box.top + 3 * line.size < line.baseline < box.bottom - 3 * line.size:
        return False
    return any(
        abs(other.left - line.left) < 1
        and abs(other.baseline - line.baseline) < 1.6 * line.size
        and other.is_prose
        for other in lines
    )


def _figures(page: Page, em: float) -> list[Box]:
    reach = _NEAR * em
    clusters: list[Box] = []
    for left, top, right, bottom in page.graphics.drawings:
        if (right - left) * (bottom - top) > 0.6 * page.width * page.height:
            continue
        box = Box(left - reach, top - reach, right + reach, bottom + reach)
        for other in reversed(clusters):
            if (
                other.left <= left
                and other.top <= top
                and other.right >= right
                and other.bottom >= bottom
            ):
                break
        else:
            near = [
                other
                for other in clusters
                if other.left < right
                and left < other.right
                and other.top < bottom
                and top < other.bottom
            ]
            clusters = [other for other in clusters if other not in near][-_MAX_FIGURES:]
            clusters.append(enclose([box, *near]))
    side = _MIN_SIDE * em + 2 * reach
    return [
        box
        for box in clusters
        if box.right - box.left > side and box.bottom - box.top > side - 2 * em
    ]
