"""Finishes the inline content of one paragraph."""

import re

from tabdown.model import (
    BOLD,
    CODE,
    SUBSCRIPT,
    SUPERSCRIPT,
    Block,
    Inline,
    LineBreak,
    Math,
    MathBlock,
    Paragraph,
    Text,
)

_SPACES = re.compile("[ \t\n]+")


def code_line(inlines: list[Inline], styled_as_code: bool) -> str | None:
    """The paragraph as a line of code, if it is one and holds nothing that code cannot."""
    pieces = []
    for each in inlines:
        if isinstance(each, LineBreak):
            pieces.append("\n")
        elif isinstance(each, Text) and (styled_as_code or _fits_code(each)):
            pieces.append(each.text)
        else:
            return None
    return "".join(pieces).replace("\xa0", " ")


def tidy(inlines: list[Inline]) -> list[Inline]:
    """Tabs and spaces that only align text become one space, and none stays at either end."""
    start, end = 0, len(inlines)
    while start < end and _is_blank(inlines[start]):
        start += 1
    while start < end and _is_blank(inlines[end - 1]):
        end -= 1
    kept = inlines[start:end]
    ends_in_space = False
    for each in kept:
        if isinstance(each, Text):
            text = each.text
            if "\t" in text or "\n" in text or ("  " in text and not each.style & CODE):
                each.text = text = _SPACES.sub(" ", text)
            if ends_in_space and text[:1] == " ":
                each.text = text[1:]
            ends_in_space = text[-1:] == " "
        else:
            ends_in_space = False
    if kept and isinstance(first := kept[0], Text):
        first.text = first.text.lstrip()
    if kept and isinstance(last := kept[-1], Text):
        last.text = last.text.rstrip()
    return kept


def split_at_equations(inlines: list[Inline], positions: list[int]) -> list[Block]:
    if not positions:
        return [Paragraph(text)] if (text := tidy(inlines)) else []
    blocks: list[Block] = []
    start = 0
    for position in (*positions, len(inlines)):
        if text := tidy(inlines[start:position]):
            blocks.append(Paragraph(text))
        if position < len(inlines) and isinstance(equation := inlines[position], Math):
            blocks.append(MathBlock(equation.latex))
        start = position + 1
    return blocks


def _fits_code(text: Text) -> bool:
    is_plain_code = text.style & (CODE | SUBSCRIPT | SUPERSCRIPT) == CODE and not text.link
    return is_plain_code or text.text.isspace()


def _is_blank(inline: Inline) -> bool:
    return isinstance(inline, LineBreak) or (isinstance(inline, Text) and inline.text.isspace())


def heading_inlines(inlines: list[Inline]) -> list[Inline]:
    """Bold adds nothing to a heading."""
    for each in inlines:
        if isinstance(each, Text):
            each.style &= ~BOLD
    return tidy(inlines)
