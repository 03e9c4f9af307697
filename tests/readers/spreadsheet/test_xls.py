import struct

import pytest

from tabdown.limits import Limits
from tests.readers.archives import markdown, notices, refusal
from tests.readers.spreadsheet.builder import number, record, xls


def font(options=0, position=0):
    return record(0x31, struct.pack("<5H4xBB", 200, options, 0, 400, position, 1, 0) + b"F")


def style(format_number=0, fonts=None):
    return (fonts or font()) + record(0xE0, struct.pack("<HHH14x", 0, format_number, 0xFFF4))


def strings(*pieces):
    first, *others = pieces
    table = record(0xFC, struct.pack("<II", 1, 1) + first)
    return table + b"".join(record(0x3C, each) for each in others)


CITATION = record(0xFD, bytes(10))


def shape(kind, identifier=1, text=""):
    described = record(0x5D, struct.pack("<4H18x", 0x15, 0x12, kind, identifier))
    pieces = record(0x3C, b"\1" + text.encode("utf-16-le")) + record(0x3C, bytes(16))
    return described + (
        record(0x1B6, struct.pack("<10xHH4x", len(text), 16)) + pieces if text else b""
    )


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
    start = bytes(8) + b"\xd0" + kind[1:] + struct.pack("<II", 2, 3)
    link = record(0x1B8, start + kind + struct.pack("<I", len(address)) + address)
    assert markdown(xls(number(0, 0, 5) + link)).endswith("[5](https://example.org/)")


def test_a_long_string_cited_by_many_cells_is_refused():
    cells = b"".join(record(0xFD, struct.pack("<H8x", row)) for row in range(100))
    data = xls(cells, strings(struct.pack("<HB", 5000, 0) + b"x" * 5000))
    assert refusal(data, limits=Limits(characters=100_000)) == "too-much-text"


def test_a_character_split_between_records_costs_only_itself():
    units = "a😀b".encode("utf-16-le")
    data = xls(CITATION, strings(struct.pack("<HB", 4, 1) + units[:4], b"\1" + units[4:]))
    assert markdown(data) == "## S\n\na\ufffd\ufffdb"


def test_struck_and_raised_text_stays_apart():
    text = struct.pack("<HBH", 3, 8, 1) + b"106" + struct.pack("<HH", 2, 1)
    raised = xls(CITATION, style(fonts=font() + font(position=1)) + strings(text))
    assert markdown(raised) == "## S\n\n10<sup>6</sup>"
    assert markdown(xls(number(0, 0, 100), style(fonts=font(8)))) == "## S\n\n~~100~~"


def test_hidden_cells_and_doubtful_formulas_give_notices():
    row = record(0x208, struct.pack("<12xI", 0x20))
    column = record(0x7D, struct.pack("<8xH2x", 1))
    formula = record(0x6, struct.pack("<6xdH6x", 0, 2))
    codes = notices(xls(column + row + formula, style()))
    assert codes == ["uncalculated-formulas", "hidden-rows", "hidden-columns"]


def test_the_stream_may_be_named_in_capitals():
    assert markdown(xls(number(0, 0, 5), name="WORKBOOK")) == "## S\n\n5"


def test_a_record_that_is_cut_short_is_a_refusal():
    assert refusal(xls(number(0, 0, 1) + record(0xE5))) == "damaged"


def test_a_duration_beyond_the_calendar_is_its_stored_value():
    assert markdown(xls(number(0, 0, 1e300), style(46))) == "## S\n\n1e+300"


def test_a_cell_outside_its_sheet_is_refused():
    assert refusal(xls(number(0, 0, 1) + number(1500, 65000, 2))) == "damaged"


def test_an_encrypted_workbook_is_named():
    assert refusal(xls(b"", record(0x2F, b"\1\0" * 27))) == "encrypted-office"
