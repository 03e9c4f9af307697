"""Finds the formulae in a line of text that plain characters could not show."""

from collections.abc import Container
from itertools import groupby
from operator import attrgetter

from tabdown.readers.pdf.elements.lines import Line
from tabdown.readers.pdf.formulas.spelling import FUNCTIONS, WORD, spell
from tabdown.readers.pdf.page import Font, Formula, Span

_PUNCTUATION = ".,;:"
_formula = attrgetter("formula")


def fold_inline(line: Line, markers: Container[int]) -> list[Span]:
    """The line's spans, with one span for each formula that has scripts or stacks.

    `markers` holds the ids of the spans that cite footnotes.
    """
    shifted = {
        id(span) for span in line.spans if span.baseline != line.baseline and line.script(span)
    }
    if not shifted and not any(map(_formula, line.spans)):
        return line.spans
    pieces = [
        piece
        for span in line.spans
        for piece in ((span,) if span.font.math or id(span) in shifted else _split_ends(span))
    ]
    folded: list[Span] = []
    for symbolic, group in groupby(
        pieces,
        lambda span: (
            span.font.math
            or (
                id(span) not in markers
                if id(span) in shifted
                else _is_symbolic(span.text, span.spaced)
            )
        ),
    ):
        run = list(group)
        if (
            symbolic
            and folded
            and id(run[0]) in shifted
            and any(s.font.math for s in run)
            and id(folded[-1]) not in markers
        ):
            *folded[-1:], name = _split_last_word(folded[-1])
            run.insert(0, name)
        folded += _fold(run, line, shifted) if symbolic else run
    return folded


def _split_last_word(span: Span) -> list[Span]:
    """The word that carries a script is the name of a function."""
    start = span.text.rfind(" ") + 1
    return [span.part(0, start - 1), span.part(start, len(span.text))] if start > 1 else [span]


def _is_symbolic(text: str, spaced: bool) -> bool:
    return (
        not any(map(str.isalpha, text))
        or text.strip("()") in FUNCTIONS
        or (text.isalpha() and len(text) == 1 and not spaced)
    )


def _split_ends(span: Span) -> list[Span]:
    """Digits and brackets at either end of some words may belong to the formula beside them."""
    if " " not in span.text or not WORD.search(span.text):
        return [span]
    text = span.text
    start, end = text.index(" "), text.rindex(" ") + 1
    head = start + 1 if not span.spaced and not any(map(str.isalpha, text[:start])) else 0
    tail = end - 1 if text[end:] in ("(", "[") else len(text)
    if head >= tail or (head, tail) == (0, len(text)):
        return [span]
    cuts = ((0, head - 1), (head, tail), (tail + 1, len(text)))
    return [span.part(first, last) for first, last in cuts if first < last]


def _fold(run: list[Span], line: Line, shifted: set[int]) -> list[Span]:
    level = [span for span in run if id(span) not in shifted]
    if len(level) == len(run) and not any(map(_formula, run)):
        return run
    if not any(span.font.math for span in level):
        return run
    after = []
    last = run[-1]
    if last.text[-1] in _PUNCTUATION and not last.formula and id(last) not in shifted:
        length = len(last.text[:-1].rstrip())
        after = [last.part(len(last.text) - 1, len(last.text))]
        run = run[:-1] + ([last.part(0, length)] if length else [])
    first = run[0]
    formula = Formula(spell(run, line), line.top, line.bottom)
    whole = Span("", first.left, run[-1].right, line.baseline, line.size, Font(), formula=formula)
    whole.spaced = first.spaced
    return [whole, *after]
