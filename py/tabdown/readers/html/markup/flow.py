"""Collects running text into paragraphs, collapsing white space as a browser does."""

import re
from typing import NamedTuple, Protocol

from tabdown.model import PLAIN, Block, Inline, LineBreak, Paragraph, Style, Text
from tabdown.readers.html.tree import Element, Node

# Hints for line breaking, which would split words for a search or a tokeniser.
_BREAK_HINTS = re.compile("[\xad\u200b\ufeff]")
# Not a lone letter, which may be a drop capital, nor the start of a price or a decimal.
_WORD_END = re.compile(r"\w\w|\d$|[:)%!?]$|[^\W\d][.,]")
_NUMBER_START = re.compile(r"[$€£¥(]?\d")
_WORD_OR_AMOUNT = re.compile(r"[-+(]?[$€£¥]?\w|[“‘(]")
_WHOLE_END = re.compile(r"[\w:)%!?”€]$|\D[.,]$")
_SUSPECTED, _LAID_OUT = 1, 2


class Context(NamedTuple):
    """What an element inherits from those around it."""

    style: Style = PLAIN
    link: str | None = None
    keeps_lines: bool = False
    nesting: int = 0  # lists, quotes and tables

    def nested(self) -> "Context":
        return Context(self.style, self.link, self.keeps_lines, self.nesting + 1)


class Flow:
    __slots__ = ("_gap", "_inlines", "_space", "blocks")

    def __init__(self) -> None:
        self.blocks: list[Block] = []
        self._inlines: list[Inline] = []
        self._space: Context | None = None  # of a space that is written only if more follows
        self._gap = 0

    def add_text(self, text: str, context: Context) -> None:
        if context.keeps_lines and "\n" in text:
            first, *others = text.split("\n")
            self.add_text(first, context)
            for line in others:
                self.break_line()
                self.add_text(line, context)
            return
        if not text.isascii():
            text = _BREAK_HINTS.sub("", text)
        if self._space is None and (
            text[:1].isspace() or (self._gap and self._new_word(text, context))
        ):
            self._space = context
        if words := " ".join(text.split()):
            self.add_inline(Text(words, context.style, context.link))
            if text[-1].isspace():
                self._space = context

    def suspect_gap(self) -> None:
        """Put a space before the next text, if it seems to start a word."""
        self._gap = max(self._gap, _SUSPECTED)

    def expect_gap(self) -> None:
        """Put a space before the next text, unless it completes a price or is a single letter."""
        self._gap = _LAID_OUT

    def _new_word(self, text: str, context: Context) -> bool:
        last = self._inlines[-1] if self._inlines else None
        if self._gap == _LAID_OUT and isinstance(last, Text):
            # Pages set a word letter by letter to animate it, and a first letter to enlarge it.
            if len(last.text) == 1 and last.text.isalpha() and text[:1].islower():
                return False
            return bool(_WHOLE_END.search(last.text[-2:]) and _WORD_OR_AMOUNT.match(text))
        if not isinstance(last, Text) or not _WORD_END.search(last.text[-2:]):
            return False
        is_linked = bool(last.link and context.link)
        return (
            text[:1].isupper()
            or bool(_NUMBER_START.match(text))
            or (is_linked and text[:1].isalpha())
        )

    def add_inline(self, inline: Inline) -> None:
        inlines, space = self._inlines, self._space
        if space and inlines and not isinstance(last := inlines[-1], LineBreak):
            # Joined to a neighbour where it can be, to save the writer a run.
            look = space.style, space.link
            if isinstance(inline, Text) and (inline.style, inline.link) == look:
                inline.text = f" {inline.text}"
            elif isinstance(last, Text) and (last.style, last.link) == look:
                last.text += " "
            else:
                inlines.append(Text(" ", space.style, space.link))
        self._space, self._gap = None, 0
        inlines.append(inline)

    def break_line(self) -> None:
        """Two breaks in a row leave a blank line, which is how a paragraph looks."""
        if not self._inlines:
            return
        if isinstance(self._inlines[-1], LineBreak):
            self.end_paragraph()
        else:
            self._inlines.append(LineBreak())

    def end_paragraph(self) -> None:
        if inlines := self._inlines:
            if isinstance(inlines[-1], LineBreak):
                inlines.pop()
            self.blocks.append(Paragraph(inlines))
            self._inlines = []

    def add_block(self, block: Block) -> None:
        self.end_paragraph()
        self.blocks.append(block)


class Walker(Protocol):
    """What the readers of lists and tables need in order to read their content."""

    def walk(self, nodes: list[Node], flow: Flow, context: Context) -> None: ...

    def blocks(self, nodes: list[Node], context: Context) -> list[Block]: ...

    def inside(self, element: Element, context: Context) -> Context: ...
