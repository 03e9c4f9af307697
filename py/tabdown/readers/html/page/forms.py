"""The values that the fields of a form show."""

from collections.abc import Iterator

from justhtml import Element as Source

from tabdown.readers.html.page.head import raw_text
from tabdown.readers.html.tree import CELLS, Element, names

FIELDS = names("input select textarea")
BOXES = names("checkbox radio")
# These show no value, or one that is the label of a control.
_WITHOUT_VALUE = names("button color file hidden image password range reset search submit")
_CONTROL_ROLES = names("button search searchbox tab")


def read_field(source: Source, field: Element) -> None:
    """Give the field what it shows, apart from the words on either side."""
    field.tag = "input"
    kind = field.get("type").lower() if source.name == "input" else source.name
    if kind in BOXES:
        value = "☒" if "checked" in field.attrs else "☐"
    elif kind == "select":
        value = ", ".join(_chosen(source))
    elif kind == "textarea":
        value = raw_text(source)
        field.look = field.look._replace(keeps_lines=True)
    else:
        value = "" if kind in _WITHOUT_VALUE else field.get("value")
    if value.strip() and field.get("role") not in _CONTROL_ROLES:
        field.children = [f" {value.strip()} "]


def _chosen(menu: Source) -> list[str]:
    """With none marked, a menu shows its first entry, unless that only asks for a choice."""
    options = list(_options(menu))
    chosen = [each for each in options if "selected" in each.attrs]
    if "multiple" not in menu.attrs:
        chosen = chosen[-1:] or options[:1]
    return [
        each.attrs.get("label") or each.to_text()
        for each in chosen
        if each.attrs.get("value", "text") and "disabled" not in each.attrs
    ]


def _options(menu: Source) -> Iterator[Source]:
    for child in menu.children:
        for each in child.children if child.name == "optgroup" else [child]:
            if each.name == "option":
                yield each


def is_switch(box: Element) -> bool:
    """Whether a box only works a menu or tabs, as pages do without scripts."""
    if any(each.tag == "form" or each.tag in CELLS for each in box.ancestors()):
        return False
    return bool(box.classes or (box.get("id") and box.parent and box.parent.holds_blocks))
