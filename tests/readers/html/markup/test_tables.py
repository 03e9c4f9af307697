import pytest

from tabdown.model import Table
from tests.readers.html.pages import blocks, markdown


def shape(html):
    (table,) = blocks(html)
    return [[(cell.row_span, cell.column_span) for cell in row] for row in table.rows]


def test_caption_comes_first_and_the_foot_last():
    html = (
        "<table><tfoot><tr><td>e<td>f</tfoot><thead><tr><td>a<td>b</thead>"
        "<tbody><tr><td>c<td>d</tbody><caption>Fares</caption></table>"
    )
    assert markdown(html).replace(" ", "") == "Fares\n\n|a|b|\n|---|---|\n|c|d|\n|e|f|"


def test_row_spans_end_with_their_section():
    html = (
        "<table><thead><tr><th rowspan=9>a<th colspan=2px>b</thead>"
        "<tbody><tr><td rowspan=0>c<td>d<td colspan=-1>e<tr><td>f<td>g</table>"
    )
    assert shape(html) == [[(1, 1), (1, 2)], [(2, 1), (1, 1), (1, 1)], [(1, 1), (1, 1)]]


@pytest.mark.parametrize(
    ("first_row", "has_header"),
    [
        ("<th>a<th>b", True),
        ("<td><td><b>b</b>", True),
        ("<th>a<td>b", False),
        ("<td>a<td>b", False),
    ],
)
def test_header_row(first_row, has_header):
    (table,) = blocks(f"<table><tr>{first_row}<tr><td>c<td>d</table>")
    assert table.header_rows == has_header


@pytest.mark.parametrize(
    "html",
    [
        "<table><tr><td>a<td>b</table>",
        "<table><tr><td>a<tr><td>b</table>",
        "<table><tr><td>&nbsp;<td>a<tr><td><td>b</table>",
        "<table role=presentation><tr><td>a<td>b<tr><td>c<td>d</table>",
        "<table><tr><td>a<td><h3>b</h3><p>c<tr><td>c<td>d</table>",
    ],
)
def test_layout_is_unwrapped(html):
    assert not any(isinstance(block, Table) for block in blocks(html))
    assert markdown(html).startswith("a\n\n")


def test_table_made_of_roles():
    row = '<div role="row"><div role="{0}">a</div><div role="{0}">b</div></div>'
    html = f'<div role="table">{row.format("columnheader")}{row.format("cell")}</div>'
    assert shape(html) == [[(1, 1), (1, 1)]] * 2
