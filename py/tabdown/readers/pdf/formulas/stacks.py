"""Folds what a formula stacks vertically into single spans, so that it reads along one line."""

from bisect import bisect_left
from collections.abc import Callable
from dataclasses import replace

from tabdown.readers.latex import join_latex, to_latex
from tabdown.readers.pdf.formulas.spelling import WORD, spell
from tabdown.readers.pdf.layout.chains import build_lines
from tabdown.readers.pdf.layout.lines import Line, by_baseline, by_left, group_rows
from tabdown.readers.pdf.page import AXIS, Box, Font, Formula, Page, Span, enclose

_MATH = Font(math=True)
_OPERATORS = frozenset("∑∏∐⋃⋂⋀⋁⨁⨂⨀⨄⨆")
_PIECES = dict(zip("⎛⎜⎝⎞⎟⎠⎡⎢⎣⎤⎥⎦⎧⎨⎩⎫⎬⎭", "((()))[[[]]]{{{}}}", strict=True)) | {"⎪": ""}
_MATRICES = {
    "(": (")", "pmatrix"),
    "[": ("]", "bmatrix"),
    "|": ("|", "vmatrix"),
    "{": ("}", "Bmatrix"),
}
# In ems.
_MAX_BAR = 30
_REACH = 1.35  # of a numerator, a denominator or a limit from its bar or sign
_TALL = 1.7  # a delimiter that can hold two rows
# No page of mathematics has more bars or signs; a drawing may, and each costs a search.
_MAX_STACKS = 4000


class _Spans:
    """The spans of a page, searchable by height."""

    def __init__(self, spans: list[Span]) -> None:
        self.all = sorted(spans, key=by_baseline)

    def across(self, box: Box) -> list[Span]:
        """Those with their baseline in the box and some part between its sides."""
        first = bisect_left(self.all, box.top, key=by_baseline)
        last = bisect_left(self.all, box.bottom, first, key=by_baseline)
        left, right = box.left + 0.5, box.right - 0.5
        near = [span for span in self.all[first:last] if span.right > left and span.left < right]
        return sorted(near, key=by_left)

    def fold(self, parts: list[Span], whole: Span) -> None:
        for part in parts:
            index = bisect_left(self.all, part.baseline, key=by_baseline)
            while self.all[index] is not part:
                index += 1
            del self.all[index]
        self.all.insert(bisect_left(self.all, whole.baseline, key=by_baseline), whole)

    def holds(self, span: Span) -> bool:
        level = Box(span.left - 1, span.baseline, span.right + 1, span.baseline + 0.01)
        return any(each is span for each in self.across(level))


