import pytest

from tests.readers.archives import markdown, notices, refusal, relationships
from tests.readers.spreadsheet.builder import cell, grid, number, part, record, xls, xlsx


def alone(content):
    return markdown(xlsx(f"<row>{content}</row>")).removeprefix("## S\n\n")


@pytest.mark.parametrize(
    ("value", "code", "shown"),
    [
        (12.0, "General", "12"),
        (0.1 + 0.2, "General", "0.3"),
        (1e-7, "General", "0.0000001"),
        (4006381333931, "General", "4006381333931"),
        (0.1235, "0.0%", "12.4%"),
        (12, '0"%"', "12"),
        (501, "00000", "00501"),
        (45292, "yyyy-mm-dd", "2024-01-01"),
        (45292.75, "yyyy-mm-dd hh:mm", "2024-01-01 18:00"),
        (1.5, "[h]:mm", "36:00:00"),
    ],
)
def test_values_read_as_they_are_meant(value, code, shown):
    assert alone(cell("A1", value, code)) == shown


def test_formulas_give_their_stored_values():
    assert alone('<c r="A1"><f>1+1</f><v>2</v></c>') == "2"
    assert alone('<c r="A1" t="b"><v>1</v></c>') == "TRUE"
    assert alone('<c r="A1" t="e"><f>1/0</f><v>#DIV/0!</v></c>').endswith("#DIV/0!")
    assert "uncalculated-formulas" in notices(xlsx('<row><c r="A1"><f>1+1</f><v/></c></row>'))


def test_hidden_sheets_are_left_out_with_a_notice():
    data = xlsx(grid(["shown"]))
    assert (markdown(data), notices(data)) == ("## S\n\nshown", ["hidden-sheets"])


def test_formats_and_links_find_their_cells_away_from_the_corner():
    rows = f'<row r="3">{cell("C3", "a")}{cell("D3", 0.5, "0.0%")}</row>'
    links = {"xl/_rels/s.xml.rels": relationships({"w": ("hyperlink", "https://example.org/")})}
    data = xlsx(rows, '<hyperlinks><hyperlink ref="C3" r:id="w"/></hyperlinks>', links)
    assert markdown(data).endswith("| [a](https://example.org/) | 50.0% |")


def test_a_cell_in_the_far_corner_costs_nothing():
    rows = grid(["a", "b"], [1, 2]) + f'<row r="1048576">{cell("XFD1048576", 0.5, "0.0%")}</row>'
    assert markdown(xlsx(rows)) == "## S\n\n| a | b |\n| --- | --- |\n| 1 | 2 |\n\n50.0%"


def test_one_long_string_cited_by_many_cells_is_refused_before_it_is_copied():
    strings = {"xl/sharedStrings.xml": part("sst", f"<si><t>{'x' * 1_000_000}</t></si>")}
    assert (
        refusal(xlsx('<row><c t="s"><v>0</v></c></row>' * 20_000, files=strings)) == "too-much-text"
    )


def test_comments_are_footnotes_on_request():
    files = {
        "xl/_rels/s.xml.rels": relationships({"k": ("comments", "k.xml")}),
        "xl/k.xml": part("comments", '<comment ref="A1"><text><t>Check</t></text></comment>'),
    }
    assert markdown(xlsx(grid([5]), files=files), comments=True).endswith(
        "5[^1]\n\n[^1]: Comment: Check"
    )


def test_old_workbooks_convert():
    data = xls(number(0, 0, 1) + number(0, 1, 2.5) + number(1, 0, 3) + number(1, 1, 4))
    assert markdown(data) == "## S\n\n| 1 | 2.5 |\n| --- | --- |\n| 3 | 4 |"
    assert refusal(data[:1540]) == "damaged"


def test_old_workbooks_show_percentages():
    percent_style = record(0xE0, b"\0\0\x09\0".ljust(20, b"\0"))
    assert markdown(xls(number(0, 0, 0.25), percent_style)) == "## S\n\n25%"


def test_a_cell_outside_an_old_sheet_is_refused_before_its_rectangle_is_filled():
    assert refusal(xls(number(0, 0, 1) + number(1500, 65000, 2))) == "damaged"


def test_an_encrypted_old_workbook_is_named():
    assert refusal(xls(b"", record(0x2F, b"\1\0" * 27))) == "encrypted-office"


def test_a_sheet_whose_part_is_not_there_is_damage():
    links = relationships({"s": ("worksheet", "../.."), "h": ("worksheet", "h.xml")})
    assert refusal(xlsx("", files={"xl/_rels/workbook.xml.rels": links})) == "damaged"
