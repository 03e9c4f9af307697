import pytest

import tabdown
from tabdown.model import Cell, Document, Paragraph, Region, Table, Text
from tabdown.options import Options
from tabdown.writer.markdown import write_markdown
from tests.command import CASES

REGIONS = tuple(Region(page, 0, 0, 9, 9) for page in (1, 2, 3))
WIDE = Cell([Paragraph([Text("group")])], column_span=2)
ROWS = [[WIDE], ["a", "b"], ["one", "1"], ["two", "2"], ["too", "2"], ["three", "3"]]


@pytest.mark.parametrize("html_tables", [False, True])
@pytest.mark.parametrize("header_rows", [0, 1, 2])
def test_each_row_is_in_a_span_on_its_own_page(header_rows, html_tables):
    options = Options(html_tables=html_tables, page_markers=True)
    table = Table(ROWS, header_rows, [1, 1, 1, 2, 2, 3], regions=REGIONS)
    markdown, spans = write_markdown(Document([table]), options)
    unparted = Table(ROWS, header_rows, regions=REGIONS)
    assert markdown == write_markdown(Document([unparted]), options).markdown
    words = ("group", "one", "two", "too", "three")
    found = [([w for w in words if w in markdown[start:end]], at) for start, end, at in spans]
    assert found == [
        (["group", "one"], REGIONS[:1]),
        (["two", "too"], REGIONS[1:2]),
        (["three"], REGIONS[2:]),
    ]


def test_a_chunk_of_a_long_table_cites_only_the_pages_of_its_rows():
    chunks = tabdown.chunk(tabdown.convert(CASES / "table-across-pages.pdf"), 60)
    pages = [next(each.pages for each in chunks if row in each.text) for row in ("B-101", "B-138")]
    assert pages == [(1,), (2,)]
