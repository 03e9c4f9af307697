"""Any Document, written and then parsed by an independent parser, has the same text and shape.

Both sides are reduced to nested tuples. White space only separates words, empty things vanish,
and punctuation may stand inside or outside emphasis.
"""

import random
import re
import unicodedata
from urllib.parse import unquote

import pytest
from bs4 import Tag

from tabdown import model
from tabdown.options import Options
from tabdown.writer.markdown import write_markdown
from tests.rendering import by_github, by_markdown_it
from tests.writer.random_documents import Inventor

STYLE_OF_TAG = {
    "strong": model.BOLD,
    "em": model.ITALIC,
    "s": model.STRIKE,
    "del": model.STRIKE,
    "sup": model.SUPERSCRIPT,
    "sub": model.SUBSCRIPT,
    "code": model.CODE,
}
BLOCK_TAG = re.compile(r"p|h\d|pre|blockquote|[uo]l|table|hr|div")
SPACE = " "


def letters(text, style, link):
    for letter in text:
        is_mark = (letter.isascii() and not letter.isalnum()) or unicodedata.category(letter)[
            0
        ] == "P"
        kept = style & ~(model.BOLD | model.ITALIC | model.STRIKE) if is_mark else style
        yield SPACE if letter.isspace() else (letter, kept, link)


def line(items):
    """Single spaces between words, and none beside a formula, where the writer may add one."""
    tidy = []
    for item in items:
        if item[0] == "math" and tidy[-1:] == [SPACE]:
            tidy.pop()
        if item != SPACE or (tidy and tidy[-1] != SPACE and tidy[-1][0] != "math"):
            tidy.append(item)
    return tidy[:-1] if tidy[-1:] == [SPACE] else tidy


def meant_inlines(inlines):
    def each(inline):
        match inline:
            case model.Text(text, style, link):
                return letters(text, style, link)
            case model.Math(latex):
                return [("math", latex)]
            case model.Note(blocks):
                return [("note", meant(blocks))]
        return [SPACE]

    return line(item for inline in inlines for item in each(inline))


def meant(blocks):
    return [shape for shape in map(meant_block, blocks) if shape[-1]]


def meant_block(block):
    match block:
        case model.Paragraph(inlines):
            return "p", meant_inlines(inlines)
        case model.Heading(level, inlines):
            return f"h{level}", meant_inlines(inlines)
        case model.CodeBlock(code, language):
            return "pre", language, code_lines(code)
        case model.MathBlock(latex):
            return "div", latex
        case model.Quote(blocks):
            return "blockquote", meant(blocks)
        case model.ListBlock(items, start):
            shapes = [(item.checked, meant(item.blocks)) for item in items]
            kept = [shape for shape in shapes if shape[1] or start is not None]
            return "list", start, any(blocks for _, blocks in kept) and kept
        case model.Table(rows, has_header):
            cells = [[meant_inlines(cell.blocks[0].inlines) for cell in row] for row in rows]
            header = [] if has_header else [[[] for _ in rows[0]]]
            return "table", any(map(any, cells)) and header + cells
    return "hr", True


def code_lines(code):
    """A line of nothing but spaces is the same as an empty one."""
    return re.sub(r"(?m)^[ \t]+$", "", code).lstrip("\n").rstrip()


class Parsed:
    def __init__(self, page):
        self.page = page
        for clutter in page.select(".footnote-backref, .footnotes-sep"):
            clutter.decompose()

    def blocks(self, parent):
        shapes, loose = [], []
        for child in [*parent.children, Tag(name="section")]:
            if child.name == "section" or BLOCK_TAG.fullmatch(child.name or ""):
                shapes += [("p", self.inlines(loose)), self.block(child)]
                loose = []
            else:
                loose.append(child)
        return [shape for shape in shapes if shape[-1]]

    def block(self, tag):
        match tag.name:
            case "pre":
                language = "".join(tag.code.get("class", [])).removeprefix("language-")
                return "pre", language, code_lines(tag.get_text())
            case "div":
                return "div", tag.get_text().strip()
            case "blockquote":
                return "blockquote", self.blocks(tag)
            case "ul" | "ol":
                start = int(tag.get("start", 1)) if tag.name == "ol" else None
                return "list", start, [self.item(item) for item in tag("li", recursive=False)]
            case "table":
                return "table", [
                    [self.inlines(cell) for cell in row(["th", "td"])] for row in tag("tr")
                ]
            case "hr" | "section":
                return "hr", tag.name == "hr"
        return tag.name, self.inlines(tag)

    def item(self, tag):
        box = tag.select_one(":scope > input, :scope > p > input")
        return box and box.extract().has_attr("checked"), self.blocks(tag)

    def inlines(self, nodes):
        return line(self.walk(nodes, model.PLAIN, None))

    def walk(self, nodes, style, link):
        for node in nodes:
            if not isinstance(node, Tag):
                yield from letters(node, style, link)
            elif "footnote-ref" in node.get("class", []):
                yield "note", self.blocks(self.page.find(id=node.a["href"][1:]))
            elif "math" in node.get("class", []):
                yield "math", node.get_text()
            elif node.name == "a":
                yield from self.walk(node, style, unquote(node["href"]))
            elif node.name == "br":
                yield SPACE
            else:
                yield from self.walk(node, style | STYLE_OF_TAG[node.name], link)


def check(seed, parse):
    blocks = Inventor(random.Random(seed), with_plugins=parse is by_markdown_it).blocks()
    markdown = write_markdown(model.Document(blocks), Options()).markdown
    page = parse(markdown)
    assert Parsed(page).blocks(page) == meant(blocks), f"seed {seed}:\n{markdown}"


@pytest.mark.parametrize("parse", [by_markdown_it, by_github])
def test_any_document_survives(parse):
    for seed in range(600):
        check(seed, parse)
