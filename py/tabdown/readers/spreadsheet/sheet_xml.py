"""What calamine does not tell about an .xlsx sheet, and what it must be spared."""

import re
from collections.abc import Callable
from functools import cache, lru_cache
from html import unescape
from itertools import count
from typing import NamedTuple

from tabdown.readers.ooxml.markup import S, integer
from tabdown.readers.ooxml.package import Part
from tabdown.readers.spreadsheet.formats import style_formats
from tabdown.readers.spreadsheet.sheet import Formats, Place, Speller

# A tree of a whole sheet would take more memory and time than the rest of the conversion.
_TAG = re.compile(rb"<((?:[\w.-]+:)?(?:c|row))(?=[\s/>])([^<>]*+)>")
_REFERENCE = re.compile(rb"""\sr\s*=\s*["']([A-Za-z]{0,7})(\d{1,10})["']""")
_STYLE = re.compile(rb"""\ss=["'](\d+)""")
# Nearly every program starts each cell with its place, which lets whole sheets be searched at once.
_UNUSUAL_CELL = re.compile(rb'<c(?! r="[A-Z]{1,3}+\d{1,7}+"(?: s="| t="\w++">|/?>))[\s/>]')
_PREFIXED_CELL = re.compile(rb":c[\s/>]")
_COLUMN = re.compile(rb'<c r="([A-Z]++)')
_ROW = re.compile(rb'<c r="[A-Z]++(\d++)')
_STYLED_CELL = re.compile(rb'<c r="([A-Z]++)(\d++)" s="(\d++)"[^<>/]*+>')
_REMEMBERED_NUMBERS = 4096
_BYTES_PER_SEARCH = 1_000_000
_BYTES_PER_CELL = 40  # roughly, for reporting progress
_UNCALCULATED = re.compile(rb"</f>\s*(?:<v ?/>|<v></v>)?\s*</c>")
_EMPTY_TEXT_RESULT = re.compile(rb't="str"[^<>]*><f[^<>]*>[^<>]*</f>\s*(?:<v ?/>|<v></v>)')
_LINK_FORMULA = re.compile(
    rb'<c r="(\w++)"[^<>]*+><f[^<>]*+>HYPERLINK\((?:"|&quot;)((?:[^<"&]|&amp;)++)(?:"|&quot;) *[,)]'
)
_SHARED_STRING = re.compile(rb"<(?:[\w.-]+:)?si[\s/>]")
_ANY_TAG = re.compile(rb"<[^<>]*>")
_CITATION = re.compile(rb"""t\s*=\s*["']s["'][^<>]*+>\D*+0*(\d{1,9})""")
# Copies of strings this short take no more memory than the cells that cite them.
_SHORT_STRING = 100
# calamine fills the rectangle round a sheet's cells, at 32 bytes for each empty one.
_MOST_EMPTY_CELLS = 1_000_000
_PACKED_COLUMNS = b"ABCDEFGHIJKLMNOP"
PACKED_WIDTH = len(_PACKED_COLUMNS)


class Survey(NamedTuple):
    xml: bytes
    formats: Formats
    # If the cells were moved together: where each belongs, in their new order row by row.
    places: list[Place] | None
    uncalculated: int
    links: dict[Place, str]  # those that formulas make


def read_styles(main: Part) -> dict[bytes, Speller]:
    """The formats that are not plain, by the index of the cell style."""
    root = main.related("styles").root
    codes = {
        integer(each.get("numFmtId")): each.get("formatCode", "")
        for each in root.iterfind(f"{S}numFmts/{S}numFmt")
    }
    numbers = (integer(each.get("numFmtId")) for each in root.iterfind(f"{S}cellXfs/{S}xf"))
    settings = main.root.find(S + "workbookPr")
    from_1904 = settings is not None and settings.get("date1904") in ("1", "true")
    formats = style_formats(numbers, codes, from_1904)
    # Dates, prices and rates repeat down a column.
    spellers = {each: lru_cache(_REMEMBERED_NUMBERS)(each.spell) for each in {*formats.values()}}
    return {b"%d" % index: spellers[each] for index, each in formats.items()}


