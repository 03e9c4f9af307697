import pytest

import tabdown
from tabdown.options import Options
from tabdown.readers.spreadsheet import read
from tests.readers.archives import (
    OPEN_XML,
    chart,
    markdown,
    notices,
    points,
    refusal,
    relationships,
    root,
)
from tests.readers.spreadsheet.builder import cell, grid, part, styled, xlsx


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
        (12, '0"%"', "12%"),
        (501, "00000", "00501"),
        (45292, "yyyy-mm-dd", "2024-01-01"),
        (45292.75, "yyyy-mm-dd hh:mm", "2024-01-01 18:00"),
        (1.5, "[h]:mm", "36:00:00"),
        (-5, "yyyy-mm-dd", "1899-12-25"),
        (1e300, "[h]:mm", "1e+300"),
    ],
)
def test_values_read_as_they_are_meant(value, code, shown):
    assert alone(cell("A1", value, code)) == shown


def test_formulas_give_their_stored_values():
    assert alone('<c r="A1"><f>1+1</f><v>2</v></c>') == "2"
    assert alone('<c r="A1" t="b"><v>1</v></c>') == "TRUE"
    assert alone('<c r="A1" t="e"><f>1/0</f><v>#DIV/0!</v></c>').endswith("#DIV/0!")
    assert "uncalculated-formulas" in notices(xlsx('<row><c r="A1"><f>1+1</f><v/></c></row>'))


def formulas(*results, stale=True):
    cells = "".join(
        f"<row>{cell(f'A{n}', 'x')}<c><f>1</f><v>{result}</v></c></row>"
        for n, result in enumerate(results, 1)
    )
    return xlsx(cells, settings='<calcPr fullCalcOnLoad="1"/>' * stale)


@pytest.mark.parametrize(
    ("data", "has_zero", "has_notice"),
    [
        (formulas(0, 0), False, True),
        (formulas(0, 5), True, True),
        (formulas(0, stale=False), True, False),
    ],
    ids=["fillers", "among real results", "calculated"],
)
def test_a_stored_zero_may_be_no_result(data, has_zero, has_notice):
    assert ("0" in markdown(data), "uncalculated-formulas" in notices(data)) == (
        has_zero,
        has_notice,
    )


def run(text, font=None):
    properties = "" if font is None else f"<rPr>{font}<sz val='11'/></rPr>"
    return f'<r>{properties}<t xml:space="preserve">{text}</t></r>'


@pytest.mark.parametrize(
    ("font", "text", "written"),
    [
        ("", run("10") + run("6", '<vertAlign val="superscript"/>'), "10<sup>6</sup>"),
        ("", run("100", "<strike/>") + run(" 80", '<strike val="0"/>'), "~~100~~ 80"),
        ("<strike/>", run("100") + run(" 80", ""), "~~100~~ 80"),
        ("<strike/>", "<t>é</t>", "~~é~~"),
        ("<b/>", run("all ") + run("bold", "<b/>"), "all bold"),
        ("", run("one\n", "<b/>") + run("two", ""), "**one**  \ntwo"),
    ],
)
def test_struck_and_raised_text_stays_apart(font, text, written):
    assert alone(styled("A1", font, text)) == written


def test_shared_strings_have_runs_too():
    text = run("H") + run("2", '<vertAlign val="subscript"/>') + run("O")
    strings = {"xl/sharedStrings.xml": part("sst", f"<si>{text}</si>")}
    rows = grid(["a", "b"]) + '<row r="2"><c r="A2" t="s"><v>0</v></c><c r="B2"><v>1</v></c></row>'
    assert markdown(xlsx(rows, files=strings)).endswith("| H<sub>2</sub>O | 1 |")


def test_hidden_rows_and_columns_with_content_are_kept_with_a_notice():
    rows = grid(["a", "b"], [1, 2]).replace('<row r="2"', '<row r="2" hidden="1"')
    columns = '<cols><col min="2" max="9" hidden="true"/></cols>'
    result = tabdown.convert(xlsx(rows + '<row r="3" hidden="1"/>', before=columns))
    assert result.markdown.endswith("| 1 | 2 |\n")
    assert [each.message.split(",")[0] for each in result.notices[:2]] == [
        "Kept 1 hidden or filtered row",
        "Kept 1 hidden column.",
    ]


