"""Parses HTML and copies the part of it that a browser would display."""

import re
from functools import cache
from typing import Any, NamedTuple

from justhtml import Element as Source

from tabdown.readers.html.page import formulas, visibility
from tabdown.readers.html.page.depth import FLATTEN_DEPTH, flatten
from tabdown.readers.html.page.engine import parse_document
from tabdown.readers.html.page.head import raw_text, read_head
from tabdown.readers.html.page.styles import (
    Declarations,
    class_declarations,
    read_declarations,
    read_look,
)
from tabdown.readers.html.page.visibility import UNRENDERED
from tabdown.readers.html.tree import BLOCKS, Element, Look, Page, Pulse, names, no_pulse

_SKIPPED = UNRENDERED | names("#comment !doctype #processing-instruction")
_TAG_BY_ROLE = {
    "article": "article",
    "banner": "header",
    "complementary": "aside",
    "contentinfo": "footer",
    "main": "main",
    "navigation": "nav",
    "table": "table",
    "rowgroup": "tbody",
    "row": "tr",
    "cell": "td",
    "columnheader": "th",
    "rowheader": "th",
}
_SYNONYMS = {"xmp": "pre", "listing": "pre", "plaintext": "pre"}
_MOST_OF_PAGE = 0.7
_ALWAYS_SHOWN = ("html", "body")
_DOCUMENT_TAG = re.compile(r"<(?:!doctype|html|head|body)[\s>]", re.IGNORECASE)
# What browsers and editors put before a selection.
_CLIPBOARD_BODY = re.compile(r"<body[^<>]*>\s*<!--StartFragment")
_CLIPBOARD_META = re.compile(r"<meta charset=.utf-8.>(?!\s|<title)")
_IS_XML = re.compile(r"\s*<\?xml\s")
_EMPTY_XML_ELEMENT = re.compile(r"<(?!br\b)([a-z][\w:]*+)((?:\s[^<>]*)?)/>")


class _Styling(NamedTuple):
    look: Look
    is_spoken_only: bool
    may_be_formula: bool


def parse_page(html: str, address: str = "", pulse: Pulse = no_pulse) -> Page:
    """Relative links are resolved against `address`, if there is one."""
    if _IS_XML.match(html):
        html = _EMPTY_XML_ELEMENT.sub(r"<\1\2></\1>", html)
    document = parse_document(html, pulse)
    page = Page(Element("div", {}, None), address)
    page.is_fragment = not _DOCUMENT_TAG.search(html)
    page.is_from_clipboard = bool(_CLIPBOARD_META.match(html) or _CLIPBOARD_BODY.search(html))
    copier = _Copier(page, class_declarations(_head_sheets(document)), pulse)
    copier.copy_children(document, page.root, 0)
    copier.settle()
    read_head(page, copier.unrendered)
    return page


def _head_sheets(document: Any) -> list[str]:
    parts = [part for root in document.children for part in root.children or ()]
    return [
        raw_text(node)
        for part in parts
        for node in part.children or ()
        if node.name == "style" and node.attrs.get("media") in (None, "all", "screen")
    ]