def fold_stacks(page: Page) -> Page:
    maths = [span for span in page.spans if span.font.math]
    if not maths:
        return page
    em = sorted(span.size for span in maths)[len(maths) * 3 // 4]
    bars = [bar for bar in page.graphics.horizontals if bar.right - bar.left < _MAX_BAR * em]
    large = [span for span in maths if span.formula]
    if not (bars or large) or len(bars) + len(large) > _MAX_STACKS:
        return page
    spans = _Spans(page.spans)
    delimiters = _join_pieces(spans, large)
    for sign in large:
        if sign.text in _OPERATORS and spans.holds(sign):
            _fold_limits(spans, sign)
    used = {
        bar
        for bar in sorted(bars, key=lambda bar: bar.right - bar.left)
        if spans.across(Box(bar.left, bar.top, bar.right, bar.top + _REACH * em))
        and (
            _fold_root(spans, bar, em)
            or _fold_fraction(spans, bar, em)
            or _fold_overline(spans, bar, em)
        )
    }
    for opening in sorted(delimiters, key=by_left, reverse=True):
        if opening.text in _MATRICES and spans.holds(opening):
            _fold_matrix(spans, opening, page)
    rules = [rule for rule in page.graphics.horizontals if rule not in used]
    return replace(page, spans=spans.all, graphics=replace(page.graphics, horizontals=rules))


def _whole(parts: list[Span], text: str, latex: str, baseline: float, size: float) -> Span:
    left, _, right, _ = enclose(parts)
    top = min(part.formula.top if part.formula else part.top for part in parts)
    bottom = max(part.formula.bottom if part.formula else part.bottom for part in parts)
    first = min(parts, key=by_left)
    return Span(
        text, left, right, round(baseline, 2), size, _MATH, first.colour, order=first.order,
        tag=first.tag, formula=Formula(latex, top, bottom),
    )  # fmt: skip


def _join_pieces(spans: _Spans, large: list[Span]) -> list[Span]:
    """Make one delimiter of the pieces that build a tall one, and return all that are tall."""
    stacks: list[list[Span]] = []
    for span in sorted(large, key=lambda span: (round(span.left), span.baseline)):
        last = stacks[-1][-1] if stacks else None
        if (
            last and last.formula and span.formula and abs(last.left - span.left) < 1.5
            and (span.text[0] in _PIECES or span.text[0] in "|‖")
            and abs(span.formula.top - last.formula.bottom) < 0.4 * span.size
        ):  # fmt: skip
            stacks[-1].append(span)
        else:
            stacks.append([span])
    tall = []
    for stack in stacks:
        whole = stack[0]
        if len(stack) > 1:
            text = _PIECES.get(whole.text[0], whole.text[0]) or "|"
            middle = (whole.baseline + stack[-1].baseline) / 2
            whole = _whole(stack, text, to_latex(text), middle, whole.size)
            spans.fold(stack, whole)
        if whole.formula and whole.formula.bottom - whole.formula.top > _TALL * whole.size:
            tall.append(whole)
    return tall


def _fold_limits(spans: _Spans, sign: Span) -> None:
    assert sign.formula
    _, top, bottom = sign.formula
    size, middle = sign.size, (sign.left + sign.right) / 2
    parts, latex = [sign], sign.formula.latex
    for mark, start, end in (
        ("_", bottom + 0.3 * size, bottom + size),
        ("^", top - 0.6 * size, top),
    ):
        near = spans.across(Box(middle - 4 * size, start, middle + 4 * size, end))
        limit = _around(middle, [span for span in near if span.size < 0.9 * size], 0.3 * size)
        if limit:
            parts += limit
            latex += f"{mark}{{{spell(limit)}}}"
    if len(parts) > 1:
        spans.fold(parts, _whole(parts, sign.text, latex, sign.baseline, size))


def _around(x: float, spans: list[Span], gap: float) -> list[Span]:
    """The unbroken run of spans that is centred on x."""
    runs: list[list[Span]] = []
    for span in spans:
        if runs and span.left - runs[-1][-1].right < gap:
            runs[-1].append(span)
        else:
            runs.append([span])
    return next((run for run in runs if abs((run[0].left + run[-1].right) / 2 - x) < 2 * gap), [])


def _fold_root(spans: _Spans, bar: Box, em: float) -> bool:
    near = spans.across(Box(bar.left - 3, bar.top, bar.left + 1, bar.top + 2.5 * em))
    for sign in near:
        if sign.text == "√" and sign.formula and abs(sign.formula.top - bar.top) < 0.2 * em:
            inside = spans.across(Box(bar.left + 1, bar.top, bar.right, sign.formula.bottom + 1))
            if inside := [span for span in inside if span is not sign]:
                line, parts = Line(inside), [sign, *inside]
                latex = f"\\sqrt{{{spell(inside)}}}"
                spans.fold(parts, _whole(parts, f"√({line.text})", latex, line.baseline, line.size))
                return True
    return False


def _fold_fraction(spans: _Spans, bar: Box, em: float) -> bool:
    width = bar.right - bar.left
    over = _side(spans, bar._replace(top=bar.top - _REACH * em), max)
    under = over and _side(spans, bar._replace(bottom=bar.top + _REACH * em), min)
    if (
        not under
        or max(side[-1].right - side[0].left for side in (over, under)) < width - 0.35 * em
    ):
        return False
    parts = over + under
    # An underlined word above another is no fraction.
    if not any(span.font.math for span in parts) and any(WORD.search(span.text) for span in parts):
        return False
    size = max(span.size for span in parts)
    beside = spans.across(Box(bar.left - em, bar.top, bar.right + em, bar.top + 0.4 * em))
    size = max([size, *(span.size for span in beside)])
    text = "/".join(
        line.text if line.text.isalnum() else f"({line.text})" for line in map(Line, (over, under))
    )
    latex = f"\\frac{{{spell(over)}}}{{{spell(under)}}}"
    whole = _whole(parts, text, latex, bar.top + AXIS * size, size)
    whole.left, whole.right = bar.left - 0.1 * size, bar.right + 0.1 * size
    spans.fold(parts, whole)
    return True


def _fold_overline(spans: _Spans, bar: Box, em: float) -> bool:
    near = spans.across(bar._replace(top=bar.top + 0.3 * em, bottom=bar.top + 1.15 * em))
    under = [span for span in near if span.left > bar.left - 1.5 and span.right < bar.right + 1.5]
    if len(under) < len(near) or not any(span.font.math for span in under):
        return False
    line = Line(under)
    if line.right - line.left < bar.right - bar.left - 0.3 * em:
        return False
    spans.fold(
        under, _whole(under, line.text, f"\\overline{{{spell(under)}}}", line.baseline, line.size)
    )
    return True


def _side(spans: _Spans, box: Box, nearest: Callable[..., Span]) -> list[Span]:
    """The row next to a fraction bar, if it is centred on the bar and no wider."""
    near = spans.across(box)
    if not near:
        return []
    closest = nearest(near, key=by_baseline)
    # The nearest may be a script; the row's own baseline is that of its largest text near by.
    main = max(
        (span for span in near if abs(span.baseline - closest.baseline) < 0.5 * span.size),
        key=lambda span: (span.size, span is closest),
    )
    row = [
        span
        for span in near
        if abs(span.baseline - main.baseline) < (0.6 if span.size < main.size else 0.2) * main.size
    ]
    inside = [span for span in row if span.left > box.left - 1.5 and span.right < box.right + 1.5]
    if not any(span is closest for span in inside):
        return []
    left, _, right, _ = enclose(inside)
    return inside if abs(left + right - box.left - box.right) < 0.5 * closest.size else []


def _fold_matrix(spans: _Spans, opening: Span, page: Page) -> None:
    """Rows between tall delimiters are a matrix, and rows after a lone brace are cases."""
    assert opening.formula
    _, top, bottom = opening.formula
    closer, name = _MATRICES[opening.text]
    inside, parts = [], [opening]
    edge = opening.right
    for span in spans.across(Box(opening.right, top + 0.3 * opening.size, page.width, bottom + 1)):
        if span.text == closer and span.formula and abs(span.formula.top - top) < 2:
            parts.append(span)
            break
        if span.left - edge > 3 * opening.size:
            break
        if span is not opening:
            inside.append(span)
            edge = max(edge, span.right)
    if not inside or (len(parts) == 1 and opening.text != "{"):
        return
    rows = group_rows(build_lines(Page(page.number, page.width, page.height, inside)))
    if len(rows) < 2:
        return
    name = name if len(parts) > 1 else "cases"
    body = r" \\ ".join(" & ".join(spell(cell.spans) for cell in row) for row in rows)
    latex = join_latex(f"\\begin{{{name}}} ", body, f" \\end{{{name}}}")
    text = "; ".join(" ".join(cell.text for cell in row) for row in rows)
    parts += inside
    spans.fold(parts, _whole(parts, f"({text})", latex, opening.baseline, opening.size))
