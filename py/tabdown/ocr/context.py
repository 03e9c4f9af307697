"""Mends what was measured of a line from the line that it runs on from.

Capitals, inline code or a last short word make a line measure unlike the rest of its paragraph.
"""

from tabdown.ocr.reading import TextLine
from tabdown.ocr.statistics import weighted_median

# In ems: the steps from one baseline to the next that a paragraph can have.
_MIN_STEP, _MAX_STEP = 0.9, 2.2
_STEP_SLACK = 0.13
_MAX_MISMEASURE = 1.35  # sizes further apart than this differ in truth
_CANDIDATES = 40  # enough to reach the row above on a page of many columns


def harmonise(lines: list[TextLine], body: float, stroke: float) -> list[TextLine]:
    """`body` is the size of the running text, and `stroke` the width of its pen."""
    lines = sorted(lines, key=lambda line: line.baseline)
    pairs = [(above, at) for at in range(len(lines)) if (above := _above(lines, at)) is not None]
    steps = [(lines[at].baseline - lines[above].baseline, len(lines[above].text))
             for above, at in pairs if lines[above].size == lines[at].size == body]  # fmt: skip
    usual = weighted_median(*zip(*steps, strict=True)) / body if steps else 0
    for above, at in pairs:
        upper, lower = lines[above], lines[at]
        step = (lower.baseline - upper.baseline) / upper.size
        if step > usual + _STEP_SLACK or not _are_alike(upper, lower):
            continue
        if upper.size == body and not upper.fixed_pitch and step > usual - _STEP_SLACK:
            pen = min(lower.stroke, max(upper.stroke, stroke))
            lines[at] = lower._replace(size=body, stroke=pen, fixed_pitch=False)
        elif lower.size == body and lower.text[0].islower() and not lower.fixed_pitch:
            lines[above] = upper._replace(size=body)
        elif upper.fixed_pitch or lower.text[0].islower():
            fixed = upper.fixed_pitch if lower.fixed_pitch is None else lower.fixed_pitch
            lines[at] = lower._replace(size=upper.size, fixed_pitch=fixed)
    return lines


def _above(lines: list[TextLine], index: int) -> int | None:
    line = lines[index]
    for other in range(index - 1, max(index - _CANDIDATES, -1), -1):
        upper = lines[other]
        if (
            upper.words[0].left < line.words[-1].right
            and line.words[0].left < upper.words[-1].right
        ):
            step = (line.baseline - upper.baseline) / max(line.size, upper.size)
            return other if _MIN_STEP / _MAX_MISMEASURE < step < _MAX_STEP else None
    return None


def _are_alike(upper: TextLine, lower: TextLine) -> bool:
    return max(upper.size, lower.size) < _MAX_MISMEASURE * min(upper.size, lower.size)