class _Copier:
    def __init__(self, page: Page, by_class: dict[str, Declarations], pulse: Pulse) -> None:
        self.page = page
        self.unrendered: list[Source] = []
        self._by_class = by_class
        self._pulse = pulse
        self._stylings: dict[tuple[str, str], _Styling] = {}
        self._hidden: list[Element] = []
        self._spoken_only: list[Element] = []
        self._unspoken: list[Element] = []
        self._buttons: list[Element] = []
        self._fallbacks: list[Element] = []

    def copy_children(self, source: Any, parent: Element, depth: int) -> None:
        self._pulse()
        if depth == FLATTEN_DEPTH:
            flatten(source, UNRENDERED)
        children = parent.children
        for node in source.children:
            tag = node.name
            if tag == "#text":
                children.append(node.data)
            elif tag in _SKIPPED:
                self._skip(node, parent, depth)
            else:
                element = Element(_SYNONYMS.get(tag, tag), node.attrs, parent)
                children.append(element)
                may_be_formula = node.attrs and self._read_attributes(element)
                if (may_be_formula or tag in formulas.TAGS) and formulas.read(node, element):
                    continue
                if tag == "button":
                    self._buttons.append(element)
                elif tag == "noscript":
                    self._fallbacks.append(element)
                elif tag == "dialog" and "open" not in node.attrs:
                    self._hidden.append(element)
                if node.children:
                    self.copy_children(node, element, depth + 1)
                if element.holds_blocks or tag in BLOCKS:
                    parent.holds_blocks = True
        source.children.clear()  # Frees the nodes now, which is cheaper than collecting cycles.

    def _skip(self, node: Any, parent: Element, depth: int) -> None:
        if not isinstance(node, Source):
            return
        self.unrendered.append(node)
        if node.name == "script":
            formulas.read_script(node, parent)
        elif node.template_content and "shadowrootmode" in node.attrs:
            self.copy_children(node.template_content, parent, depth + 1)

    def _read_attributes(self, element: Element) -> bool:
        """Returns whether the element's classes are those of a formula."""
        attrs = element.attrs
        get = attrs.get
        key = (get("class") or "", get("style") or "")
        styling = self._stylings.get(key) or self._add_styling(*key)
        element.classes = key[0]
        element.look = styling.look
        if styling.look.hidden or ("hidden" in attrs and visibility.attribute_hides(element)):
            self._hidden.append(element)
        elif styling.is_spoken_only:
            self._spoken_only.append(element)
        elif get("aria-hidden") == "true":
            self._unspoken.append(element)
        if target := get("id"):
            self.page.targets.setdefault(target, element)
        if element.tag == "a":
            if "#" in (get("href") or ""):
                self.page.links.append(element)
            if target := get("name"):
                self.page.targets.setdefault(target, element)
        elif "role" in attrs and element.tag in ("div", "p"):
            element.tag = _tag_for_role(element)
        elif element.classes == "MsoTitle":
            element.tag = "h1"
        return styling.may_be_formula

    def _add_styling(self, classes: str, style: str) -> _Styling:
        declarations: Declarations = {}
        for name in classes.split() if self._by_class else ():
            declarations.update(self._by_class.get(name, ()))
        if style:
            declarations |= read_declarations(style)
        look = read_look(declarations)
        if look.block is None and visibility.classes_hide(classes):
            look = look._replace(hidden=True)
        styling = _Styling(
            look, visibility.is_spoken_only(classes), formulas.has_formula_class(classes)
        )
        self._stylings[classes, style] = styling
        return styling

    def settle(self) -> None:
        """Remove what can be judged only once its content and neighbours are known."""
        self._settle_hidden()
        ornaments = [each for each in self._unspoken if visibility.is_ornament(each)]
        # Spoken text beside an ornament with words is the readable form of those words.
        translated = {each.parent for each in ornaments if any(map(str.isalnum, each.text()))}
        for element in self._spoken_only:
            if element.parent not in translated and element.tag != "h1":
                element.remove()
        spoken = {each.parent for each in self._spoken_only}
        for element in ornaments:
            if element.parent not in spoken and len(text := element.text()) > 1:
                self.page.hidden_texts.append(text)
            element.remove()
        for element in self._buttons:
            if visibility.is_title(element):
                element.tag = "div"
            else:
                element.remove()
        self._settle_fallbacks()

    def _settle_hidden(self) -> None:
        page_length = cache(lambda: len(self.page.root.text()))
        for element in self._hidden:
            if element.tag in _ALWAYS_SHOWN or visibility.is_folded(element):
                continue
            text = element.text()
            # Pages hide their whole content until a script has run.
            if element.find(("main", "h1")) and len(text) > _MOST_OF_PAGE * page_length():
                continue
            if text:
                self.page.hidden_texts.append(text)
            _remove_with_descendants(element)

    def _settle_fallbacks(self) -> None:
        """Show what is meant for browsers without scripts only if it is most of the page."""
        lengths = [len(element.text()) for element in self._fallbacks]
        is_content = any(lengths) and 2 * sum(lengths) > len(self.page.root.text())
        for element in self._fallbacks:
            if is_content:
                element.tag = "div"
            else:
                element.remove()


def _remove_with_descendants(element: Element) -> None:
    """So that nothing within is recorded again, or linked to."""
    for each in [element, *element.descendants()]:
        each.remove()


def _tag_for_role(element: Element) -> str:
    role = element.get("role")
    if role == "heading":
        level = element.get("aria-level")
        return f"h{level}" if level in ("1", "3", "4", "5", "6") else "h2"
    return _TAG_BY_ROLE.get(role, element.tag)
