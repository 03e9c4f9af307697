"""Makes the lines of a page, with the bullets that are drawn or typed as letters."""

import re
from bisect import bisect_left, bisect_right
from collections import Counter
from dataclasses import replace

from tabdown.model import CODE
from tabdown.readers.pdf.elements.chains import chain_spans
from tabdown.readers.pdf.elements.lines import Line, by_baseline, join_row, line_of, with_space
from tabdown.readers.pdf.elements.measures import TAB
from tabdown.readers.pdf.elements.wording import BULLETS
from tabdown.readers.pdf.layout.direction import in_reading_order
from tabdown.readers.pdf.page import WORD_GAP, Box, Font, Page, Span

_MAY_BE_BULLET = re.compile(r"[o§Ø<>~=^¾ü¨ð¡¢¤]")
_WORD = re.compile(r"[^\W\d]{2}")
_MAX_LEVEL = 6  # lines on either side in which those level with one are sought
# In points.
_MAX_DOT_RISE = 8  # above the baseline of its line
_MAX_ICON = 9  # a picture this narrow may be a bullet
_AFTER_TEXT = 6  # a dot this close to the end of a line belongs to that line
_MIN_STRETCHED = 4  # words: fewer cells are evenly spaced by chance
# In ems.
_MAX_BULLET_GAP = 1.6  # a hanging indent
_MAX_STRETCHED = 1.1  # a space; the tightest tables that TeX sets by default have 1.2
_SAME_SPACE = 0.06  # kerning
_MIN_RING_GAP = 0.45  # after an "o" that is a bullet: more than a word space
_MAX_BULLET = 0.55  # a larger dot is the key of a chart


def build_lines(page: Page) -> list[Line]:
    """The page's lines, each ending at a wide gap, from top to bottom."""
    chains = chain_spans(page.spans)
    if page.two_way:
        chains = list(map(in_reading_order, chains))
    lines = _with_typed_bullets(
        _with_stretched_joined(sorted(map(line_of, chains), key=by_baseline))
    )
    icons = [
        box
        for box in page.graphics.images
        if max(box.right - box.left, box.bottom - box.top) < _MAX_ICON
    ]
    lefts = Counter([round(box.left) for box in icons])
    dots = page.graphics.dots + [box for box in icons if lefts[round(box.left)] > 1]
    return _with_drawn_bullets(lines, dots) if dots else lines


def _with_stretched_joined(lines: list[Line]) -> list[Line]:
    """The words of a justified line may stand as far apart as cells, but all equally far."""
    runs: list[list[Line]] = []
    for line in lines:
        if runs and runs[-1][-1].baseline == line.baseline and _goes_on_evenly(runs[-1], line):
            runs[-1].append(line)
        else:
            runs.append([line])
    if len(runs) == len(lines):
        return lines
    return [each for run in runs for each in ([join_row(run)] if _is_sentence(run) else run)]


def _goes_on_evenly(run: list[Line], line: Line) -> bool:
    gap = line.left - run[-1].right
    is_even = len(run) == 1 or abs(gap - run[1].left + run[0].right) < _SAME_SPACE * line.size
    return 0 < gap < _MAX_STRETCHED * line.size and is_even


def _is_sentence(run: list[Line]) -> bool:
    if len(run) < _MIN_STRETCHED or any(line.style & CODE or line.has_math for line in run):
        return False
    return any(line.text[0].islower() for line in run)


def _with_typed_bullets(lines: list[Line]) -> list[Line]:
    """A font of symbols gives its bullets as letters or signs. Word's own ring is an "o"."""
    lines = [_with_ring_apart(line) if line.text.startswith("o ") else line for line in lines]
    signs = [
        index
        for index, line in enumerate(lines)
        if len(line.spans[0].text) == 1 and _MAY_BE_BULLET.match(line.text) and not line.has_math
    ]
    leading = [index for index in signs if _leads_words(lines, index)]
    counts = Counter((lines[index].text[0], round(lines[index].left)) for index in leading)
    lines = list(lines)
    for index in leading:
        first, *rest = lines[index].spans
        if first.text == "o" or counts[first.text, round(first.left)] > 1:
            lines[index] = line_of([replace(first, text="•", font=Font()), *rest])
    return lines


def _with_ring_apart(line: Line) -> Line:
    """In the font of its text, the ring is told from a word by the wide space after it."""
    ring, word, *_ = line.words()
    rest = line.after(1)
    if not rest or word.left - ring.right < _MIN_RING_GAP * line.size or word.text[0].islower():
        return line
    return line_of([replace(ring, font=Font()), *rest.spans])


def _leads_words(lines: list[Line], index: int) -> bool:
    line = lines[index]
    sign, *rest = line.spans
    level = [
        other
        for other in lines[max(index - _MAX_LEVEL, 0) : index + _MAX_LEVEL]
        if abs(other.baseline - line.baseline) < line.size / 2
    ]
    rest = rest or [o.spans[0] for o in level if 0 < o.left - line.right < TAB * o.size]
    if not rest or any(0 < line.left - other.right < TAB * other.size for other in level):
        return False
    words = rest[0]
    apart = words.left - sign.right > WORD_GAP * words.size and not line.script(sign)
    return apart and sign.font.name != words.font.name and _WORD.search(words.text) is not None


def _with_drawn_bullets(lines: list[Line], dots: list[Box]) -> list[Line]:
    """Browsers and some word processors draw their bullets as shapes."""
    baselines = [line.baseline for line in lines]
    lines = list(lines)
    for dot in dots:
        middle = (dot.top + dot.bottom) / 2
        level = range(
            bisect_left(baselines, middle), bisect_right(baselines, middle + _MAX_DOT_RISE)
        )
        if any(lines[index].left < dot.left < lines[index].right + _AFTER_TEXT for index in level):
            continue
        for index in level:
            line = lines[index]
            if (
                0 < line.left - dot.right < _MAX_BULLET_GAP * line.size
                and dot.right - dot.left < _MAX_BULLET * line.size
                and line.text[0] not in BULLETS
            ):
                first, *rest = line.spans
                bullet = Span("•", dot.left, dot.right, line.baseline, line.size, order=first.order)
                lines[index] = line_of([bullet, with_space(first), *rest])
    return lines
