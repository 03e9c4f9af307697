"""Looks through an .xls file before calamine does, for number formats and for runaway sizes."""

import struct
from collections.abc import Iterator
from dataclasses import dataclass, field

from tabdown.errors import ConversionError
from tabdown.intake.compound_file import read_stream
from tabdown.intake.damage import damaged
from tabdown.readers.ooxml.cell_values import changes_meaning
from tabdown.readers.spreadsheet.sheet import Place, encrypted
from tabdown.readers.spreadsheet.sheet_xml import BUILT_IN_FORMATS

_END, _PASSWORD, _SHEET, _STYLE, _FORMAT, _NUMBERS = 0xA, 0x2F, 0x85, 0xE0, 0x41E, 0xBD
# Formula, rich text, shared text, number, text, boolean or error, and compact number.
_CELLS = frozenset({0x6, 0xD6, 0xFD, 0x203, 0x204, 0x205, 0x27E})
_RECORD, _CELL = struct.Struct("<HH"), struct.Struct("<HHH")
_COLUMNS = 256
# calamine fills the rectangle round each sheet's cells. This many take about a gigabyte.
_LARGEST_AREA = 20_000_000


@dataclass
class _Globals:
    sheet_starts: list[int] = field(default_factory=list)
    codes: dict[int, str] = field(default_factory=lambda: dict(BUILT_IN_FORMATS))
    styles: list[int] = field(default_factory=list)  # the number of each one's format


def survey_xls(data: bytes) -> list[dict[Place, str]]:
    """For each sheet, the cells whose format changes what their number means."""
    stream = read_stream(data, ("Workbook", "Book"))
    try:
        book = _read_globals(stream)
        codes = {
            index: code
            for index, number in enumerate(book.styles)
            if changes_meaning(code := book.codes.get(number, ""))
        }
        formats = []
        area = 0
        starts = sorted(book.sheet_starts)
        ends = dict(zip(starts, [*starts[1:], len(stream)], strict=False))
        if len(ends) < len(starts):
            raise damaged("two of its sheets are in one place")
        for start in book.sheet_starts:
            cells = list(_cells(stream[start : ends[start]]))
            area += _area(cells)
            formats.append({(row, column): codes[s] for row, column, s in cells if s in codes})
    except struct.error:
        raise damaged("its sheets cannot be read") from None
    if area > _LARGEST_AREA:
        raise ConversionError(
            "too-many-cells",
            "The cells of this .xls file are spread too far apart to read; save it as .xlsx.",
        )
    return formats


def _records(stream: bytes) -> Iterator[tuple[int, bytes]]:
    position = 0
    while position + _RECORD.size <= len(stream):
        kind, length = _RECORD.unpack_from(stream, position)
        if kind == _END:
            return
        position += _RECORD.size + length
        yield kind, stream[position - length : position]


def _read_globals(stream: bytes) -> _Globals:
    book = _Globals()
    for kind, content in _records(stream):
        if kind == _PASSWORD:
            raise encrypted()
        if kind == _SHEET:
            book.sheet_starts += struct.unpack_from("<I", content)
        elif kind == _STYLE:
            book.styles += struct.unpack_from("<2xH", content)
        elif kind == _FORMAT:
            encoding = "utf-16-le" if content[4:5] == b"\1" else "latin-1"
            book.codes[struct.unpack_from("<H", content)[0]] = content[5:].decode(
                encoding, "replace"
            )
    return book


def _cells(sheet: bytes) -> Iterator[tuple[int, ...]]:
    """The row, column and style of each cell."""
    for kind, content in _records(sheet):
        if kind in _CELLS:
            yield _CELL.unpack_from(content)
        elif kind == _NUMBERS:
            row, first, _ = _CELL.unpack_from(content)
            for column, (style,) in enumerate(struct.iter_unpack("<H4x", content[4:-2]), first):
                yield row, column, style


def _area(cells: list[tuple[int, ...]]) -> int:
    if not cells:
        return 0
    width = max(cell[1] for cell in cells) + 1
    if width > _COLUMNS:
        raise damaged("a cell lies outside its sheet")
    return (max(cells)[0] - min(cells)[0] + 1) * width
