"""What OpenDocument styles say about cells and spans of text: their fonts, and numbers' scale."""

from collections.abc import Iterator, Sequence
from xml.etree.ElementTree import Element

from tabdown.model import BOLD, ITALIC, PLAIN, STRIKE, SUBSCRIPT, SUPERSCRIPT, Style

_STYLE = "{urn:oasis:names:tc:opendocument:xmlns:style:1.0}"
_FORMAT = "{urn:oasis:names:tc:opendocument:xmlns:xsl-fo-compatible:1.0}"
_NUMBER = "{urn:oasis:names:tc:opendocument:xmlns:datastyle:1.0}"
_BOLD_WEIGHTS = ("bold", "600", "700", "800", "900")
# Real styles inherit from two or three others. This also ends a loop.
_MOST_ANCESTORS = 8


class StyleSheet:
    def __init__(self, parts: Sequence[Element]) -> None:
        self._styles = {
            (style.get(_STYLE + "family"), style.get(_STYLE + "name")): style
            for part in parts
            for style in part.iter(_STYLE + "style")
        }
        self._scaled = _scaled_formats(parts)
        self._fonts: dict[tuple[str, str | None, Style], Style] = {}

    def font(self, family: str, name: str | None, around: Style = PLAIN) -> Style:
        if (key := (family, name, around)) not in self._fonts:
            properties: dict[str, str] = {}
            for style in self._lineage(family, name):
                for each in style.iterfind(_STYLE + "text-properties"):
                    properties = each.attrib | properties
            self._fonts[key] = _apply(properties, around)
        return self._fonts[key]

    def is_scaled(self, name: str | None) -> bool:
        """Whether a cell's digits are shown divided, or with marks typed between them."""
        if not self._scaled:
            return False
        formats = (
            each.get(_STYLE + "data-style-name") for each in self._lineage("table-cell", name)
        )
        return next(filter(None, formats), "") in self._scaled

    def _lineage(self, family: str, name: str | None) -> Iterator[Element]:
        for _ in range(_MOST_ANCESTORS):
            if (style := self._styles.get((family, name))) is None:
                return
            yield style
            name = style.get(_STYLE + "parent-style-name")


def _scaled_formats(parts: Sequence[Element]) -> set[str | None]:
    formats = [
        each
        for part in parts
        for kind in ("number-style", "currency-style")
        for each in part.iter(_NUMBER + kind)
    ]
    scaled = {
        each.get(_STYLE + "name")
        for each in formats
        for digits in each.iterfind(_NUMBER + "number")
        if "".join(digits.itertext()).strip() or digits.get(_NUMBER + "display-factor", "1") != "1"
    }
    scaled.discard(None)
    # A format hands some values, such as the positive ones, to another.
    return scaled | {
        each.get(_STYLE + "name")
        for part in parts
        for each in part.iterfind(f"*/*[{_STYLE}map]")
        if any(link.get(_STYLE + "apply-style-name") in scaled for link in each)
    }


def _apply(properties: dict[str, str], font: Style) -> Style:
    changes = {}
    if weight := properties.get(_FORMAT + "font-weight"):
        changes[BOLD] = weight in _BOLD_WEIGHTS
    if slant := properties.get(_FORMAT + "font-style"):
        changes[ITALIC] = slant != "normal"
    lines = {properties.get(f"{_STYLE}text-line-through-{name}") for name in ("style", "type")}
    if lines != {None}:
        changes[STRIKE] = "none" not in lines
    if position := properties.get(_STYLE + "text-position", "").partition(" ")[0]:
        changes[SUBSCRIPT] = position.startswith(("sub", "-"))
        changes[SUPERSCRIPT] = not changes[SUBSCRIPT] and bool(position.strip("0.%"))
    return font & ~sum(changes) | sum(style for style in changes if changes[style])
