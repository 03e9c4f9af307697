"""The words by which a page's author names its parts."""

import re
from functools import lru_cache

from tabdown.readers.html.tree import Element

_WORD = re.compile(r"[A-Z]?[a-z]{2,}|[A-Z]{2,}(?![a-z])")
_NAMING_ATTRIBUTES = ("id", "role", "itemprop", "aria-label", "data-testid")
# A class with a colon or a bracket is a style, and these are a post's subjects, not its part.
_NOT_A_NAME = re.compile(r"(?<!\S)(?:(?:tag|category|product_cat|product_tag)-|[^\s:\[]*+[:\[])\S*")
_LONGEST_NAME = 300


def name_of(element: Element, without: str = "") -> str:
    """An element's tag, classes and other labels, in one string, but for one attribute."""
    tag, attrs = element.tag, element.attrs
    if tag in ("body", "html"):  # Their classes describe the page, and no part of it.
        return ""
    name = f" <{tag}> {element.classes}"
    if len(attrs) > bool(element.classes):
        for attribute in _NAMING_ATTRIBUTES:
            if attribute in attrs and attribute != without:
                name += f" {attrs[attribute]}"
    return name


@lru_cache(maxsize=4096)
def name_words(name: str) -> frozenset[str]:
    """Split at hyphens and capitals. Tags keep their angle brackets."""
    tags = [word for word in name.split() if word[0] == "<"]
    words = _WORD.findall(_NOT_A_NAME.sub("", re.sub(r"<\S*", "", name)[:_LONGEST_NAME]))
    return frozenset([*tags, *" ".join(words).lower().split()])
