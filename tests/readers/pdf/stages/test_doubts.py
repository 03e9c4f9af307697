import pytest

from tabdown.readers.pdf.page import Box
from tests.readers.pdf.stages.plain import TEXT, document, page
from tests.readers.pdf.stages.test_table_steps import STATEMENT


def named(*pages):
    found = document(*pages)
    notices = [notice.pages for notice in found.notices if notice.code == "check-pages"]
    return notices, [doubt.reason for doubt in found.doubts]


def test_prose_and_a_regular_table_raise_no_doubt():
    assert named(page(f"{TEXT}\n{STATEMENT}\n{TEXT}")) == ([], [])


def test_guessed_characters_name_their_page_and_block():
    unsure = page(f"{TEXT}\n{TEXT}", number=2)
    unsure.doubtful_text.append(Box(100, 252, 105, 262))
    found = document(page(TEXT), unsure)
    assert [(notice.code, notice.pages) for notice in found.notices] == [("check-pages", (2,))]
    (doubt,) = found.doubts
    assert "guessed" in doubt.reason
    assert (doubt.region.page, doubt.region.top) == (2, pytest.approx(252, abs=2))


def test_a_table_that_is_mostly_empty_is_in_doubt():
    picture = """
Route      Mon     Tue     Wed     Thu     Fri @*
North      4.5
South              6.0
Isle                       9.5
Reef                               7.5
Bay                                        3.5
"""
    assert named(page(picture)) == (
        [(1,)],
        ["This table has many empty cells, so its columns may be wrong."],
    )


def test_pictures_in_the_shape_of_lines_are_in_doubt():
    cover = page(TEXT)
    cover.graphics.images += [Box(60, top, 400, top + 30) for top in (40, 80, 120)]
    assert named(cover) == ([(1,)], ["These pictures look like lines of text."])
