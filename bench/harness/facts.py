"""Judges Markdown by facts that were read off a page. Only words count, not case or style."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable
from typing import Any, TypeAlias

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode
from mdit_py_plugins.footnote import footnote_plugin

Fact: TypeAlias = dict[str, Any]

_MARKDOWN = MarkdownIt("commonmark").enable(["table", "strikethrough"]).use(footnote_plugin)
_IDEOGRAPH = re.compile("[\u2e80-\u9fff\uf900-\ufaff]")
_COUNTER = r"(?:\d+[a-z]?|[a-z]|[ivxlc]+) "
_ITEM_LABEL = rf" (?:{_COUNTER}){{1,5}}"
_SECTION_LABEL = rf" (?:(?:[a-z]+ )?(?:{_COUNTER}){{1,5}})?"


def _plain(text: str) -> str:
    """Words between single spaces, so that a search finds only whole ones."""
    folded = unicodedata.normalize("NFKC", text).lower().replace("\u00ad", "")
    return " " + re.sub(r"[\W_]+", " ", _IDEOGRAPH.sub(r" \g<0> ", folded) + " ").lstrip()


def _said(node: SyntaxTreeNode) -> str:
    if node.children:
        return ("" if node.type == "inline" or not node.block else " ").join(
            map(_said, node.children)
        )
    if node.type in ("softbreak", "hardbreak") or node.content == "<br>":
        return " "
    return node.content if node.type in ("text", "code_inline", "fence", "code_block") else ""


class Reading:
    def __init__(self, markdown: str) -> None:
        self.blocks: dict[str, list[str]] = defaultdict(list)
        self.tables: list[list[list[str]]] = []
        said = []
        for node in SyntaxTreeNode(_MARKDOWN.parse(markdown)).walk():
            if node.type == "table":
                rows = (row for part in node.children for row in part.children)
                self.tables.append([[_plain(_said(cell)) for cell in row.children] for row in rows])
            elif node.type in ("fence", "code_block"):
                self.blocks["code"] += map(_plain, node.content.splitlines())
                said.append(node.content)
            elif node.type == "list_item":
                self.blocks["item"].append(_plain(_said(node)))
            elif node.type in ("paragraph", "heading", "th", "td"):
                said.append(_said(node))
                self.blocks[node.type].append(_plain(said[-1]))
        self.whole = _plain(" ".join(said))

    def holds(self, fact: Fact) -> bool:
        values = {
            key: _plain(value) if isinstance(value, str) else list(map(_plain, value))
            for key, value in fact.items()
            if key != "type"
        }
        judge: Callable[..., bool] = getattr(self, f"_{fact['type']}")
        return judge(**values)

    def _present(self, text: str) -> bool:
        return text in self.whole

    def _furniture(self, text: str) -> bool:
        return not self.whole.isspace() and text not in self.whole

    def _text(self, text: str) -> bool:
        return any(text in block for block in self.blocks["paragraph"])

    def _code(self, text: str) -> bool:
        return any(text in line for line in self.blocks["code"])

    def _heading(self, text: str) -> bool:
        whole = re.compile(_SECTION_LABEL + re.escape(text.lstrip()))
        return any(map(whole.fullmatch, self.blocks["heading"]))

    def _item(self, text: str) -> bool:
        labelled = re.compile(_ITEM_LABEL + re.escape(text.lstrip()))
        return any(item.startswith(text) for item in self.blocks["item"]) or any(
            map(labelled.match, self.blocks["item"] + self.blocks["paragraph"])
        )

    def _order(self, before: str, after: str) -> bool:
        return _precedes(before, after, self.whole)

    def _apart(self, before: str, after: str) -> bool:
        blocks = (
            each for kind in ("paragraph", "heading", "th", "td") for each in self.blocks[kind]
        )
        together = any(_precedes(before, after, block) for block in blocks)
        return before in self.whole and after in self.whole and not together

    def _row(self, cells: list[str]) -> bool:
        rows = (iter(row) for table in self.tables for row in table)
        return any(all(any(text in cell for cell in row) for text in cells) for row in rows)

    def _under(self, header: str, cell: str) -> bool:
        return any(
            cell in text and header in _plain("".join(column[:place]))
            for table in self.tables
            for column in zip(*table, strict=True)
            for place, text in enumerate(column)
        )


def _precedes(before: str, after: str, text: str) -> bool:
    return -1 < text.find(before) < text.rfind(after)
