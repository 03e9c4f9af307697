import pytest

from tabdown.readers.pdf.tables.bounds import columns_of, find_bounds
from tabdown.readers.pdf.tables.extent import follow_down
from tabdown.readers.pdf.tables.header_depth import find_header
from tabdown.readers.pdf.tables.pieces import split_rows
from tabdown.readers.pdf.tables.records import number_records
from tabdown.readers.pdf.tables.text_rows import place_rows
from tests.readers.pdf.stages.plain import TEXT, rows

STATEMENT = """
Date      Payee            Out       In @*
3 May     Chandler       41.20
4 May     Wages                  900.00
9 May     Diesel        118.75
"""


def placed(picture):
    pieces = split_rows(rows(picture))
    bounds = find_bounds(pieces)
    return place_rows(pieces, bounds, []), len(bounds) + 1


def test_a_currency_sign_goes_with_its_amount():
    (row,) = split_rows(rows("Fares         $   1,200    $     950"))
    assert [piece.text for piece in row] == ["Fares", "$ 1,200", "$ 950"]


def test_amounts_that_never_share_a_row_keep_their_columns():
    pieces = split_rows(rows(STATEMENT))
    bounds = find_bounds(pieces)
    places = [bound.at for bound in bounds]
    assert [columns_of(row[-1], bounds, places) for row in pieces[1:]] == [(2, 2), (3, 3), (2, 2)]


def test_a_name_over_two_columns_does_not_join_them():
    picture = """
             Passengers carried
Route        Summer      Winter
North         4,100         620
South         2,950         410
"""
    assert placed(picture)[1] == 3


def test_a_table_takes_in_its_section_rows_and_ends_before_prose():
    picture = """
Fares             1,200      950
Freight             310      280
Costs:
Wages               700      650
Fuel                220      190
"""
    found = split_rows(rows(picture + TEXT))
    assert follow_down(found, 0, 2) == 5


def test_wrapped_lines_stay_in_their_record():
    picture = """
Part      Use                          Price @*
Shackle   Joins the chain to the        4.50
          shank of the anchor
Cleat     Holds a line                  7.00
"""
    assert number_records(placed(picture)[0]) == [0, 1, 1, 2]


YEARS = """
            Summer    Winter
              2031      2030"""
COUNTS = """
North        4,100       620
South        2,950       410
Isle         1,020        90
"""


@pytest.mark.parametrize(("picture", "depth"), [(STATEMENT, 1), (YEARS + COUNTS, 2), (COUNTS, 0)])
def test_the_depth_of_a_header(picture, depth):
    text_rows, width = placed(picture)
    assert find_header(text_rows, width, 1)[0] == depth
