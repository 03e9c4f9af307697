"""Gathers Word's flat run of paragraphs into lists, quotes and code blocks."""

from tabdown.model import (
    CODE,
    Block,
    CodeBlock,
    Inline,
    LineBreak,
    ListItem,
    Math,
    MathBlock,
    Paragraph,
    Quote,
    Text,
)
from tabdown.readers.docx.numbering import Marker
from tabdown.readers.ooxml.lists import ListNester, Position
from tabdown.readers.ooxml.symbols import CHECK_BOXES


class Flow:
    def __init__(self, depth: int) -> None:
        self._depth = depth
        self._lists = ListNester([], depth)
        self._quoted: ListNester | None = None
        self._code: list[str] = []
        self._code_indent = 0

    def finish(self) -> list[Block]:
        self._end_code()
        return self._lists.blocks

    def add(self, blocks: list[Block], indent: int = 0, quoted: bool = False) -> None:
        """Add blocks, inside the list item that their indent places them under, if any."""
        self._target(indent, quoted).blocks_at(indent).extend(blocks)

    def add_item(self, blocks: list[Block], marker: Marker, quoted: bool) -> None:
        item = ListItem(blocks, CHECK_BOXES.get(marker.label))
        if marker.is_bullet and item.checked is None:
            item.checked = _take_check_box(blocks)
        self._target(0, quoted).add(item, marker.position, marker.number)

    def add_if_task(self, blocks: list[Block], indent: int) -> bool:
        checked = _take_check_box(blocks)
        if checked is not None:
            self._target(0, False).add(ListItem(blocks, checked), Position(0, indent or 1))
        return checked is not None

    def add_code(self, line: str, indent: int) -> None:
        if not self._code:
            self._code_indent = indent
        self._code.append(line)

    def add_blank_line(self) -> None:
        if self._code:
            self._code.append("")

    def _target(self, indent: int, quoted: bool) -> ListNester:
        if self._code:
            self._end_code()
        if not quoted:
            self._quoted = None
            return self._lists
        if self._quoted is None:
            self._quoted = ListNester([], self._depth + 1)
            self._lists.blocks_at(indent).append(Quote(self._quoted.blocks))
        return self._quoted

    def _end_code(self) -> None:
        code = "\n".join(self._code).strip("\n")
        self._code = []
        if code.strip():
            self.add([CodeBlock(code)], self._code_indent)


def code_line(inlines: list[Inline], styled_as_code: bool) -> str | None:
    """The paragraph as a line of code, if it is one and holds nothing that code cannot."""
    pieces = []
    for each in inlines:
        if isinstance(each, LineBreak):
            pieces.append("\n")
        elif isinstance(each, Text) and (
            styled_as_code or each.text.isspace() or (each.style & CODE and not each.link)
        ):
            pieces.append(each.text)
        else:
            return None
    return "".join(pieces).replace("\xa0", " ")


def tidy(inlines: list[Inline]) -> list[Inline]:
    """Tabs become spaces, and space or line breaks at either end go."""
    start, end = 0, len(inlines)
    while start < end and _is_blank(inlines[start]):
        start += 1
    while start < end and _is_blank(inlines[end - 1]):
        end -= 1
    kept = inlines[start:end]
    ends_in_space = False
    for each in kept:
        if isinstance(each, Text):
            if "\t" in each.text or "\n" in each.text:
                spaced = each.text.replace("\t", " ").replace("\n", " ")
                each.text = spaced.lstrip(" ") if ends_in_space else spaced
            ends_in_space = not each.text or each.text[-1] == " "
        else:
            ends_in_space = False
    if kept and isinstance(first := kept[0], Text):
        first.text = first.text.lstrip()
    if kept and isinstance(last := kept[-1], Text):
        last.text = last.text.rstrip()
    return kept


def split_at_equations(inlines: list[Inline], positions: list[int]) -> list[Block]:
    blocks: list[Block] = []
    start = 0
    for position in (*positions, len(inlines)):
        if text := tidy(inlines[start:position]):
            blocks.append(Paragraph(text))
        if position < len(inlines) and isinstance(equation := inlines[position], Math):
            blocks.append(MathBlock(equation.latex))
        start = position + 1
    return blocks


def _is_blank(inline: Inline) -> bool:
    return isinstance(inline, LineBreak) or (isinstance(inline, Text) and inline.text.isspace())


def _take_check_box(blocks: list[Block]) -> bool | None:
    """Remove the box that a paragraph starts with. A line of several boxes is not one task."""
    paragraph = blocks[0] if blocks else None
    if not isinstance(paragraph, Paragraph):
        return None
    first = paragraph.inlines[0]
    if not isinstance(first, Text) or first.text[:1] not in CHECK_BOXES:
        return None
    rest = "".join(each.text for each in paragraph.inlines if isinstance(each, Text))[1:]
    if not rest.strip() or any(box in rest for box in CHECK_BOXES):
        return None
    checked = CHECK_BOXES[first.text[0]]
    first.text = first.text[1:] or " "
    paragraph.inlines = tidy(paragraph.inlines)
    return checked
