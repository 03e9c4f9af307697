"""Gives words to a table's cell that holds only an icon, such as a tick."""

import re
from collections.abc import Container
from itertools import islice

from tabdown.readers.html.page import visibility
from tabdown.readers.html.tree import FORMULA, Element, names

# An icon, its label and their wrappers.
_MOST_PARTS = 12
_WORD = re.compile("[a-z]+")
# Icon sets agree on these names. A cross comes first, as in "checkbox-cross".
_MARKS = (
    (names("close cross times x xmark"), "✗"),
    (names("check checkmark tick"), "✓"),
    (names("dash minus"), "–"),
)
_ICON_WORDS = names("bi fa fab far fas glyphicon icon icons")


def label_icon(cell: Element, unseen: Container[Element]) -> bool:
    """`unseen` holds what is to be removed. Returns whether an icon is left with no words."""
    parts = list(islice(cell.descendants(), _MOST_PARTS + 1))
    if len(parts) > _MOST_PARTS or _shows_something(cell, unseen):
        return False
    shown = [each for each in parts if not _is_withheld(each, cell)]
    spoken = (each.text() for each in shown if visibility.is_spoken_only(each.classes))
    labels = (each.get("aria-label") or each.get("title") for each in shown)
    # The letter of an icon font is in a private area, and means nothing.
    drawn = (text for each in shown if not each.elements() and (text := each.text()).isprintable())
    icons = [each for each in shown if _is_icon(each)]
    for label in (*spoken, *labels, *drawn, *map(_mark, icons)):
        if label.strip():
            for each in shown:
                each.children = [child for child in each.children if not isinstance(child, str)]
            cell.children.append(label)
            return False
    return bool(icons)


def _shows_something(element: Element, unseen: Container[Element]) -> bool:
    for child in element.children:
        if isinstance(child, str):
            if child.strip():
                return True
        elif child not in unseen and (
            child.tag in ("img", FORMULA) or _shows_something(child, unseen)
        ):
            return True
    return False


def _is_withheld(part: Element, cell: Element) -> bool:
    """Whether it is in a control, or is hidden rather than drawn by an icon font."""
    while part is not cell and part.parent:
        is_hidden = part.look.hidden and not visibility.is_icon_font(part.classes)
        if is_hidden or part.tag in ("button", "input") or "hidden" in part.attrs:
            return True
        part = part.parent
    return False


def _is_icon(element: Element) -> bool:
    return element.tag == "svg" or not _ICON_WORDS.isdisjoint(_WORD.findall(element.classes))


def _mark(icon: Element) -> str:
    words = _WORD.findall(re.sub(r"\b\d\w*|\w+-x-\S*", "", icon.classes.lower()))
    return next((mark for known, mark in _MARKS if not known.isdisjoint(words)), "")
