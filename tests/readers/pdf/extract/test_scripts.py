import pytest

from tests.readers.pdf.builder import blocks, raw_pdf, show, stream
from tests.readers.pdf.extract.pages import read_page


def figures(text, foot, head, width=350, sign=(0, 0)):
    """After "10", in a font whose digits and whose minus are bars between these heights."""
    glyphs = [
        stream(f"{width} 0 50 {low} 250 {high} d1 50 {low} 200 {high - low} re f")
        for low, high in ((foot, head), sign)
    ]
    face = (
        "<< /Type /Font /Subtype /Type3 /FontBBox [0 -200 500 800] /FirstChar 45 /LastChar 54 "
        f"/FontMatrix [0.001 0 0 0.001 0 0] /Widths [{f'{width} ' * 10}] "
        "/Encoding << /Differences [45 /hyphen 54 /six] >> "
        "/CharProcs << /six 5 0 R /hyphen 6 0 R >> >>"
    )
    return raw_pdf(show(60, 100, "Up to 10") + show(98.1, 100, text, 1), ["7 0 R"], [*glyphs, face])


@pytest.mark.parametrize(
    ("foot", "head", "width", "place"),
    [
        (330, 720, 350, (96.5, 6.5)),
        (210, 690, 430, (96.5, 6.5)),
        (400, 650, 350, (96.5, 6.5)),
        (-80, 330, 350, (101.5, 6.5)),
        (330, 720, 520, (100, 10)),
        (200, 800, 350, (100, 10)),
        (500, 650, 350, (100, 10)),
        (120, 520, 350, (100, 10)),
        (-40, 350, 350, (100, 10)),
        (-70, 430, 350, (100, 10)),
        (0, 700, 350, (100, 10)),
    ],
)
def test_small_figures_off_the_baseline_are_scripts(foot, head, width, place):
    span = read_page(figures("6", foot, head, width)).spans[-1]
    assert (span.baseline, span.size) == place


@pytest.mark.parametrize(
    ("sign", "written"), [((480, 540), "10<sup>-6</sup>"), ((260, 320), "10-<sup>6</sup>")]
)
def test_a_raised_minus_belongs_to_the_exponent(sign, written):
    assert blocks(figures("-6", 330, 720, sign=sign)) == [f"Up to {written}"]
