"""Headers of several rows, and tables as HTML."""

from tabdown.model import BOLD, Cell, Document, Math, Note, Paragraph, Table, Text
from tabdown.options import Options
from tabdown.writer.markdown import write_markdown
from tests.rendering import by_github, by_markdown_it


def cell(text, rows=1, columns=1):
    return Cell([Paragraph([Text(text)])], rows, columns)


def write(table, **options):
    return write_markdown(Document([table]), Options(**options)).markdown


SALES = [
    [cell("Region", rows=2), cell("Quarter", columns=2), cell("Year", columns=2)],
    ["2023", "2022", "2023", "2022"],
    ["North", "1", "2", "3", "4"],
]
JOINED = (
    "| Region | Quarter 2023 | Quarter 2022 | Year 2023 | Year 2022 |\n"
    "| --- | --- | --- | --- | --- |\n"
    "| North | 1 | 2 | 3 | 4 |\n"
)


def test_each_column_carries_its_whole_name():
    assert write(Table(SALES, 2)) == JOINED


def test_merged_cells_show_the_depth_of_a_header_that_the_reader_took_for_one_row():
    assert write(Table(SALES)) == JOINED


def test_a_title_across_the_header_goes_above_the_table():
    assert write(Table([[cell("Sales", columns=5)], *SALES], 3)) == f"Sales\n\n{JOINED}"


def test_a_label_that_runs_down_from_the_header_keeps_its_column():
    rows = [[cell("A", rows=3), "B"], ["C"], ["1"]]
    assert write(Table(rows, 2)) == "| A | B C |\n| --- | --- |\n| A | 1 |\n"


def test_a_table_that_is_all_header_keeps_its_rows():
    assert write(Table([["a", "b"], ["c", "d"]], 2)) == "| a | b |\n| --- | --- |\n| c | d |\n"


def test_joined_names_do_not_become_a_formula():
    page = by_markdown_it(write(Table([["$a", "x"], ["b$", "y"], ["1", "2"]], 2)))
    assert page.th.get_text() == "$a b$"


def test_html_keeps_the_spans():
    assert write(Table(SALES, 2), html_tables=True) == (
        "<table>\n"
        '<tr><th rowspan="2">Region</th><th colspan="2">Quarter</th>'
        '<th colspan="2">Year</th></tr>\n'
        "<tr><th>2023</th><th>2022</th><th>2023</th><th>2022</th></tr>\n"
        "<tr><td>North</td><td>1</td><td>2</td><td>3</td><td>4</td></tr>\n"
        "</table>\n"
    )


def test_a_table_without_spans_stays_a_pipe_table():
    assert write(Table([["a"], ["1"]]), html_tables=True) == "| a |\n| --- |\n| 1 |\n"


def test_text_stays_text_in_html():
    runs = [Text("<script>\n\n# *a* &amp;", BOLD, "javascript:x"), Text("b", link='/x?a="&b')]
    markdown = write(Table([[Cell([Paragraph(runs)], 1, 2)]], 0), html_tables=True)
    for page in (by_markdown_it(markdown), by_github(markdown)):
        assert page.td.get_text() == "<script> # *a* &amp;b"
        assert [link["href"] for link in page.select("a")] == ['/x?a="&b']


def test_footnotes_and_formulae_work_in_html():
    inlines = [Text("# <i>"), Note([Paragraph([Text("Audited.")])]), Math("x^2")]
    markdown = write(Table([[Cell([Paragraph(inlines)], 1, 2)]], 0), html_tables=True)
    page = by_markdown_it(markdown)
    assert page.td.get_text().strip() == "# <i>[1]x^2"
    assert page.td.select(".math") and "Audited." in page.select_one("#fn1").get_text()
