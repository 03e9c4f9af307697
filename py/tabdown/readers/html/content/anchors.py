"""Finds the ids that only repeat a section's title, and so say nothing of its part in a site."""

import re

from tabdown.readers.html.tree import HEADINGS, Element

_NOT_A_LETTER = re.compile(r"[\W\d_]+")
# The title comes first, but for an anchor or white space.
_NODES_BEFORE_TITLE = 4


def has_title_for_id(element: Element) -> bool:
    starts = (each for each in element.children[:_NODES_BEFORE_TITLE] if isinstance(each, Element))
    title = next((each for each in (element, *starts) if each.tag in HEADINGS), None)
    return title is not None and _letters(title.text()) == _letters(element.get("id"))


def _letters(text: str) -> str:
    return _NOT_A_LETTER.sub("", text).lower()
