import pytest

from tests.readers.html.pages import convert


def table(cell):
    return convert(f"<table><tr><th>Feature<th>Pro<tr><td>Export<td>{cell}</table>")


@pytest.mark.parametrize(
    ("cell", "expected"),
    [
        ('<span aria-hidden="true">✗</span><span class="sr-only">No</span>', "No"),
        ('<span aria-hidden="true">✓</span>', "✓"),
        ("<svg><title>Yes</title><path/></svg>", "Yes"),
        ('<div><i class="fa fa-check" aria-label="Included"></i></div>', "Included"),
        ('<i class="fa fa-2x fa-check"></i>', "✓"),
        ('<svg><use href="icons.svg#x-circle"/></svg>', "✗"),
        ('<span class="material-icons">check</span>', "check"),
        ('<i class="fa fa-check"></i> Soon', "Soon"),
    ],
)
def test_a_cell_with_only_an_icon_keeps_its_meaning(cell, expected):
    result = table(cell)
    assert result.markdown.endswith(f"| Export | {expected} |\n")
    assert not result.notices


@pytest.mark.parametrize(
    ("cell", "code"),
    [("<svg><path/></svg>", "images-without-text"), ('<b hidden title="t">x</b>', "hidden-text")],
)
def test_what_stays_out_of_a_cell_gives_a_notice(cell, code):
    result = table(cell)
    assert result.markdown.endswith("| Export | |\n")
    assert [notice.code for notice in result.notices] == [code]
