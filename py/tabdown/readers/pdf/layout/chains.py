"""Joins spans into lines by where they stand, whatever order they were drawn in."""

from bisect import bisect_left, bisect_right

from tabdown.model import BOLD
from tabdown.readers.pdf.layout.direction import in_reading_order
from tabdown.readers.pdf.layout.letters import lower_drop_caps, spell_underscores
from tabdown.readers.pdf.layout.lines import (
    BULLETS,
    IDEOGRAPH,
    SCRIPT_SIZE,
    Line,
    by_baseline,
    by_left,
    by_size,
)
from tabdown.readers.pdf.page import WIDE_GAP, WORD_GAP, Box, Page, Span

# In ems: how far baselines of one size may differ in a line, and how far a script may shift.
_BASELINE_SLACK = 0.3
_MAX_SCRIPT_SHIFT = 0.56
_MAX_REACH = 1.2  # the same, in ems of the script
_MAX_SCRIPT_SPANS = 40
_MAX_LEVELS = 24  # searched above and below a span; only a cloud of labels has more


def build_lines(page: Page) -> list[Line]:
    """The page's lines, each ending at a wide gap, from top to bottom."""
    lower_drop_caps(page.spans)
    spell_underscores(page.spans, page.graphics.horizontals)
    neighbours = _neighbouring_levels(page.spans)
    open_lines: dict[float, list[Span]] = {}  # the last one on each baseline
    chains: list[list[Span]] = []
    for span in sorted(page.spans, key=by_left):
        chain = open_lines.get(span.baseline)
        if chain and span.left - chain[-1].right < 0.3 * span.size and span.size >= chain[0].size:
            _extend(chain, span)
            continue
        near = neighbours.get(span.baseline) or (chain and [span.baseline])
        level = _find_line(span, near, open_lines) if near else None
        if level is None:
            chains.append([span])
            open_lines[span.baseline] = chains[-1]
        elif _extend(open_lines[level], span) and level != span.baseline:
            _move_to_larger(open_lines, level, span)
    two_way = page.two_way
    lines = [Line(in_reading_order(chain) if two_way else chain) for chain in chains]
    lines.sort(key=by_baseline)
    return _add_drawn_bullets(lines, page.graphics.dots) if page.graphics.dots else lines


def _neighbouring_levels(spans: list[Span]) -> dict[float, list[float]]:
    """For each baseline that may share a line with others: all of them, from top to bottom."""
    largest = {span.baseline: span.size for span in sorted(spans, key=by_size)}
    levels = sorted(largest)
    widest = _MAX_SCRIPT_SHIFT * max(largest.values(), default=0)
    neighbours: dict[float, list[float]] = {}
    for index, level in enumerate(levels):
        for lower in levels[index + 1 : index + _MAX_LEVELS]:
            if lower - level > widest:
                break
            if lower - level <= _MAX_SCRIPT_SHIFT * max(largest[level], largest[lower]):
                neighbours.setdefault(level, [level]).append(lower)
                neighbours.setdefault(lower, [lower]).insert(-1, level)
    return neighbours


def _find_line(span: Span, near: list[float], open_lines: dict[float, list[Span]]) -> float | None:
    """The baseline of the line that a span continues."""
    best, least = None, 1e9
    for level in near:
        chain = open_lines.get(level)
        if chain is None:
            continue
        last = chain[-1]
        shift = abs(level - span.baseline)
        if shift > _MAX_REACH * span.size:
            continue
        own = last.size if last.baseline == level else _size_on(chain, level)
        size, small = (own, span.size) if own > span.size else (span.size, own)
        if shift > _MAX_SCRIPT_SHIFT * size or span.left - last.right > WIDE_GAP * size:
            continue
        if shift > _BASELINE_SLACK * small and not 0.4 * size < small < SCRIPT_SIZE * size:
            continue
        # A script prefers the line that it hangs on to a line of other scripts.
        cost = shift - own
        if cost < least:
            best, least = level, cost
    return best


def _size_on(chain: list[Span], level: float) -> float:
    for span in chain[:-_MAX_SCRIPT_SPANS:-1]:
        if span.baseline == level:
            return span.size
    return chain[-1].size


def _extend(chain: list[Span], span: Span) -> bool:
    last = chain[-1]
    size = span.size if span.size > last.size else last.size
    if (
        span.text == last.text
        and span.left - last.left + abs(span.baseline - last.baseline) < 0.18 * size
    ):
        # Printed again a little aside, to look bold.
        last.font = last.font.styled(last.font.style | BOLD)
        return False
    gap = span.left - last.right
    if gap > WORD_GAP * size and not span.spaced:
        span.spaced = (
            gap > 0.5 * size
            or span.text.isascii()
            or not (IDEOGRAPH.match(span.text) and IDEOGRAPH.match(last.text[-1]))
        )
    elif gap < -size and last.baseline == span.baseline:
        span.spaced = True
    chain.append(span)
    return True


def _move_to_larger(open_lines: dict[float, list[Span]], level: float, span: Span) -> None:
    """A line that began with a script or a bullet takes the baseline of its text."""
    chain = open_lines[level]
    if span.size >= _size_on(chain, level) and len(chain) < 4:
        open_lines[span.baseline] = open_lines.pop(level)


def _add_drawn_bullets(lines: list[Line], dots: list[Box]) -> list[Line]:
    """Browsers and some word processors draw their bullets as shapes."""
    baselines = [line.baseline for line in lines]
    for dot in dots:
        middle = (dot.top + dot.bottom) / 2
        level = range(bisect_left(baselines, middle), bisect_right(baselines, middle + 8))
        near = [index for index in level if -6 < dot.left - lines[index].right < 6]
        for index in () if near else level:
            line = lines[index]
            if (
                0 < line.left - dot.right < 1.6 * line.size
                and dot.right - dot.left < 0.55 * line.size
                and line.text[0] not in BULLETS
            ):
                first = line.spans[0]
                bullet = Span("•", dot.left, dot.right, line.baseline, line.size, order=first.order)
                first.spaced = True
                lines[index] = Line([bullet, *line.spans])
    return lines