def survey(xml: bytes, codes: dict[bytes, Speller], pulse: Callable[[int], None]) -> Survey:
    uncalculated = len(_UNCALCULATED.findall(xml))
    uncalculated -= len(_EMPTY_TEXT_RESULT.findall(xml)) if uncalculated else 0
    links = _formula_links(xml) if b"HYPERLINK(" in xml else {}
    formats = _search_usual(xml, codes, pulse)
    if formats is None:
        formats, places = _walk(xml, codes, pulse)
        if places and _area(places) - len(places) > _MOST_EMPTY_CELLS:
            return Survey(_packed(xml, pulse), formats, places, max(uncalculated, 0), links)
    return Survey(xml, formats, None, max(uncalculated, 0), links)


def _formula_links(xml: bytes) -> dict[Place, str]:
    return {
        place_of(reference.decode()): unescape(address.decode(errors="replace"))
        for reference, address in _LINK_FORMULA.findall(xml)
        if not address.startswith(b"#")
    }


def _search_usual(
    xml: bytes, codes: dict[bytes, Speller], pulse: Callable[[int], None]
) -> Formats | None:
    """None unless the cells are written in the usual way, and lie close together."""
    if _PREFIXED_CELL.search(xml) or _UNUSUAL_CELL.search(xml):
        return None
    formats: Formats = {}
    column_number = cache(_column_number)
    cells = height = width = start = 0
    while start < len(xml):
        pulse(_BYTES_PER_SEARCH // _BYTES_PER_CELL)
        end = xml.find(b"<", start + _BYTES_PER_SEARCH) % (len(xml) + 1)
        columns = _COLUMN.findall(xml, start, end)
        cells += len(columns)
        width = max([width, *(column_number(letters) + 1 for letters in set(columns))])
        height = max([height, *map(int, set(_ROW.findall(xml, start, end)))])
        for letters, row, style in _STYLED_CELL.findall(xml, start, end) if codes else ():
            if style in codes:
                formats.setdefault(int(row) - 1, {})[column_number(letters)] = codes[style]
        start = end
    return formats if height * width - cells <= _MOST_EMPTY_CELLS else None


def _walk(
    xml: bytes, codes: dict[bytes, Speller], pulse: Callable[[int], None]
) -> tuple[Formats, list[Place]]:
    places: list[Place] = []
    formats: Formats = {}
    row = column = -1
    column_number = cache(_column_number)
    for tag in _TAG.finditer(xml):
        name, attributes = tag.groups()
        reference = _REFERENCE.search(attributes)
        if name.endswith(b"w"):
            pulse(column + 2)
            row, column = int(reference[2]) - 1 if reference else row + 1, -1
            continue
        column = column_number(reference[1]) if reference else column + 1
        if not attributes.endswith(b"/"):
            places.append((int(reference[2]) - 1 if reference else row, column))
            if codes and (style := _STYLE.search(attributes)) and style[1] in codes:
                formats.setdefault(places[-1][0], {})[column] = codes[style[1]]
    return formats, places


def shared_string_sizes(xml: bytes) -> list[int]:
    """A short one is measured with its markup, which is quicker."""
    strings = _SHARED_STRING.split(xml)[1:]
    return [len(_ANY_TAG.sub(b"", each) if len(each) > _SHORT_STRING else each) for each in strings]


def cited_bytes(xml: bytes, sizes: list[int]) -> int:
    """calamine copies a shared string into every cell that cites it."""
    if max(sizes, default=0) <= _SHORT_STRING:
        return 0
    indexes = map(int, _CITATION.findall(xml))
    return sum(sizes[index] for index in indexes if index < len(sizes))


def place_of(reference: str) -> Place:
    letters = reference.rstrip("0123456789")
    return integer(reference[len(letters) :]) - 1, _column_number(letters[:7].encode())


def _column_number(letters: bytes) -> int:
    number = 0
    for letter in letters.upper():
        number = number * 26 + letter - ord("A") + 1
    return number - 1


def _area(places: list[Place]) -> int:
    return (max(places)[0] + 1) * (max(column for _, column in places) + 1)


def _packed(xml: bytes, pulse: Callable[[int], None]) -> bytes:
    numbers = count()

    def move(tag: re.Match[bytes]) -> bytes:
        pulse(1)
        name, attributes = tag.groups()
        if name.endswith(b"w") or attributes.endswith(b"/"):
            return tag[0]
        row, column = divmod(next(numbers), PACKED_WIDTH)
        others = _REFERENCE.sub(b"", attributes)
        return b'<%b r="%c%d"%b>' % (name, _PACKED_COLUMNS[column], row + 1, others)

    return _TAG.sub(move, xml)
