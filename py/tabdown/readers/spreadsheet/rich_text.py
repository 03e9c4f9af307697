"""The text of a cell with parts that are struck, raised or otherwise set apart."""

from collections.abc import Iterable
from functools import reduce
from operator import and_
from typing import TypeAlias

from tabdown.model import BOLD, ITALIC, Inline, Style, Text, text_inlines

Run: TypeAlias = tuple[str, Style]

# On a whole cell these are decoration, which every header and total has.
DECORATION = BOLD | ITALIC


class RichText(str):
    """A string, so that a sheet's layout is found from it as from any other."""

    __slots__ = ("runs",)
    runs: list[Run]


def join_runs(runs: Iterable[Run]) -> str:
    runs = list(runs)
    shared = reduce(and_, (style for text, style in runs if text.strip()), DECORATION)
    runs = [(text, style & ~shared) for text, style in runs]
    whole = "".join(text for text, _ in runs).strip()
    if not any(style for text, style in runs if text.strip()):
        return whole
    rich = RichText(whole)
    rich.runs = runs
    return rich


def in_font(text: str, font: Style) -> str:
    return join_runs([(text, font)]) if font & ~DECORATION else text


def cell_inlines(text: str, link: str | None) -> list[Inline]:
    if not isinstance(text, RichText):
        return text_inlines(text, link)
    inlines: list[Inline] = []
    for part, style in text.runs:
        # The space keeps a line end at the end of a run from being taken for the last.
        for each in text_inlines(part + " " * part.endswith("\n"), link):
            inlines.append(Text(each.text, style, link) if isinstance(each, Text) else each)
    return inlines
