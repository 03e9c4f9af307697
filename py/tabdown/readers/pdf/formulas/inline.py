"""Finds the formulae in a line of text that plain characters could not show."""

from collections.abc import Container
from itertools import groupby

from tabdown.readers.pdf.formulas.spelling import FUNCTIONS, WORD, spell
from tabdown.readers.pdf.layout.lines import Line
from tabdown.readers.pdf.page import Font, Formula, Span

_PUNCTUATION = ".,;:"


def fold_inline(line: Line, markers: Container[int]) -> list[Span]:
    """The line's spans, with one span for each formula that has scripts or stacks.

    `markers` holds the ids of the spans that cite footnotes.
    """
    if not any(span.formula or line.script(span) for span in line.spans):
        return line.spans
    pieces = [piece for span in line.spans for piece in _split_ends(span, line)]
    folded: list[Span] = []
    for symbolic, group in groupby(
        pieces, lambda span: _is_symbolic(span, line) and id(span) not in markers
    ):
        run = list(group)
        folded += _fold(run, line) if symbolic else run
    return folded


def _is_symbolic(span: Span, line: Line) -> bool:
    if span.font.math or line.script(span):
        return True
    text = span.text
    return (
        not any(map(str.isalpha, text))
        or text.strip("()") in FUNCTIONS
        or (text.isalpha() and len(text) == 1 and not span.spaced)
    )


def _split_ends(span: Span, line: Line) -> list[Span]:
    """Digits and brackets at either end of some words may belong to the formula beside them."""
    if span.font.math or " " not in span.text or not WORD.search(span.text) or line.script(span):
        return [span]
    text = span.text
    start, end = text.index(" "), text.rindex(" ") + 1
    head = start + 1 if not span.spaced and not any(map(str.isalpha, text[:start])) else 0
    tail = end - 1 if text[end:] in ("(", "[") else len(text)
    if head >= tail or (head, tail) == (0, len(text)):
        return [span]
    cuts = ((0, head - 1), (head, tail), (tail + 1, len(text)))
    return [span.part(first, last) for first, last in cuts if first < last]


def _fold(run: list[Span], line: Line) -> list[Span]:
    after = []
    last = run[-1]
    if last.text[-1] in _PUNCTUATION and not last.formula and not line.script(last):
        length = len(last.text[:-1].rstrip())
        after = [last.part(len(last.text) - 1, len(last.text))]
        run = run[:-1] + ([last.part(0, length)] if length else [])
    needs_latex = any(span.formula or line.script(span) for span in run)
    if not needs_latex or not any(span.font.math and not line.script(span) for span in run):
        return run + after
    first = run[0]
    formula = Formula(spell(run, line), line.top, line.bottom)
    whole = Span("", first.left, run[-1].right, line.baseline, line.size, Font(), formula=formula)
    whole.spaced = first.spaced
    return [whole, *after]
