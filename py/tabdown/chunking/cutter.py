"""Walks through a text, ending each chunk at the strongest boundary that fits."""

from bisect import bisect_right
from collections.abc import Callable, Iterator
from functools import cache
from typing import NamedTuple, TypeAlias

from tabdown.chunking import boundaries
from tabdown.chunking.boundaries import Finder
from tabdown.chunking.outline import Block, Outline

Measure: TypeAlias = Callable[[str], int]

# Measuring is the cost, so the first try aims just past the limit, by the last chunk's density.
OVERSHOOT = 1.1


class Cut(NamedTuple):
    start: int
    end: int
    text: str  # text[start:end], with a repeated table header or fence around it
    size: int


class Cutter:
    def __init__(
        self, text: str, outline: Outline, strategy: str, size: int, measure: Measure
    ) -> None:
        self.text = text
        self.outline = outline
        self.structural = strategy == "structure"
        self.finders = boundaries.finders(strategy, text, outline)
        self.overlap_finder = (
            boundaries.characters(text)
            if strategy == "fixed"
            else boundaries.matching(boundaries.WORD, text)
        )
        self.size = size
        self.measure = measure
        self.characters_per_unit = 1.0

    def cuts(self, overlap: int) -> Iterator[Cut]:
        start = covered = 0
        while covered < len(self.text):
            cut = self._next(start, covered)
            yield cut
            self.characters_per_unit = len(cut.text) / max(cut.size, 1)
            covered = cut.end
            start = self._overlap_start(cut, overlap) if overlap else covered

    def _next(self, start: int, covered: int) -> Cut:
        """Give up, in turn: overlap, then the repeated header, then whole characters."""
        floor = self._floor(covered)
        cut = self._search(start, floor, self.finders, self.structural)
        if start < covered and (not cut or self._splits_block(cut, covered)):
            alone = self._search(covered, floor, self.finders, self.structural)
            if not cut or (alone and not self._splits_block(alone, covered)):
                cut = alone
        cut = (
            cut
            or self._search(covered, covered, self.finders, framed=False)
            or self._search(covered, covered, [lambda low, high: range(high - 1, low, -1)], False)
        )
        if not cut:
            raise ValueError("the size is too small to hold one character")
        return cut

    def _floor(self, covered: int) -> int:
        """A chunk must end past this offset, or it would hold only headings or a table's header."""
        if not self.structural:
            return covered
        block = self.outline.blocks[self.outline.first_content(covered)]
        return max(covered, block.body.start if block.body else block.start)

    def _splits_block(self, cut: Cut, covered: int) -> bool:
        """Whether the cut falls inside a table, a code block or a row that starts in this chunk."""
        block = self.outline.block_at(cut.end)
        if not self.structural or cut.end not in block.body:
            return False
        return block.start >= covered or self.text[cut.end - 1] != "\n"

    def _search(self, start: int, floor: int, finders: list[Finder], framed: bool) -> Cut | None:
        @cache
        def cut_at(end: int) -> Cut:
            text = self._frame(start, end) if framed else self.text[start:end]
            return Cut(start, end, text, self.measure(text))

        fitting, length = start, int(self.size * self.characters_per_unit * OVERSHOOT) + 1
        while (over := cut_at(min(start + length, len(self.text)))).size <= self.size:
            if over.end == len(self.text):
                return over
            fitting, length = over.end, int(length * OVERSHOOT * self.size / max(over.size, 1)) + 1
        while (end := self._strongest(finders, floor, over.end)) is not None:
            if (over := cut_at(end)).size <= self.size:
                return over
            # Close in on the limit, so that weak boundaries are not tried one by one.
            guess = start + (end - start) * (self.size + 1) // over.size
            guess = guess if fitting < guess < end else (fitting + end) // 2
            if fitting < guess < end:
                if cut_at(guess).size <= self.size:
                    fitting = guess
                else:
                    over = cut_at(guess)
        return None

    def _strongest(self, finders: list[Finder], floor: int, ceiling: int) -> int | None:
        for find in finders:
            for end in find(floor, ceiling):
                if not (self.structural and self._in_tail(end, floor)):
                    return end
        return None

    def _in_tail(self, end: int, floor: int) -> bool:
        """A cut after a block's last row would leave its closing fence alone in the next chunk."""
        block = self.outline.block_at(end)
        return bool(block.closing) and end >= block.body.stop > floor + 1

    def _frame(self, start: int, end: int) -> str:
        text = self.text[start:end]
        first, last = self.outline.block_at(start), self.outline.block_at(end)
        if start in first.body and self._worth_repeating(first):
            text = first.opening + text
        if last.closing and end in last.body:
            text += last.closing if text.endswith("\n") else "\n" + last.closing
        return text

    def _worth_repeating(self, block: Block) -> bool:
        return len(block.opening) < self.size or self.measure(block.opening) < self.size

    def _overlap_start(self, cut: Cut, overlap: int) -> int:
        """The earliest word, or row of a table or code, from which the rest is within `overlap`."""
        reach = int(2 * overlap * max(self.characters_per_unit, 1))
        floor = max(cut.start, cut.end - reach - 1)
        starts = [at for at in self.overlap_finder(floor, cut.end) if self._may_start(at)]
        if not starts and not self._rows_at(cut.end - 1):  # scripts written without spaces
            find = boundaries.characters(self.text)
            starts = [at for at in find(floor, cut.end) if self._may_start(at)]
        fitting = bisect_right(
            starts, overlap, key=lambda at: self.measure(self.text[at : cut.end])
        )
        return starts[fitting - 1] if fitting else cut.end

    def _rows_at(self, position: int) -> Block | None:
        block = self.outline.block_at(position)
        return block if self.structural and block.opening else None

    def _may_start(self, position: int) -> bool:
        block = self._rows_at(position)
        if not block:
            return not self.text[position].isspace()
        return position == block.start or (
            position in block.body and self.text[position - 1] == "\n"
        )
