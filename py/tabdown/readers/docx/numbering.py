"""Counts list paragraphs as Word does, and gives each the label that Word shows."""

import re
from collections import defaultdict
from functools import cached_property
from typing import NamedTuple
from xml.etree.ElementTree import Element

from tabdown.readers.docx.properties import VAL, Layout, is_on, read_layout, setting
from tabdown.readers.docx.styles import Style, Styles
from tabdown.readers.ooxml.counters import spell_number
from tabdown.readers.ooxml.lists import Marker, Position
from tabdown.readers.ooxml.markup import W, attribute, integer, outermost
from tabdown.readers.ooxml.package import Part
from tabdown.readers.ooxml.symbols import from_symbol_font

LEVELS = 9
_PLACEHOLDER = re.compile("%([1-9])")
# Word's dialog allows far less; the cap keeps a crafted pattern from multiplying the text.
_LONGEST_PATTERN = 100
_USUAL_INDENT_STEP = 720


class _Level(NamedTuple):
    kind: str = "bullet"
    pattern: str = "•"
    start: int = 1
    restarts_below: int = LEVELS  # it starts again after any shallower level below this one
    all_digits: bool = False
    style: str | None = None
    indent: int | None = None


_UNDEFINED = _Level()


class _List(NamedTuple):
    family: str  # lists made from one abstract definition share their counters
    levels: dict[int, _Level]
    restarts: set[int]  # levels that start again when this list first uses them


class Numbering:
    def __init__(self, part: Part, styles: Styles) -> None:
        self._part = part
        self._styles = styles
        self._families: dict[str, dict[int, _Level]] = {}
        self._lists: dict[str, _List] = {}
        self._counters: defaultdict[str, dict[int, int]] = defaultdict(dict)

    # Read on first use: a template's list definitions often outweigh the text.
    @cached_property
    def _abstract(self) -> dict[str | None, Element]:
        definitions = self._part.root.findall(W + "abstractNum")
        return {each.get(W + "abstractNumId"): each for each in definitions}

    @cached_property
    def _concrete(self) -> dict[str | None, Element]:
        return {each.get(W + "numId"): each for each in self._part.root.findall(W + "num")}

    def advance(self, direct: Layout, style: Style) -> Marker | None:
        """Count one paragraph, given its own properties and its style."""
        list_id = direct.list_id or style.layout.list_id
        if list_id == "0" or list_id is None or list_id not in self._concrete:
            return None
        found = self._lists.get(list_id) or self._load(list_id)
        index = _level_index(found, direct, style)
        level = found.levels.get(index, _UNDEFINED)
        counters = self._count(found, index)
        indent = level.indent if direct.indent is None else direct.indent
        if indent is None:
            indent = style.layout.indent or _USUAL_INDENT_STEP * (index + 1)
        position = Position(index, indent, found.family)
        if level.kind == "bullet":
            return Marker(position, level.pattern.strip(), is_bullet=True)
        pieces = _PLACEHOLDER.split(level.pattern)
        for place in range(1, len(pieces), 2):
            cited = int(pieces[place]) - 1
            kind = found.levels[cited].kind if cited in found.levels else "decimal"
            if level.all_digits and not kind.startswith("decimal"):
                kind = "decimal"
            pieces[place] = spell_number(counters.get(cited, 0), kind)
        return Marker(position, "".join(pieces).strip())

    def _count(self, found: _List, index: int) -> dict[int, int]:
        counters = self._counters[found.family]
        if index in found.restarts:
            found.restarts.remove(index)
            counters.pop(index, None)
        if index in counters:
            counters[index] += 1
        for shallower in range(index + 1):
            if shallower not in counters:
                counters[shallower] = found.levels.get(shallower, _UNDEFINED).start
                found.restarts.discard(shallower)
        for deeper in [each for each in counters if each > index]:
            if index < found.levels.get(deeper, _UNDEFINED).restarts_below:
                del counters[deeper]
        return counters

    def _load(self, list_id: str) -> _List:
        concrete = self._concrete[list_id]
        family = setting(concrete, "abstractNumId") or ""
        if linked := setting(self._abstract.get(family), "numStyleLink"):
            owner = self._concrete.get(self._styles.get(linked).layout.list_id)
            family = setting(owner, "abstractNumId") or family
        if family not in self._families:
            self._families[family] = _read_levels(self._abstract.get(family, Element("")))
        found = _List(family, self._families[family] | _read_levels(concrete), set())
        for override in concrete.findall(W + "lvlOverride"):
            index = integer(override.get(W + "ilvl"))
            start = setting(override, "startOverride")
            if start is not None and index in found.levels:
                found.levels[index] = found.levels[index]._replace(start=integer(start))
                found.restarts.add(index)
        self._lists[list_id] = found
        return found


def _level_index(found: _List, direct: Layout, style: Style) -> int:
    index = direct.list_level
    if index is None:
        tied = (i for i, level in found.levels.items() if level.style == style.identifier)
        index = next(tied, style.layout.list_level or 0)
    return min(max(index, 0), LEVELS - 1)


def _read_levels(parent: Element) -> dict[int, _Level]:
    return {
        index: _read_level(each)
        for each in outermost(parent, (W + "lvl",))
        if 0 <= (index := integer(each.get(W + "ilvl"))) < LEVELS
    }


def _read_level(element: Element) -> _Level:
    formats = next(outermost(element, (W + "numFmt",)), Element(""))
    # A custom format is given by example: "001, 002, 003, ...".
    kind = formats.get(W + "format", formats.get(VAL, "decimal")).partition(",")[0]
    pattern = setting(element, "lvlText")
    if pattern is None:
        pattern = "•" if kind == "bullet" else f"%{integer(element.get(W + 'ilvl')) + 1}."
    if kind == "bullet":
        font = attribute(element.find(W + "rPr"), W + "rFonts", W + "ascii")
        pattern = from_symbol_font(pattern, font or "") or "•"
    return _Level(
        kind,
        pattern[:_LONGEST_PATTERN],
        integer(setting(element, "start")),
        integer(setting(element, "lvlRestart"), LEVELS),
        is_on(element, "isLgl"),
        setting(element, "pStyle"),
        read_layout(element.find(W + "pPr")).indent,
    )
