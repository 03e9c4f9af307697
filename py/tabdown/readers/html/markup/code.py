"""Reads highlighted code: its lines and language, without gutters and buttons."""

import re
from itertools import islice

from tabdown.model import Block, CodeBlock, Paragraph, Text
from tabdown.readers.html.tree import BLOCKS, CELLS, Element, names

_GUTTER = re.compile(
    r"(?:^|[\s_-])(?:gutter|linenos?|lineno?div|lnt?|line-?num(?:ber)?s?(?:-rows)?|blob-num"
    r"|ln-numbers|rouge-gutter|crayon-nums)(?:\s|$)",
    re.IGNORECASE,
)
_TOOLBAR = re.compile(r"copy-?(?:button|btn|code)|(?:^|\s)(?:copy|toolbar)(?:\s|$)", re.IGNORECASE)
_LINE = re.compile(r"(?:^|\s)(?:(?:code|token|cm|ec)-)?line(?:\s|$)")
_NUMBERS = re.compile(r"[\d\s.:]*")
_LANGUAGE = re.compile(
    r"(?:^|\s)(?:language-|lang-|highlight-(?:source-|text-)?|brush:\s*|lang:|sourceCode\s+"
    r"|(?:hljs|syntaxhighlighter)\s+(?!language-))([\w+#.-]+)"
)
_NOT_LANGUAGES = names("default none plain plaintext text undefined auto nohighlight wrap wrapper")
_LANGUAGE_ATTRIBUTES = ("data-language", "data-lang")
_CODE_CLASSES = re.compile(r"code|highlight|hljs|syntax", re.IGNORECASE)
# Highlighters put the language on a wrapper up to this far out.
_WRAPPERS = 3


def read_code(element: Element) -> CodeBlock:
    return CodeBlock(_code_text(element), _language(element))


def is_language_label(block: Block, listing: CodeBlock) -> bool:
    """Whether the block above a listing only names its language, which the fence will do."""
    match block:
        case Paragraph([Text(text)]):
            return text.lower() == listing.language
    return False


def is_styled_as_code(element: Element) -> bool:
    """Editors copy code as a plain box of fixed-width type that keeps its white space."""
    look = element.look
    return bool(look.keeps_lines and look.monospace) or "cm-content" in element.classes


def is_block_of_code(code: Element) -> bool:
    """For a code element outside any pre."""
    if code.look.block or code.find(("br", "div", "pre")):
        return True
    is_marked = code.look.keeps_lines or _LANGUAGE.search(code.classes)
    return bool(is_marked) and "\n" in _code_text(code)


def read_code_table(table: Element, rows: list[list[Element]]) -> CodeBlock | None:
    """Read a table of line numbers beside code, as one row or as a row for each line."""
    if not all(len(row) == 2 and _NUMBERS.fullmatch(row[0].text()) for row in rows):
        return None
    numbers, first = rows[0]
    pre = first.find(("pre",))
    is_listing = _GUTTER.search(numbers.classes) and (
        pre or first.find(("code",)) or _CODE_CLASSES.search(first.classes + table.classes)
    )
    if not is_listing and not (pre and numbers.find(("pre",))):
        return None
    lines = [_code_text(cell.find(("pre",)) or cell) for _, cell in rows]
    return CodeBlock("\n".join(lines), (_language(pre) if pre else "") or _language(table))


def _code_text(element: Element) -> str:
    pieces = ["\n"]
    _gather(element, pieces)
    return "".join(pieces).replace("\xa0", " ").replace("\u200b", "").strip("\n").rstrip()


def _gather(element: Element, pieces: list[str]) -> None:
    line_is_open = False  # The last child was a line, whose end may be still to come.
    for child in element.children:
        if isinstance(child, str):
            if line_is_open and not child.startswith("\n"):
                pieces.append("\n")
            line_is_open = False
            pieces.append(child)
        elif child.tag == "br":
            line_is_open = False
            pieces.append("\n")
        elif not _is_furniture(child):
            is_line = (child.tag in BLOCKS and child.tag not in CELLS) or _is_line(child)
            if line_is_open or (is_line and not pieces[-1].endswith("\n")):
                pieces.append("\n")
            before = len(pieces)
            _gather(child, pieces)
            if len(pieces) == before:
                line_is_open = _is_line(child)
            else:
                line_is_open = is_line and not pieces[-1].endswith("\n")


def _is_line(element: Element) -> bool:
    return "line" in element.classes and bool(_LINE.search(element.classes))


def _is_furniture(element: Element) -> bool:
    classes = element.classes
    if len(classes) < 2:
        return False
    if _GUTTER.search(classes):
        return bool(_NUMBERS.fullmatch(element.text()))
    return bool(_TOOLBAR.search(classes)) and not element.find(("code", "pre"))


def _language(element: Element) -> str:
    inner = [child for child in element.elements() if child.tag == "code"][:1]
    for each in [*inner, element, *islice(element.ancestors(), _WRAPPERS)]:
        named = [each.get(name) for name in _LANGUAGE_ATTRIBUTES] + _LANGUAGE.findall(each.classes)
        if each.tag in ("body", "html"):
            break
        if language := next(filter(None, named), "").lower():
            return "" if language in _NOT_LANGUAGES else language
    return ""
