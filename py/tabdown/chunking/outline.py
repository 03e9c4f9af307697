"""Finds the blocks of a Markdown text that matter to cutting: headings, tables and code."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate

FENCE = re.compile(r"((?:[ \t>]|[-*+] |\d{1,9}[.)] )*)(`{3,}(?=[^`]*$)|~{3,})")
ATX_HEADING = re.compile(r" {0,3}(#{1,6})(?:[ \t]+(.*)|\s*$)")
UNDERLINE = re.compile(r" {0,3}(=+|-+)\s*$")
DELIMITER_ROW = re.compile(r"(?=[^|]*\|)[ \t>|:]*-[-|: \t]*\r?$")
COMMENT = re.compile(r"<!--.*-->\s*$")
TITLE_MARKUP = re.compile(
    r"\\([!-/:-@\[-`{-~])|\[\^\d+\]|\]\([^()\s]*\)|\[(?=[^\[\]]*\]\()|\*+|`+| #+$"
)


@dataclass(slots=True)
class Block:
    """A block runs to the start of the next, so it owns the blank lines after it."""

    start: int
    level: int = 0  # above zero for a heading
    title: str = ""
    leads_in: bool = False  # a heading or page marker, which belongs with what follows
    indented: bool = False
    # For a table or code: where its rows lie, and what a piece of them needs around it.
    body: range = range(0)
    opening: str = ""
    closing: str = ""


class Outline:
    def __init__(self, text: str) -> None:
        self.blocks = list(_Scanner(text).blocks()) or [Block(0)]
        self.blocks[0].start = 0
        self._starts = [block.start for block in self.blocks]
        self._paths = list(_heading_paths(self.blocks))

    def index_at(self, position: int) -> int:
        return bisect_right(self._starts, position) - 1

    def block_at(self, position: int) -> Block:
        return self.blocks[self.index_at(position)]

    def first_content(self, position: int) -> int:
        """The index of the first block from `position` on that is more than a lead-in."""
        index = self.index_at(position)
        while self.blocks[index].leads_in and index + 1 < len(self.blocks):
            index += 1
        return index

    def headings(self, start: int, end: int) -> tuple[str, ...]:
        """The headings above the first content in a span, outermost first."""
        index, last = self.index_at(start), self.index_at(end - 1)
        while self.blocks[index].leads_in and index < last:
            index += 1
        return self._paths[index]


def _heading_paths(blocks: list[Block]) -> Iterator[tuple[str, ...]]:
    above: list[Block] = []
    path: tuple[str, ...] = ()
    for block in blocks:
        if block.level:
            above = [*(each for each in above if each.level < block.level), block]
            path = tuple(each.title for each in above)
        yield path


class _Scanner:
    def __init__(self, text: str) -> None:
        self.text = text
        self.lines = text.split("\n")
        ends = accumulate((len(line) + 1 for line in self.lines), initial=0)
        self.offsets = [min(end, len(text)) for end in ends]

    def blocks(self) -> Iterator[Block]:
        number = self._front_matter_end()
        if number:
            yield Block(0)
        in_paragraph = False
        while number < len(self.lines):
            line = self.lines[number]
            if not line.strip():
                in_paragraph = False
            elif found := self._special(number, in_paragraph):
                block, number = found
                block.indented = line[0].isspace()
                in_paragraph = False
                yield block
            elif not in_paragraph:
                in_paragraph = not COMMENT.match(line)
                yield Block(
                    self.offsets[number], leads_in=not in_paragraph, indented=line[0].isspace()
                )
            number += 1

    def _front_matter_end(self) -> int:
        match = re.match(r"---\n(?:.+\n)+?---\n", self.text)
        return match[0].count("\n") if match else 0

    def _special(self, number: int, in_paragraph: bool) -> tuple[Block, int] | None:
        """The heading, table or code that starts on this line, and the number of its last line."""
        line = self.lines[number]
        following = self.lines[number + 1] if number + 1 < len(self.lines) else ""
        if fence := FENCE.match(line):
            return self._code(number, fence)
        if heading := ATX_HEADING.match(line):
            return self._heading(number, len(heading[1]), heading[2] or ""), number
        if "|" in line and DELIMITER_ROW.match(following):
            return self._table(number)
        if not in_paragraph and (underline := UNDERLINE.match(following)):
            return self._heading(number, 1 if "=" in underline[1] else 2, line), number + 1
        return None

    def _heading(self, number: int, level: int, source: str) -> Block:
        title = TITLE_MARKUP.sub(r"\1", source.strip())
        return Block(self.offsets[number], level, title, leads_in=True)

    def _code(self, first: int, fence: re.Match[str]) -> tuple[Block, int]:
        last = first + 1
        while last < len(self.lines):
            candidate = self.lines[last].lstrip(" \t>").rstrip()
            if candidate.startswith(fence[2]) and not candidate.strip(fence[2][0]):
                break
            last += 1
        margin = re.sub(r"[^\t>]", " ", fence[1])  # without the marker of a list item
        opening = margin + self.lines[first][fence.end(1) :] + "\n"
        body = range(self.offsets[first + 1], self.offsets[last])
        return Block(
            self.offsets[first], body=body, opening=opening, closing=margin + fence[2]
        ), last

    def _table(self, first: int) -> tuple[Block, int]:
        end = first + 2
        while end < len(self.lines) and "|" in self.lines[end]:
            end += 1
        start, body = self.offsets[first], range(self.offsets[first + 2], self.offsets[end])
        return Block(start, body=body, opening=self.text[start : body.start]), end - 1
