"""A working copy of a page's spans, on which the parts of a formula are folded into one."""

from bisect import bisect_left, insort

from tabdown.readers.pdf.elements.lines import by_baseline, by_left
from tabdown.readers.pdf.page import Box, Font, Formula, Span, enclose

_MATH = Font(math=True)
_TOUCHING = 0.5  # points by which a neighbour may reach into a box


class Board:
    def __init__(self, spans: list[Span]) -> None:
        self.spans = sorted(spans, key=by_baseline)
        self.changed = False

    def across(self, box: Box) -> list[Span]:
        """Those with their baseline in the box and some part between its sides, from the left."""
        first = bisect_left(self.spans, box.top, key=by_baseline)
        last = bisect_left(self.spans, box.bottom, first, key=by_baseline)
        left, right = box.left + _TOUCHING, box.right - _TOUCHING
        near = [span for span in self.spans[first:last] if span.right > left and span.left < right]
        return sorted(near, key=by_left)

    def holds(self, span: Span) -> bool:
        return self._index(span) is not None

    def swap(self, old: list[Span], new: list[Span]) -> None:
        for span in old:
            index = self._index(span)
            if index is not None:
                del self.spans[index]
        for span in new:
            insort(self.spans, span, key=by_baseline)
        self.changed = True

    def _index(self, span: Span) -> int | None:
        for index in range(
            bisect_left(self.spans, span.baseline, key=by_baseline), len(self.spans)
        ):
            if self.spans[index] is span:
                return index
            if self.spans[index].baseline > span.baseline:
                break
        return None


def whole_of(parts: list[Span], text: str, latex: str, baseline: float, size: float) -> Span:
    left, _, right, _ = enclose(parts)
    top = min(part.formula.top if part.formula else part.top for part in parts)
    bottom = max(part.formula.bottom if part.formula else part.bottom for part in parts)
    first = min(parts, key=by_left)
    return Span(
        text, left, right, round(baseline, 2), size, _MATH, first.colour, order=first.order,
        tag=first.tag, formula=Formula(latex, top, bottom),
    )  # fmt: skip
