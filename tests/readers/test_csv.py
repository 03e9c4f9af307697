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
