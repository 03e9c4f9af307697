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
    ],
)
def test_numbers_keep_their_units(shown, value, written):
    data = ods(row(cell(shown, f'office:value-type="float" office:value="{value}"')))
    assert markdown(data) == f"## S\n\n{written}"


def test_charts_and_pictures_give_notices():
    frames = "<frame><object/><image/></frame><frame><image/></frame>"
    data = ods(f'<table:shapes xmlns="{ODF}:drawing:1.0">{frames}</table:shapes>' + row(cell("a")))
    assert notices(data)[:2] == ["embedded-objects", "images-without-text"]
