"""Collects running text into paragraphs, collapsing white space as a browser does."""

import re
from typing import NamedTuple, Protocol

from tabdown.model import PLAIN, Block, Inline, LineBreak, Paragraph, Style, Text
from tabdown.readers.html.tree import Element, Node

# Hints for line breaking, which would split words for a search or a tokeniser.
_BREAK_HINTS = re.compile("[\xad\u200b\ufeff]")


class Context(NamedTuple):
    """What an element inherits from those around it."""

    style: Style = PLAIN
    link: str | None = None
    keeps_lines: bool = False
    nesting: int = 0  # lists, quotes and tables

    def nested(self) -> "Context":
        return Context(self.style, self.link, self.keeps_lines, self.nesting + 1)


class Flow:
    __slots__ = ("_inlines", "_space", "blocks")

    def __init__(self) -> None:
        self.blocks: list[Block] = []
        self._inlines: list[Inline] = []
        self._space: Context | None = None  # of a space that is written only if more follows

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
        if self._space is None and text[:1].isspace():
            self._space = context
        if words := " ".join(text.split()):
            self.add_inline(Text(words, context.style, context.link))
            if text[-1].isspace():
                self._space = context

    def add_inline(self, inline: Inline) -> None:
        inlines, space = self._inlines, self._space
        if space and inlines and not isinstance(last := inlines[-1], LineBreak):
            if _continues(inline, space):
                assert isinstance(inline, Text)
                inline.text = f" {inline.text}"
            elif _continues(last, space):
                assert isinstance(last, Text)
                last.text += " "
            else:
                inlines.append(Text(" ", space.style, space.link))
        self._space = None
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


def _continues(inline: Inline, space: Context) -> bool:
    return isinstance(inline, Text) and inline.style == space.style and inline.link == space.link


class Walker(Protocol):
    """What the readers of lists and tables need in order to read their content."""

    def walk(self, nodes: list[Node], flow: Flow, context: Context) -> None: ...

    def blocks(self, nodes: list[Node], context: Context) -> list[Block]: ...

    def inside(self, element: Element, context: Context) -> Context: ...
