"""Finds the one LaTeX source among the several forms in which a page carries a formula."""

import re
from collections.abc import Iterator
from typing import Any

from justhtml import Element as Source

from tabdown.readers.html.page.head import raw_text
from tabdown.readers.html.page.mathml import mathml_to_latex
from tabdown.readers.html.tree import FORMULA, Element, names

TAGS = names("math mjx-container math-renderer")
CLASSES = names("""
    katex katex-display MathJax MathJax_Display MathJax_SVG MathJax_SVG_Display MathJax_CHTML
    MJXc-display mwe-math-element math arithmatex math-container math-inline math-display
    math-block latex tex ztext-math
""")
_DISPLAY_CLASS = re.compile(r"display|block", re.IGNORECASE)
_SOURCE_ATTRIBUTES = ("data-latex", "data-tex", "data-math", "alttext")
_TEX_ENCODINGS = ("application/x-tex", "application/x-latex", "tex", "latex")
_STYLE_WRAPPER = re.compile(r"\{\\(?:display|text)style\s(.*)\}", re.DOTALL)
_DELIMITERS = (("$$", "$$", True), (r"\[", r"\]", True), (r"\(", r"\)", False), ("$", "$", False))
# The source comes early in a formula. The bound keeps nested candidates from costing more.
_SEARCHED_NODES = 2000
_SEARCHED_DEPTH = 4


def has_formula_class(classes: str) -> bool:
    return not CLASSES.isdisjoint(classes.split())


def read(source: Source, element: Element) -> bool:
    """Make `element` the formula that `source` shows, if it is one."""
    found = _from_mathml(source) or _from_attributes(source) or _from_delimited_text(source)
    if not found:
        return False
    latex, is_display = found
    is_display = is_display or source.attrs.get("display") in ("true", "block")
    _make_formula(element, latex, is_display or bool(_DISPLAY_CLASS.search(element.classes)))
    return True


def read_script(script: Source, parent: Element) -> None:
    """MathJax 2 keeps the source in a script, after its renderings of it."""
    kind = script.attrs.get("type") or ""
    if not kind.startswith("math/tex"):
        return
    siblings = parent.children
    while siblings and isinstance(last := siblings[-1], Element):
        if "MathJax" not in last.classes and "MJX" not in last.classes:
            break
        siblings.pop()
    formula = Element(FORMULA, {}, parent)
    _make_formula(formula, raw_text(script), "display" in kind)
    siblings.append(formula)


def _make_formula(element: Element, latex: str, is_display: bool) -> None:
    latex = latex.strip()
    wrapped = _STYLE_WRAPPER.fullmatch(latex)
    element.tag = FORMULA
    element.attrs = {"display": "block"} if is_display else {}
    element.children = [wrapped[1].strip() if wrapped else latex]


def _from_mathml(source: Source) -> tuple[str, bool] | None:
    # Generic classes are also given to whole sections, which hold more than a formula.
    classes = source.attrs.get("class") or ""
    if source.name not in TAGS and not re.search("katex|MathJax|MJX|mwe-", classes):
        return None
    math = next((node for node in _near(source) if node.name == "math"), None)
    if math is None:
        return None
    sources = (
        raw_text(node)
        for node in _near(math)
        if node.name == "annotation"
        and (node.attrs.get("encoding") or "").lower() in _TEX_ENCODINGS
    )
    latex = next(sources, "") or _source_attribute(math) or mathml_to_latex(math)
    return latex, math.attrs.get("display") == "block"


def _from_attributes(source: Source) -> tuple[str, bool] | None:
    holders = _near(source) if source.name == "mjx-container" else [source]
    latex = next(filter(None, map(_source_attribute, holders)), "")
    if not latex and source.name == "img":
        latex = source.attrs.get("alt") or ""
    return (_undelimited(latex) or (latex, False)) if latex else None


def _source_attribute(source: Source) -> str:
    return next(filter(None, map(source.attrs.get, _SOURCE_ATTRIBUTES)), "")


def _from_delimited_text(source: Source) -> tuple[str, bool] | None:
    if any(isinstance(child, Source) and child.children for child in source.children):
        return None
    return _undelimited(raw_text(source).strip())


def _undelimited(text: str) -> tuple[str, bool] | None:
    for opening, closing, is_display in _DELIMITERS:
        inner = text[len(opening) : -len(closing)]
        if text.startswith(opening) and text.endswith(closing) and inner and closing not in inner:
            return inner, is_display
    return (text, True) if text.startswith("\\begin{") else None


def _near(source: Source) -> Iterator[Any]:
    """The element and its nearest descendants, level by level."""
    level = [source]
    for _ in range(_SEARCHED_DEPTH + 1):
        yield from level
        level = [child for node in level for child in node.children if isinstance(child, Source)]
        del level[_SEARCHED_NODES:]
