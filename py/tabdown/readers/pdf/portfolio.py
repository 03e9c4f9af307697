"""Joins the files of a portfolio into one document, each under its name."""

from collections.abc import Callable, Iterable
from dataclasses import fields, is_dataclass, replace
from typing import Any

from tabdown.errors import ConversionError
from tabdown.model import Document, Heading, Placed, Text
from tabdown.notices import Notice

_DEEPEST_HEADING = 6


def join_files(cover: Document, files: Iterable[tuple[str, Callable[[], Document]]]) -> Document:
    """Their page numbers are not the portfolio's, so only the words of a notice keep them."""
    joined = replace(
        cover, blocks=[*cover.blocks], notices=[*cover.notices], omissions=[*cover.omissions]
    )
    for name, read in files:
        try:
            document = read()
        except ConversionError as error:
            joined.notices.append(Notice("attachments", f"{name} was left out. {error}"))
            continue
        _forget_places(document.blocks, set())
        joined.blocks.append(Heading(1, [Text(name)]))
        joined.blocks += [
            replace(block, level=min(block.level + 1, _DEEPEST_HEADING))
            if isinstance(block, Heading)
            else block
            for block in document.blocks
        ]
        joined.notices += [Notice(each.code, f"{name}: {each}") for each in document.notices]
        joined.omissions += [replace(each, pages=()) for each in document.omissions]
        joined.source_text += "\n" + document.source_text
    return joined


def _forget_places(node: Any, seen: set[int]) -> None:
    if isinstance(node, list | tuple):
        for child in node:
            _forget_places(child, seen)
    elif is_dataclass(node) and not isinstance(node, Text) and id(node) not in seen:
        seen.add(id(node))  # notes can cite each other
        if isinstance(node, Placed):
            node.regions = ()
        _forget_places([getattr(node, each.name) for each in fields(node)], seen)
