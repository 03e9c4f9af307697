import struct

import pytest

from tabdown.limits import Limits
from tabdown.readers.spreadsheet.xls_text import shared_string_sizes
from tests.readers.archives import markdown, notices, refusal
from tests.readers.spreadsheet.builder import number, record, xls


def style(format_number):
    return record(0xE0, struct.pack("<2xH16x", format_number))


def shape(kind, identifier=1, text=""):
    described = record(0x5D, struct.pack("<4H18x", 0x15, 0x12, kind, identifier))
    pieces = record(0x3C, b"\1" + text.encode("utf-16-le")) + record(0x3C, bytes(16))
    return described + (record(0x1B6, struct.pack("<10xH6x", len(text))) + pieces if text else b"")


def test_old_workbooks_convert():
    data = xls(number(0, 0, 1) + number(0, 1, 2.5) + number(1, 0, 3) + number(1, 1, 4))
    assert markdown(data) == "## S\n\n| 1 | 2.5 |\n| --- | --- |\n| 3 | 4 |"
    assert refusal(data[:1540]) == "damaged"


@pytest.mark.parametrize(
    ("value", "format_number", "written"),
    [(0.25, 9, "25%"), (45322, 14, "2024-01-31"), (-5, 14, "1899-12-25"), (1.25, 20, "06:00")],
)
def test_formats_apply(value, format_number, written):
    assert markdown(xls(number(0, 0, value), style(format_number))) == f"## S\n\n{written}"


def test_a_compact_number_can_be_a_date():
    compact = record(0x27E, struct.pack("<6xi", 4532250 << 2 | 3))
    assert markdown(xls(compact, style(22))) == "## S\n\n2024-01-31 12:00"


def test_notes_and_text_boxes_are_read():
    note = shape(25, 2, "Check") + record(0x1C, struct.pack("<6xH4x", 2))
    data = xls(number(0, 0, 5) + shape(6, 1, "Boxed €") + note)
    assert (markdown(data), notices(data)) == ("## S\n\n5\n\nBoxed €", ["comments"])
    assert markdown(data, comments=True).endswith("5[^1]\n\nBoxed €\n\n[^1]: Comment: Check")


def test_charts_and_pictures_give_notices():
    chart = shape(5) + record(0x809, struct.pack("<HH12x", 0x600, 0x20)) + record(0xA)
    assert notices(xls(number(0, 0, 5) + chart + shape(8))) == ["charts", "images-without-text"]


def test_links_are_kept():
    address = "https://example.org/\0".encode("utf-16-le")
    kind = bytes.fromhex("e0c9ea79f9bace118c8200aa004ba90b")
    link = record(0x1B8, bytes(32) + kind + struct.pack("<I", len(address)) + address)
    assert markdown(xls(number(0, 0, 5) + link)).endswith("[5](https://example.org/)")


def test_a_long_string_cited_by_many_cells_is_refused_before_it_is_copied(monkeypatch):
    monkeypatch.delattr("tabdown.readers.spreadsheet.excel.CalamineWorkbook")
    strings = record(0xFC, struct.pack("<IIHB", 1, 1, 5000, 0) + b"x" * 5000)
    cells = b"".join(record(0xFD, struct.pack("<H8x", row)) for row in range(100))
    assert refusal(xls(cells, strings), limits=Limits(characters=100_000)) == "too-much-text"


def test_shared_strings_can_change_width_between_records():
    first = bytes(8) + struct.pack("<HBH", 4, 8, 1) + b"ab"
    second = b"\1c\0d\0" + bytes(4) + struct.pack("<HB", 2, 0) + b"ef"
    assert shared_string_sizes([first, second]) == [4, 2]


def test_a_panic_in_calamine_is_a_refusal():
    assert refusal(xls(number(0, 0, 1) + record(0xE5))) == "damaged"


def test_a_duration_beyond_the_calendar_is_a_refusal():
    assert refusal(xls(number(0, 0, 1e300), style(46))) == "damaged"


def test_a_cell_outside_its_sheet_is_refused_before_its_rectangle_is_filled():
    assert refusal(xls(number(0, 0, 1) + number(1500, 65000, 2))) == "damaged"


def test_an_encrypted_workbook_is_named():
    assert refusal(xls(b"", record(0x2F, b"\1\0" * 27))) == "encrypted-office"