@pytest.mark.parametrize(("alt", "written"), [("A logo", "## S\n\nA logo"), ("", "")])
def test_a_picture_in_a_cell_is_no_error(alt, written):
    future = '<futureMetadata name="XLRICHVALUE"><bk><rvb i="0"/></bk></futureMetadata>'
    files = {
        "xl/m.xml": part(
            "metadata", future + '<valueMetadata><bk><rc v="0"/></bk></valueMetadata>'
        ),
        "xl/v.xml": part("rvData", f'<rv s="0"><v>0</v><v>{alt}</v></rv>'),
        "xl/k.xml": part("rvStructures", '<s t="_localImage"><k n="Id"/><k n="Text"/></s>'),
    }
    kinds = {"m": "sheetMetadata", "v": "rdRichValue", "k": "rdRichValueStructure"}
    related = {name: (kind, f"{name}.xml") for name, kind in kinds.items()}
    rows = '<row><c r="A1" t="e" vm="1"><v>#VALUE!</v></c></row>'
    data = xlsx(rows, files=files, related=related)
    assert (markdown(data), "images-without-text" in notices(data)) == (written, not alt)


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


def test_a_formula_can_make_a_link():
    formula = '<f>HYPERLINK("https://example.org/?a&amp;b","x")</f><v>x</v>'
    assert alone(f'<c r="A1" t="str">{formula}</c>') == "[x](https://example.org/?a&b)"


def test_a_link_keeps_its_fragment():
    links = {"xl/_rels/s.xml.rels": relationships({"w": ("hyperlink", "https://example.org/")})}
    link = '<hyperlinks><hyperlink ref="A1" r:id="w" location="top"/></hyperlinks>'
    assert markdown(xlsx(grid(["a"]), link, links)).endswith("[a](https://example.org/#top)")


@pytest.mark.parametrize("attributes", ['r="B1" s="1"', 's="1" r="B1"', 'r="B1" t="n" s="1"'])
def test_formats_are_found_whatever_the_order_of_attributes(attributes):
    assert alone(f"<c {attributes}><v>0.5</v></c>") == "50.0%"


def test_progress_is_reported_through_a_long_sheet():
    rows = "".join(f"<row>{cell(f'A{n}', n)}{cell(f'B{n}', n)}</row>" for n in range(1, 30_001))
    calls = []
    read(xlsx(rows), Options(), lambda *step: calls.append(step))
    assert len(calls) >= 5


def drawn(content, source="S"):
    series = f"<c:ser><c:f>{source}!A1</c:f>{points('val', [7], 'General')}</c:ser>"
    drawing = f'xmlns="{OPEN_XML}/drawingml/2006/spreadsheetDrawing"'
    files = {
        "xl/_rels/s.xml.rels": relationships({"d": ("drawing", "d.xml")}),
        "xl/d.xml": root("wsDr", content, drawing),
        "xl/_rels/d.xml.rels": relationships({"c": ("chart", "c.xml")}),
        "xl/c.xml": chart(series, "Sales"),
    }
    return xlsx(grid([7]), files=files)


def test_a_chart_gives_its_data_only_if_no_visible_sheet_does():
    assert markdown(drawn('<c:chart r:id="c"/>')).endswith("7\n\nChart: Sales")
    assert markdown(drawn('<c:chart r:id="c"/>', "Private")).endswith("| --- |\n| 7 |")


def test_a_picture_gives_its_alt_text_or_a_notice():
    assert markdown(drawn('<pic><cNvPr descr="Our logo"/></pic>')).endswith("Our logo")
    named = drawn('<pic><cNvPr descr="image1.png"/></pic>')
    assert (markdown(named), notices(named)[0]) == ("## S\n\n7", "images-without-text")


def test_a_sheet_whose_part_is_not_there_is_damage():
    links = relationships({"s": ("worksheet", "../.."), "h": ("worksheet", "h.xml")})
    assert refusal(xlsx("", files={"xl/_rels/workbook.xml.rels": links})) == "damaged"
