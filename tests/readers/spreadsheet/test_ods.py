import pytest

from tests.readers.archives import markdown, notices, refusal
from tests.readers.spreadsheet.builder import ODF, ods


def cell(shown="", attributes=""):
    text = f"<text:p>{shown}</text:p>" if shown else ""
    return f"<table:table-cell {attributes}>{text}</table:table-cell>"


def row(*cells, repeats=1):
    content = "".join(cells)
    return f'<table:table-row table:number-rows-repeated="{repeats}">{content}</table:table-row>'


def test_values_merges_and_hidden_sheets():
    header = cell("a<text:s/><text:span>b</text:span>", 'table:number-columns-spanned="2"')
    data = ods(
        row(header, "<table:covered-table-cell/>", cell("c"))
        + row(
            cell("1.234,00", 'office:value-type="float" office:value="1234"'),
            cell("1/2/24", 'office:value-type="date" office:date-value="2024-02-01"'),
            cell("25%", 'office:value-type="percentage" office:value="0.25"'),
        )
    )
    assert (
        markdown(data) == "## S\n\n| a b | | c |\n| --- | --- | --- |\n| 1234 | 2024-02-01 | 25% |"
    )
    assert notices(data) == ["hidden-sheets"]


def test_repeated_empty_cells_cost_nothing_and_repeated_full_ones_are_counted():
    wide = 'table:number-columns-repeated="16000"'
    far = row(cell("a")) + row(cell("", wide), repeats=1_000_000) + row(cell("", wide), cell("z"))
    assert markdown(ods(far)) == "## S\n\na\n\nz"
    assert refusal(ods(row(cell("x", wide), repeats=1_000_000))) == "too-many-cells"


@pytest.mark.parametrize(
    ("shown", "value", "written"),
    [
        ("1.234,50 €", 1234.5, "1234.50 €"),
        ("($1,235)", -1234.56, "-$1234.56"),
        ("00501", 501, "00501"),
        ("2.5M", 2500000, "2.5M"),
        ("1.23E+07", 12345678, "12345678"),
        ("-", 0, "0"),
        ("5.00 DR", -5, "-5"),
        ("▲5", -5, "-5"),
        ("$5.00", -5, "-$5.00"),
        ("-5.00", 5, "-5.00"),
        ("INV-42", 42, "INV-42"),
        ("1/4", 0.375, "0.375"),
    ],
)
def test_numbers_keep_their_units(shown, value, written):
    data = ods(row(cell(shown, f'office:value-type="float" office:value="{value}"')))
    assert markdown(data) == f"## S\n\n{written}"


def test_charts_and_pictures_give_notices():
    frames = "<frame><object/><image/></frame><frame><image/></frame>"
    data = ods(f'<table:shapes xmlns="{ODF}:drawing:1.0">{frames}</table:shapes>' + row(cell("a")))
    assert notices(data)[:2] == ["embedded-objects", "images-without-text"]


def style(name, family, properties="", attributes=""):
    return (
        f'<style:style style:name="{name}" style:family="{family}" {attributes}>'
        f"<style:text-properties {properties}/></style:style>"
    )


def test_a_scaled_number_is_not_taken_for_a_grouped_one():
    styles = (
        '<number:number-style style:name="N"><number:number number:display-factor="1000"/>'
        "</number:number-style>" + style("c", "table-cell", attributes='style:data-style-name="N"')
    )
    stored = 'table:style-name="c" office:value-type="float" office:value="1234"'
    assert markdown(ods(row(cell("1.234 kg", stored)), styles)) == "## S\n\n1.234 kg"


@pytest.mark.parametrize("line", ['style="solid"', 'type="single"'])
def test_struck_and_raised_text_stays_apart(line):
    styles = (
        style("up", "text", 'style:text-position="super 58%"')
        + style("base", "table-cell", f"style:text-line-through-{line}")
        + style("old", "table-cell", attributes='style:parent-style-name="base"')
    )
    columns = '<table:table-column/><table:table-column table:default-cell-style-name="old"/>'
    cells = cell('10<text:span text:style-name="up">6</text:span>'), cell("100")
    assert markdown(ods(columns + row(*cells), styles)).endswith("| 10<sup>6</sup> | ~~100~~ |")


def test_hidden_cells_and_uncalculated_formulas_give_notices():
    formula = cell("", 'table:formula="of:=1" office:value-type="float" office:value="0"')
    hidden = row(cell("a"), formula).replace("-row ", '-row table:visibility="filter" ', 1)
    data = ods('<table:table-column table:visibility="collapse"/>' + hidden)
    assert markdown(data) == "## S\n\na"
    assert notices(data)[:3] == ["uncalculated-formulas", "hidden-rows", "hidden-columns"]
