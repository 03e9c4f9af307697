"""Looks through an .xls file before calamine does, for what it omits and for runaway sizes."""

import struct
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from tabdown.errors import ConversionError
from tabdown.intake.compound_file import read_stream
from tabdown.intake.damage import damaged
from tabdown.readers.ooxml.number_formats import NumberFormat
from tabdown.readers.spreadsheet.formats import style_formats
from tabdown.readers.spreadsheet.sheet import Formats, Place, Workbook, encrypted
from tabdown.readers.spreadsheet.xls_text import SHAPE_RECORDS, Shapes, shared_string_sizes

_BEGIN, _END, _CONTINUED, _PASSWORD, _SHEET = 0x809, 0xA, 0x3C, 0x2F, 0x85
_STYLE, _FORMAT, _STRINGS, _CITATION, _NUMBERS = 0xE0, 0x41E, 0xFC, 0xFD, 0xBD
_CALENDAR, _FORMULA, _NUMBER, _COMPACT = 0x22, 0x6, 0x203, 0x27E
# Formula, rich text, shared text, number, text, boolean or error, and compact number.
_CELLS = frozenset({_FORMULA, 0xD6, _CITATION, _NUMBER, 0x204, 0x205, _COMPACT})
_RECORD, _CELL, _CITED = struct.Struct("<HH"), struct.Struct("<HHH"), struct.Struct("<6xI")
_EXCEL_97 = b"\0\6"
_COLUMNS = 256
# calamine fills the rectangle round each sheet's cells. This many take about a gigabyte.
_LARGEST_AREA = 20_000_000


@dataclass
class _Globals:
    sheet_starts: list[int] = field(default_factory=list)
    codes: dict[int, str] = field(default_factory=dict)
    from_1904: bool = False
    styles: list[int] = field(default_factory=list)  # the number of each one's format
    string_sizes: list[int] = field(default_factory=list)


@dataclass
class Survey:
    formats: Formats = field(default_factory=dict)
    moments: dict[Place, str] = field(default_factory=dict)  # calamine misreads early ones
    shapes: Shapes = field(default_factory=Shapes)
    area: int = 0
    cited_characters: int = 0


def survey_xls(data: bytes, workbook: Workbook) -> list[Survey]:
    """One for each sheet."""
    stream = read_stream(data, ("Workbook", "Book"))
    try:
        book = _read_globals(stream)
        formats = style_formats(book.styles, book.codes, book.from_1904)
        starts = sorted(book.sheet_starts)
        ends = dict(zip(starts, [*starts[1:], len(stream)], strict=False))
        if len(ends) < len(starts):
            raise damaged("two of its sheets are in one place")
        surveys = [
            _survey(stream[start : ends[start]], formats, book.string_sizes, workbook.pulse)
            for start in book.sheet_starts
        ]
    except (struct.error, IndexError):
        raise damaged("its sheets cannot be read") from None
    # calamine copies a shared string into every cell that cites it.
    workbook.options.limits.check_characters(sum(each.cited_characters for each in surveys))
    if sum(each.area for each in surveys) > _LARGEST_AREA:
        raise ConversionError(
            "too-many-cells",
            "The cells of this .xls file are spread too far apart to read; save it as .xlsx.",
        )
    return surveys


def _records(stream: bytes) -> Iterator[tuple[int, list[bytes]]]:
    """Each record's kind and pieces, to the end of the sheet, which can have charts inside it."""
    position = depth = kind = 0
    pieces: list[bytes] = []
    while position + _RECORD.size <= len(stream):
        following, length = _RECORD.unpack_from(stream, position)
        position += _RECORD.size + length
        content = stream[position - length : position]
        if following == _CONTINUED:
            pieces.append(content)
            continue
        if pieces:
            yield kind, pieces
        kind, pieces = following, [content]
        depth += (kind == _BEGIN) - (kind == _END)
        if kind == _END and depth <= 0:
            return
    if pieces:
        yield kind, pieces


def _read_globals(stream: bytes) -> _Globals:
    book = _Globals()
    for kind, pieces in _records(stream):
        content = pieces[0]
        if kind == _PASSWORD:
            raise encrypted()
        if kind == _SHEET:
            book.sheet_starts += struct.unpack_from("<I", content)
        elif kind == _STYLE:
            book.styles += struct.unpack_from("<2xH", content)
        elif kind == _CALENDAR:
            book.from_1904 = content[:1] == b"\1"
        elif kind == _STRINGS:
            book.string_sizes = shared_string_sizes(pieces)
        elif kind == _FORMAT:
            encoding = "utf-16-le" if content[4:5] == b"\1" else "latin-1"
            code = content[5:] if stream[4:6] == _EXCEL_97 else content[3:]
            book.codes[struct.unpack_from("<H", content)[0]] = code.decode(encoding, "replace")
    return book


def _survey(
    sheet: bytes, formats: dict[int, NumberFormat], sizes: list[int], pulse: Callable[[int], None]
) -> Survey:
    survey = Survey()
    places: list[Place] = []
    for kind, pieces in _records(sheet):
        pulse(1)
        content = pieces[0]
        if kind in _CELLS or kind == _NUMBERS:
            for row, column, style, stored in _cells(kind, content):
                places.append((row, column))
                if not (shown := formats.get(style)):
                    continue
                if not shown.is_moment:
                    survey.formats.setdefault(row, {})[column] = shown.spell
                elif (days := _number(kind, stored)) is not None:
                    survey.moments[row, column] = shown.spell(days)
            if kind == _CITATION and (index := _CITED.unpack_from(content)[0]) < len(sizes):
                survey.cited_characters += sizes[index]
        elif kind in SHAPE_RECORDS and sheet[4:6] == _EXCEL_97:
            survey.shapes.add(kind, pieces)
    survey.area = _area(places)
    return survey


def _cells(kind: int, content: bytes) -> list[tuple[int, int, int, bytes]]:
    """The row, column, style and stored value of each cell in a record."""
    row, first, style = _CELL.unpack_from(content)
    if kind != _NUMBERS:
        return [(row, first, style, content[_CELL.size :])]
    cells = enumerate(struct.iter_unpack("<H4s", content[4:-2]), first)
    return [(row, column, style, stored) for column, (style, stored) in cells]


def _number(kind: int, stored: bytes) -> float | None:
    if kind == _NUMBER or (kind == _FORMULA and stored[6:8] != b"\xff\xff"):
        return float(struct.unpack_from("<d", stored)[0])
    if kind not in (_COMPACT, _NUMBERS):
        return None
    # Thirty bits of an integer or of the top of a float, and whether they count hundredths.
    (bits,) = struct.unpack_from("<i", stored)
    number = bits >> 2 if bits & 2 else struct.unpack("<d", struct.pack("<4xi", bits & ~3))[0]
    return float(number / 100 if bits & 1 else number)


def _area(places: list[Place]) -> int:
    if not places:
        return 0
    width = max(column for _, column in places) + 1
    if width > _COLUMNS:
        raise damaged("a cell lies outside its sheet")
    return (max(places)[0] - min(places)[0] + 1) * width
