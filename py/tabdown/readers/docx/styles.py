"""Styles, with what they inherit worked out."""

import re
from typing import Literal, NamedTuple, TypeAlias
from xml.etree.ElementTree import Element

from tabdown.model import BOLD, CODE, ITALIC, STRIKE
from tabdown.readers.docx.properties import (
    HIDDEN,
    NO_LAYOUT,
    Layout,
    read_layout,
    run_settings,
    setting,
)
from tabdown.readers.ooxml.markup import OFF, W

Role: TypeAlias = Literal["", "title", "contents", "quote", "code"]

# Word stores the English name of a built-in style, whatever language it shows.
_HEADING_NAME = re.compile(r"heading ?([1-9])")
# A whole name decides, without its spaces: "Quote Number" and "Macroeconomics" are neither.
_KIND_OF = r"(?:block|body|char|display|html|indent(?:ed)?|inline|para(?:graph)?|style|text|\d)"
_QUOTE = rf"(?:{_KIND_OF}|intense|long|pull|short)*"
_CODE = rf"(?:{_KIND_OF}|listing|sample|source)*"
_ROLES: tuple[tuple[re.Pattern[str], Role], ...] = (
    (re.compile("title"), "title"),
    (re.compile("toc[1-9]"), "contents"),
    (re.compile(f"{_QUOTE}(?:quote[sd]?|quotations?|blocktext){_QUOTE}"), "quote"),
    (re.compile(f"{_CODE}(?:code|preformatted|verbatim|sourcetext){_CODE}"), "code"),
    (re.compile("(?:macro(?:text)?|html(?:typewriter|keyboard|sample))(?:char)?"), "code"),
)
_WORD_GAPS = re.compile(r"[\s_-]")
# Word's own limit.
_LONGEST_NAME = 255
# Set by both the paragraph's style and the character style, these cancel out.
_TOGGLES = BOLD | ITALIC | STRIKE | HIDDEN


class Style(NamedTuple):
    identifier: str = ""
    role: Role = ""
    layout: Layout = NO_LAYOUT
    decided: int = 0  # the bits of `look` that it sets, on or off
    look: int = 0


class Styles:
    def __init__(self, root: Element) -> None:
        self._elements = {each.get(W + "styleId", ""): each for each in root.findall(W + "style")}
        self._resolved: dict[str, Style] = {}
        defaults = root.find(f"{W}docDefaults/{W}rPrDefault/{W}rPr")
        self._default_look = 0 if defaults is None else run_settings(defaults)[1]
        self._default_paragraph = next(
            (
                identifier
                for identifier, each in self._elements.items()
                if each.get(W + "type") == "paragraph" and each.get(W + "default", "0") not in OFF
            ),
            "",
        )

    def get(self, identifier: str | None) -> Style:
        """The style with this id, or the default paragraph style."""
        identifier = identifier or self._default_paragraph
        return self._resolved.get(identifier) or self._resolve(identifier)

    def paragraph_look(self, style: Style) -> int:
        return self._default_look & ~style.decided | style.look

    def run_look(self, properties: Element, inherited: int) -> int:
        decided, value, identifier = run_settings(properties)
        if identifier:
            style = self.get(identifier)
            toggled = (inherited ^ style.look) & _TOGGLES
            inherited = (inherited & ~style.decided | style.look) & ~_TOGGLES | toggled
            if style.role == "code":
                inherited |= CODE
        return inherited & ~decided | value

    def _resolve(self, identifier: str) -> Style:
        chain: dict[str, Element | None] = {}
        ancestor: str | None = identifier
        while ancestor is not None and ancestor not in chain and ancestor not in self._resolved:
            chain[ancestor] = self._elements.get(ancestor)
            ancestor = setting(chain[ancestor], "basedOn")
        style = Style() if ancestor is None else self._resolved.get(ancestor, Style())
        for key, element in reversed(chain.items()):
            style = self._resolved[key] = _derive(key, element, style)
        return style


def _derive(identifier: str, element: Element | None, parent: Style) -> Style:
    """A style that is used but not defined is judged by its id."""
    element = Element("") if element is None else element
    name = (setting(element, "name") or identifier).lower()
    layout = read_layout(element.find(W + "pPr"))
    if heading := _HEADING_NAME.fullmatch(name):
        layout = layout._replace(outline_level=int(heading[1]) - 1)
    elif name == "subtitle":
        layout = layout._replace(outline_level=-1)
    words = _WORD_GAPS.sub("", name[:_LONGEST_NAME].partition(",")[0])  # Aliases follow a comma.
    role = next((role for pattern, role in _ROLES if pattern.fullmatch(words)), None)
    if role is None:
        # Styles for authors, dates and the like often borrow the title's look.
        role = "" if parent.role == "title" else parent.role
    properties = element.find(W + "rPr")
    decided, look, _ = (0, 0, None) if properties is None else run_settings(properties)
    return Style(
        identifier,
        role,
        layout.over(parent.layout),
        decided | parent.decided,
        parent.look & ~decided | look,
    )
