"""Writes blocks as GitHub Flavored Markdown, and numbers footnotes as they are met."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from tabdown.model import (
    Block,
    Cell,
    CodeBlock,
    Heading,
    Inline,
    ListBlock,
    ListItem,
    MathBlock,
    Note,
    Paragraph,
    Quote,
    Region,
    Rule,
    Table,
    Verbatim,
    as_cell,
)
from tabdown.options import Options
from tabdown.writer.escaping import Setting
from tabdown.writer.headers import join_header
from tabdown.writer.html_tables import has_merged_cells, write_html_table
from tabdown.writer.inline import write_inlines
from tabdown.writer.pieces import fence_for
from tabdown.writer.sanitize import clean_latex, clean_text
from tabdown.writer.table_pages import split_by_page
from tabdown.writer.tables import TASK_BOXES, flatten, lay_out, write_grid
from tabdown.writer.verbatim import disarm_links

DEEPEST_HEADING = 6
LARGEST_LIST_NUMBER = 999_999_999  # Markdown allows nine digits
LANGUAGE = re.compile(r"[\w+#.-]*")
LOOKS_LIKE_TASK = re.compile(r"\[[ xX]\](?:\s|$)")
INTERRUPTS_PARAGRAPH = re.compile(r"(?:[-*]|1[.)]) ")
LEADING_BLANK_LINES = re.compile(r"\A(?:[ \t]*\n)+")
# Most cells: nothing to clean, escape or trim. One dollar sign cannot open a formula.
PLAIN_CELL = re.compile(r"(?! )-?\$?[ \"#%'()+,./0-9:;=>?@A-Za-z£À-ž€-]*+(?<! )")
NOTE_INDENT = 4
LINES_PER_PULSE = 1000  # a few hundredths of a second in the tab


class Part(NamedTuple):
    """A block, a list's item or a table's rows on one page, and the separator before it."""

    separator: str
    text: str
    regions: tuple[Region, ...]
    continues: bool = False  # whether anything put before it would break its block


class BlockWriter:
    def __init__(self, options: Options, pulse: Callable[[], None]) -> None:
        self._options = options
        self._pulse = pulse
        self._lines_written = 0
        self._numbers: dict[Note, int] = {}
        self._notes: list[Note] = []

    def parts(self, blocks: list[Block], in_item: bool = False) -> Iterator[Part]:
        previous: Block | None = None
        alternate = False
        for block in blocks:
            if isinstance(block, ListBlock):
                # Two lists in a row would merge, unless their markers differ.
                changed = _same_kind(previous, block) and not alternate
                for index, (text, item) in enumerate(self._items(block, changed)):
                    hugs = in_item and isinstance(previous, Paragraph)
                    tight = index or (hugs and INTERRUPTS_PARAGRAPH.match(text))
                    regions = tuple(region for each in item.blocks for region in each.regions)
                    yield Part("\n" if tight else "\n\n", text, regions or block.regions)
                    previous, alternate = block, changed
            elif text := self._leaf(block, in_item):
                if isinstance(block, Table):
                    for index, (rows, regions) in enumerate(split_by_page(text, block)):
                        yield Part("\n" if index else "\n\n", rows, regions, continues=index > 0)
                else:
                    yield Part("\n\n", text, block.regions)
                previous = block

    def note_parts(self) -> Iterator[Part]:
        """The footnotes cited so far, and those that they cite in turn."""
        for number, note in enumerate(self._notes, 1):
            body = self._blocks(note.blocks)
            if not all(isinstance(block, Paragraph) for block in note.blocks):
                body = (
                    "\n" + body
                )  # Other blocks need the indent to be known from their first line.
            text = _hang(f"[^{number}]: ", body, NOTE_INDENT)
            yield Part("\n\n", text, tuple(r for block in note.blocks for r in block.regions))

    def _blocks(self, blocks: list[Block], in_item: bool = False) -> str:
        joined = "".join([part.separator + part.text for part in self.parts(blocks, in_item)])
        return joined.lstrip("\n")

    def _leaf(self, block: Block, in_item: bool) -> str:
        match block:
            case Paragraph(inlines):
                return self._inlines(inlines, Setting.PARAGRAPH)
            case Heading(level, inlines):
                text = self._inlines(inlines, Setting.HEADING)
                return text and f"{'#' * min(max(level, 1), DEEPEST_HEADING)} {text}"
            case CodeBlock():
                return _code(block)
            case MathBlock(latex):
                latex = clean_latex(latex)
                return latex and f"$${latex}$$"
            case Quote(blocks):
                body = self._blocks(blocks)
                return body and "\n".join(f"> {line}" if line else ">" for line in body.split("\n"))
            case Table():
                return self._table(block)
            case Rule():
                return "___" if in_item else "---"  # "- ---" would be one rule, not a list
            case Verbatim(markdown):
                return disarm_links(_trim_lines(markdown))
        raise TypeError(f"not a block: {block!r}")

    def _items(self, block: ListBlock, alternate: bool) -> Iterator[tuple[str, ListItem]]:
        bodies = [self._item_body(item) for item in block.items]
        if not any(bodies):
            return
        for index, (item, body) in enumerate(zip(block.items, bodies, strict=True)):
            if block.start is not None:
                number = min(max(block.start, 0) + index, LARGEST_LIST_NUMBER)
                marker = f"{number}{')' if alternate else '.'} "
            elif body:
                marker = "* " if alternate else "- "
            else:
                continue  # An empty numbered item stays, to keep the numbers after it.
            yield _hang(marker, body, len(marker)), item

    def _item_body(self, item: ListItem) -> str:
        body = self._blocks(item.blocks, in_item=True)
        if item.checked is None:
            return "\\" + body if LOOKS_LIKE_TASK.match(body) else body
        box = TASK_BOXES[item.checked]
        if item.blocks and isinstance(item.blocks[0], Paragraph) and body:
            return box + body
        return f"{box.rstrip()}\n\n{body}".rstrip()

    def _table(self, table: Table) -> str:
        if self._options.html_tables and has_merged_cells(table):
            return write_html_table(table, partial(self._inlines, setting=Setting.CELL))
        titles, table = join_header(table)
        title = self._blocks(titles)
        grid = lay_out(table, self._cell, self._options.limits, self._pulse)
        return "\n\n".join(filter(None, (title, write_grid(grid, table.header_rows > 0))))

    def _cell(self, cell: Cell | str) -> str:
        if isinstance(cell, str) and PLAIN_CELL.fullmatch(cell):
            return cell
        return self._inlines(flatten(as_cell(cell).blocks), Setting.CELL).replace("|", "\\|")

    def _inlines(self, inlines: list[Inline], setting: Setting) -> str:
        self._lines_written += 1
        if not self._lines_written % LINES_PER_PULSE:
            self._pulse()
        return write_inlines(inlines, setting, self._options.image_links, self._number)

    def _number(self, note: Note) -> int:
        if note not in self._numbers:
            self._notes.append(note)
            self._numbers[note] = len(self._notes)
        return self._numbers[note]


def _same_kind(previous: Block | None, block: ListBlock) -> bool:
    return isinstance(previous, ListBlock) and (previous.start is None) == (block.start is None)


def _code(block: CodeBlock) -> str:
    code = _trim_lines(block.code)
    fence = fence_for(code, 3)
    language = block.language if LANGUAGE.fullmatch(block.language) else ""
    return code and f"{fence}{language}\n{code}\n{fence}"


def _trim_lines(text: str) -> str:
    return LEADING_BLANK_LINES.sub("", clean_text(text).rstrip())


def _hang(marker: str, body: str, indent: int) -> str:
    """Put `body` after `marker`, with its later lines indented."""
    first, *rest = body.split("\n")
    lines = [marker + first if first else marker.rstrip()]
    return "\n".join(lines + [" " * indent + line if line else "" for line in rest])
