"""What calamine does not tell about an .xlsx sheet, and what it must be spared."""

import re
from collections.abc import Callable
from functools import cache
from itertools import count
from typing import NamedTuple
from xml.etree.ElementTree import Element

from tabdown.readers.ooxml.cell_values import changes_meaning
from tabdown.readers.ooxml.markup import S, integer
from tabdown.readers.spreadsheet.sheet import Place

# A tree of a whole sheet would take more memory and time than the rest of the conversion.
_TAG = re.compile(rb"<((?:[\w.-]+:)?(?:c|row))(?=[\s/>])([^<>]*+)>")
_REFERENCE = re.compile(rb"""\sr\s*=\s*["']([A-Za-z]{0,7})(\d{1,10})["']""")
_STYLE = re.compile(rb"""\ss=["'](\d+)""")
_UNCALCULATED = re.compile(rb"</f>\s*(?:<v ?/>|<v></v>)?\s*</c>")
_EMPTY_TEXT_RESULT = re.compile(rb't="str"[^<>]*><f[^<>]*>[^<>]*</f>\s*(?:<v ?/>|<v></v>)')
_SHARED_STRING = re.compile(rb"<(?:[\w.-]+:)?si[\s/>]")
_ANY_TAG = re.compile(rb"<[^<>]*>")
_CITATION = re.compile(rb"""t\s*=\s*["']s["'][^<>]*+>\D*+0*(\d{1,9})""")
# Copies of strings this short take no more memory than the cells that cite them.
_SHORT_STRING = 100
BUILT_IN_FORMATS = {9: "0%", 10: "0.00%"}
_LONGEST_FORMAT = 255
# calamine fills the rectangle round a sheet's cells, at 32 bytes for each empty one.
_MOST_EMPTY_CELLS = 1_000_000
_PACKED_COLUMNS = b"ABCDEFGHIJKLMNOP"
PACKED_WIDTH = len(_PACKED_COLUMNS)


class Survey(NamedTuple):
    xml: bytes
    formats: dict[Place, str]
    # If the cells were moved together: where each belongs, in their new order row by row.
    places: list[Place] | None
    uncalculated: int


def meaningful_formats(styles: Element) -> dict[bytes, str]:
    """The format codes that change what a number means, by the index of the cell style."""
    codes = dict(BUILT_IN_FORMATS)
    for each in styles.iterfind(f"{S}numFmts/{S}numFmt"):
        codes[integer(each.get("numFmtId"))] = each.get("formatCode", "")[:_LONGEST_FORMAT]
    return {
        b"%d" % index: code
        for index, style in enumerate(styles.iterfind(f"{S}cellXfs/{S}xf"))
        if changes_meaning(code := codes.get(integer(style.get("numFmtId")), ""))
    }


def survey(xml: bytes, codes: dict[bytes, str], pulse: Callable[[int], None]) -> Survey:
    places: list[Place] = []
    formats = {}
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
                formats[places[-1]] = codes[style[1]]
    uncalculated = len(_UNCALCULATED.findall(xml))
    uncalculated -= len(_EMPTY_TEXT_RESULT.findall(xml)) if uncalculated else 0
    if not places or _area(places) - len(places) <= _MOST_EMPTY_CELLS:
        return Survey(xml, formats, None, max(uncalculated, 0))
    return Survey(_packed(xml), formats, places, max(uncalculated, 0))


def shared_string_sizes(xml: bytes) -> list[int]:
    return [len(_ANY_TAG.sub(b"", each)) for each in _SHARED_STRING.split(xml)[1:]]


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


def _packed(xml: bytes) -> bytes:
    numbers = count()

    def move(tag: re.Match[bytes]) -> bytes:
        name, attributes = tag.groups()
        if name.endswith(b"w") or attributes.endswith(b"/"):
            return tag[0]
        row, column = divmod(next(numbers), PACKED_WIDTH)
        others = _REFERENCE.sub(b"", attributes)
        return b'<%b r="%c%d"%b>' % (name, _PACKED_COLUMNS[column], row + 1, others)

    return _TAG.sub(move, xml)
