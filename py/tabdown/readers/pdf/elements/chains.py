"""Joins spans into lines by where they stand, whatever order they were drawn in."""

from itertools import pairwise
from math import inf

from tabdown.model import BOLD
from tabdown.readers.pdf.elements.lines import SCRIPT_SIZE, by_left, by_size, copy_of, with_space
from tabdown.readers.pdf.elements.wording import IDEOGRAPH
from tabdown.readers.pdf.page import WIDE_GAP, WORD_GAP, Span

# In ems.
_BASELINE_SLACK = 0.3  # between baselines of one size in a line
_MAX_SCRIPT_SHIFT = 0.56  # of the line: more is the next line
_MAX_REACH = 1.2  # the same, in ems of the script
_WORD_SPACE = 0.3  # a gap up to this needs no search for a better line
_OVERPRINT = 0.18  # how far aside text is printed again to look bold
_IDEOGRAPH_SPACE = 0.5  # justified ideographs stand up to this far apart
_MIN_SCRIPT_SIZE = 0.4  # of its line's size: smaller text only happens to stand beside it
# Characters in the drawing order. Text drawn so far apart, with more than a word space between,
# is of two columns with a narrow gutter. If not, its row joins it up again.
_DRAWN_APART = 200
_NARROW_GUTTER = 0.45  # ems
# These bound the work on a cloud of labels.
_MAX_SCRIPT_SPANS = 40
_MAX_LEVELS = 24
_MAX_LEADING_SPANS = 3  # a bullet, a number or a script before a line's own text


def chain_spans(spans: list[Span]) -> list[list[Span]]:
    """The spans of each line, from left to right. A line ends at a wide gap."""
    neighbours = _neighbouring_levels(spans)
    open_lines: dict[float, list[Span]] = {}  # the last one on each baseline
    chains: list[list[Span]] = []
    for span in sorted(spans, key=by_left):
        chain = open_lines.get(span.baseline)
        if (
            chain
            and span.left - chain[-1].right < _WORD_SPACE * span.size
            and span.size >= chain[0].size
        ):
            _extend(chain, span)
            continue
        near = neighbours.get(span.baseline) or (chain and [span.baseline])
        level = _find_line(span, near, open_lines) if near else None
        if level is None:
            chains.append([span])
            open_lines[span.baseline] = chains[-1]
            continue
        chain = open_lines[level]
        _extend(chain, span)
        # A line that began with a script or a bullet takes the baseline of its text.
        if len(chain) <= _MAX_LEADING_SPANS and span.size >= _size_on(chain, level):
            open_lines[span.baseline] = open_lines.pop(level)
    return chains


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
    best, least = None, inf
    for level in near:
        chain = open_lines.get(level)
        shift = abs(level - span.baseline)
        if chain is None or shift > _MAX_REACH * span.size:
            continue
        last = chain[-1]
        own = last.size if last.baseline == level else _size_on(chain, level)
        size, small = (own, span.size) if own > span.size else (span.size, own)
        gap = span.left - last.right
        if shift > _MAX_SCRIPT_SHIFT * size or gap > WIDE_GAP * size:
            continue
        if gap > _NARROW_GUTTER * size and _are_drawn_apart(last, span):
            continue
        # Words below a large number lie under it, where a script would stand after it.
        if (
            shift > _BASELINE_SLACK * small
            and gap < -size
            and min(len(last.text), len(span.text)) > _MAX_LEADING_SPANS
        ):
            continue
        is_script = _MIN_SCRIPT_SIZE * size < small < SCRIPT_SIZE * size
        # A script prefers the line that it hangs on to a line of other scripts.
        if (is_script or shift <= _BASELINE_SLACK * small) and shift - own < least:
            best, least = level, shift - own
    return best


def _are_drawn_apart(last: Span, span: Span) -> bool:
    return abs(span.order - last.order - len(last.text)) > _DRAWN_APART and len(last.text) > 1


def _size_on(chain: list[Span], level: float) -> float:
    for span in chain[:-_MAX_SCRIPT_SPANS:-1]:
        if span.baseline == level:
            return span.size
    return chain[-1].size


def _around(span: Span, host: Span) -> list[Span]:
    """A browser draws a raised "th" last, into the blank that its line has left for it."""
    slack = WORD_GAP * host.size
    for before, after in pairwise(host.words()):
        if before.right - slack < span.left and span.right < after.left + slack:
            end, start = before.order + len(before.text) - host.order, after.order - host.order
            return [
                host.part(0, end),
                with_space(span, span.left - before.right > slack),
                with_space(host.part(start, len(host.text)), after.left - span.right > slack),
            ]
    return []


def _extend(chain: list[Span], span: Span) -> None:
    last = chain[-1]
    size = span.size if span.size > last.size else last.size
    if (
        span.text == last.text
        and span.left - last.left + abs(span.baseline - last.baseline) < _OVERPRINT * size
    ):
        chain[-1] = copy_of(last)
        chain[-1].font = last.font.styled(last.font.style | BOLD)
        return
    gap = span.left - last.right
    if span.right < last.right and (parts := _around(span, last)):
        chain[-1:] = parts
    elif span.spaced:
        chain.append(span)
    elif gap > WORD_GAP * size:
        unspaced = IDEOGRAPH.match(span.text) and IDEOGRAPH.match(last.text[-1])
        chain.append(with_space(span, gap > _IDEOGRAPH_SPACE * size or not unspaced))
    else:
        chain.append(with_space(span, gap < -size and last.baseline == span.baseline))
