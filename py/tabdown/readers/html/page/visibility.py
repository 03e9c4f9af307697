"""Decides which elements a reader of the page would not see, or would not call its text."""

import re

from tabdown.readers.html.tree import HEADINGS, Element, names

UNRENDERED = names("""
    applet area audio base canvas col colgroup datalist embed frame frameset iframe link map meta
    meter noembed noframes object optgroup option param progress rp script source style svg
    template title track video xml
""")

# Classes whose meaning is a convention, so that it is known without the site's style sheets.
_HIDING_CLASSES = names("hidden hide d-none is-hidden u-hidden w-condition-invisible")
_SHOWN_AT_SOME_WIDTH = re.compile(
    r":!?(?:block|flex|grid|inline|table|contents)|\bd-(?:sm|md|lg|x+l)-(?!none)|show|visible\b"
)
_SPOKEN_ONLY = names("""
    screen-reader screen-reader-only screen-reader-text screenreader screenreader-only sr-only
    u-sr-only visually-hidden visuallyhidden
""")
CLASSES = _HIDING_CLASSES | _SPOKEN_ONLY
# Icon fonts draw a picture in place of a word such as "arrow_forward".
_ICON_FONT = re.compile(r"material-(?:icons|symbols)")
# React streams parts of a page in hidden boxes, which a script then moves into place.
_STREAMED_PART = re.compile(r"S:[0-9a-f]+")
_PANEL = re.compile(
    r"(?:accordion|faq|collapsible)[\w-]{0,40}(?:panel|content|body|answer)|tab-?pane",
    re.IGNORECASE,
)
# Longer text is no ornament, whatever it is to a screen reader.
_LONGEST_ORNAMENT = 60
# A button with this many words that opens a panel is the panel's title.
_TITLE_WORDS = 3
_TITLE_PARTS = 7  # the button, an anchor, an icon and the white space around them
_TITLE_HOLDERS = HEADINGS | {"dt", "summary", "th"}


def classes_hide(classes: str) -> bool:
    if _HIDING_CLASSES.isdisjoint(classes.split()):
        return is_icon_font(classes)
    return not _SHOWN_AT_SOME_WIDTH.search(classes)


def is_icon_font(classes: str) -> bool:
    return bool(_ICON_FONT.search(classes))


def is_spoken_only(classes: str) -> bool:
    return not _SPOKEN_ONLY.isdisjoint(classes.lower().split())


def attribute_hides(element: Element) -> bool:
    """For an element that has the hidden attribute."""
    return element.get("hidden") != "until-found" and not _STREAMED_PART.fullmatch(
        element.get("id")
    )


def is_folded(element: Element) -> bool:
    """For a hidden element: whether a click on a tab or a title would show it, like <details>."""
    role = element.get("role")
    if role == "tabpanel" or (role == "region" and "aria-labelledby" in element.attrs):
        return True
    return bool(_PANEL.search(element.classes))


def is_ornament(element: Element) -> bool:
    """For an element that is hidden from screen readers."""
    if element.holds_blocks or element.classes == "katex-html":  # A formula with no other form.
        return False
    return len(element.text()) <= _LONGEST_ORNAMENT


def is_title(button: Element) -> bool:
    """Whether a button is the title of a folding section, rather than a control."""
    if button.find(HEADINGS):
        return True
    holder = button.parent
    if holder and holder.tag in _TITLE_HOLDERS:
        return len(holder.children) <= _TITLE_PARTS and holder.text() == button.text()
    opens = "aria-expanded" in button.attrs or "accordion" in button.classes
    text = button.text()
    return text.endswith("?") or (
        opens and "aria-haspopup" not in button.attrs and len(text.split()) >= _TITLE_WORDS
    )
