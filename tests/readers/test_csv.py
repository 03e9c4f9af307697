import pytest

from tabdown.limits import Limits
from tests.readers.archives import markdown, refusal

TABLE = "| name | price |\n| --- | --- |\n| tea | 1,50 |\n| jam | 007 |"


def read(text, **options):
    return markdown(text.encode(), name="a.csv", **options)


@pytest.mark.parametrize(
    "text",
    [
        'name,price\ntea,"1,50"\njam,007',
        "name;price\r\ntea;1,50\r\njam;007\r\n",
        "name\tprice\ntea\t1,50\njam\t007\n",
        "name|price\ntea|1,50\njam|007\n",
        "\ufeffsep=:\nname:price\ntea:1,50\njam:007\n",
        "\n\nname;price\n\ntea;1,50\n;\n\njam;007\n\n",
        "name;price;;\ntea;1,50;;\njam;007;;\n",
        '"name", "price"\n"tea", "1,50"\n"jam", "007"\n',
    ],
)
def test_every_dialect_gives_the_same_table(text):
    assert read(text) == TABLE


@pytest.mark.parametrize("title", ["Prices, May\n", "Prices, May;\n;\n", '"Prices, May"\n\n'])
def test_title_rows_are_paragraphs(title):
    assert read(f"{title}name;price\ntea;1,50\njam;007") == f"Prices, May\n\n{TABLE}"


def test_ragged_rows_lose_no_cell():
    assert read("a,b\n1\n2,3,4") == "| a | b | |\n| --- | --- | --- |\n| 1 | | |\n| 2 | 3 | 4 |"


def test_quoted_line_breaks_and_quotes():
    assert read('a,b\n"x\n\ny","say ""hi"""').endswith('| x<br>y | say "hi" |')


def test_stray_quotes_stay_as_typed():
    assert read('a,b\n"Big" Al,5" nail\n"open,2').endswith('| "Big" Al | 5" nail |\n| "open | 2 |')


def test_one_column_is_a_table():
    assert read("name\na;b\nc") == "| name |\n| --- |\n| a;b |\n| c |"


def test_a_second_table_stands_apart():
    assert read("a,b\n1,2\n\nTotals\nx,y,z\n3,4,5").count("---") == 5


def test_too_many_cells_are_refused():
    assert refusal(b"a," * 400, name="a.csv", limits=Limits(characters=1000)) == "too-many-cells"


def test_unusual_line_ends_do_not_start_a_row():
    assert read("a,b\nx\vy,z\u2028w").endswith("| x<br>y | z<br>w |")


@pytest.mark.parametrize("values", [["1,50", "2", "-1.203,75 €"], ["High St, Leeds", "PO Box"]])
def test_one_column_keeps_its_commas(values):
    lines = read("\n".join(["name", *values])).split("\n")
    assert lines == [f"| {each} |" for each in ["name", "---", *values]]


@pytest.mark.parametrize("title", ["Prices, May\n", "Prices, May, 2024\n", "Prices, May\n\n"])
def test_a_title_with_commas_is_not_the_header_of_a_comma_separated_file(title):
    assert read(f'{title}name,price\ntea,"1,50"\njam,007') == f"{title.strip()}\n\n{TABLE}"


@pytest.mark.parametrize("value", ["5", "Rome"])
def test_a_header_typed_with_spaces_is_still_the_header(value):
    assert read(f"name, other\nAda,{value}\nBo,{value}").startswith("| name | other |")


def test_lines_about_a_statement_come_before_its_table():
    text = "Account;123\nDate;Text;Sum\n1.1.2024;x;5,00\n2.1.2024;y;6,00"
    assert read(text).startswith("Account;123\n\n| Date | Text | Sum |")


def test_quotes_after_backslashes_keep_a_value_whole():
    assert read('a,b\n1,2\n3,"say \\"hi\\", ok"').endswith('| 1 | 2 |\n| 3 | say "hi", ok |')


def test_an_end_of_file_mark_is_not_a_row():
    assert read("name;price\ntea;1,50\njam;007\n\x1a") == TABLE


@pytest.mark.parametrize("name", ["a.csv", "a.txt"])
def test_unicode_text_from_a_spreadsheet_is_a_table(name):
    assert markdown("name\tprice\r\ntea\t1,50\r\njam\t007\r\n".encode("utf-16"), name=name) == TABLE


@pytest.mark.parametrize(
    "text", ["1.\tOne\n2.\tTwo", "Ann\tHello\nBo\tHi", "\ta\tb\n\tc\td", '"a\tb"\nc']
)
def test_other_text_with_tabs_is_not_a_table(text):
    assert "|" not in markdown(text.encode(), name="a.txt")


def test_a_log_loses_its_colour_codes():
    assert markdown(b"\x1b[1;32mpassed\x1b[0m", name="a.log") == "passed"


@pytest.mark.parametrize(
    ("row", "written"),
    [
        ("1,Toy Tale,Comedy|Family", "| 1 | Toy Tale | Comedy\\|Family |"),
        ('1,"a|b"', "| 1 | a\\|b |"),
        ("1|Toy Tale|Comedy,Family", "| 1 | Toy Tale | Comedy,Family |"),
        ("1,5;2,5", "| 1,5 | 2,5 |"),
        ("Li, Al, Jr|7", "| Li, Al, Jr | 7 |"),
    ],
)
def test_of_two_even_delimiters_the_one_that_divides_more_counts(row, written):
    assert read(f"{row}\n" * 3).endswith(written)
