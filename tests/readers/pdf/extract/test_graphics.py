import pytest

from tests.readers.pdf.builder import show
from tests.readers.pdf.extract.pages import page_of

KINDS = ("horizontals", "verticals", "shades", "dots", "drawings")


def drawn(content):
    graphics = page_of(show(60, 50, "Text") + content).graphics
    return {kind: len(getattr(graphics, kind)) for kind in KINDS if getattr(graphics, kind)}


def rounded(radius):
    near, far = 100 + radius, 200 - radius
    return (
        f"{near} 100 m {far} 100 l 200 100 200 100 200 {near} c 200 {far} l "
        f"200 200 200 200 {far} 200 c {near} 200 l 100 200 100 200 100 {far} c 100 {near} l "
        f"100 100 100 100 {near} 100 c f"
    )


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("100 100 50 3 re f", {"horizontals": 1}),
        ("100 100 50 4 re f", {"shades": 1}),
        ("100 100 0.4 3 re f", {"verticals": 1}),
        ("100 100 0.4 2 re f", {}),
        ("100 100 2.2 2.2 re f", {"dots": 1}),
        ("100 100 1.5 1.5 re f", {}),
        ("100 100 7 7 re f", {"dots": 1}),
        ("100 100 9 9 re f", {"shades": 1}),
        ("100 100 6 5 re f", {"dots": 1}),
        ("100 100 7 5 re f", {"shades": 1}),
        ("1 g 100 100 6 0.8 re f", {"horizontals": 1}),
        ("1 g 100 100 6 1.2 re f", {}),
        ("100 100 50 50 re S", {"horizontals": 2, "verticals": 2}),
        ("100 100 m 150 100.5 l 150 150 l 100 150.5 l f", {"shades": 1}),
        ("100 100 m 150 100.8 l 150 150 l 100 150.8 l f", {"drawings": 1}),
        (rounded(6), {"shades": 1}),
        (rounded(10), {"drawings": 1}),
    ],
)
def test_shapes(content, expected):
    assert drawn(content) == expected


@pytest.mark.parametrize(("count", "pitch", "boxes"), [(18, 40, 18), (24, 60, 1), (24, 80, 24)])
def test_many_strokes_that_follow_each_other_are_one_drawing(count, pitch, boxes):
    content = "".join(f"{pitch * n} 100 m {pitch * n + 30} 130 l S " for n in range(count))
    assert drawn(content) == {"drawings": boxes}


@pytest.mark.parametrize(("count", "kind"), [(500, "dots"), (700, "drawings")])
def test_the_markers_of_a_large_plot_are_no_bullets(count, kind):
    content = "".join(f"{20 + n % 50 * 10} {100 + n // 50 * 10} 4 4 re f " for n in range(count))
    assert list(drawn(content)) == [kind]


@pytest.mark.parametrize(
    ("paths", "lines", "kind"),
    [
        (1, 1600, "horizontals"),
        (1, 2400, "drawings"),
        (3, 1600, "horizontals"),
        (5, 1600, "drawings"),
    ],
)
def test_a_path_of_very_many_lines_is_no_grid(paths, lines, kind):
    grid = "".join(f"100 {100 + n / 4} m 200 {100 + n / 4} l " for n in range(lines)) + "S "
    assert list(drawn(grid * paths)) == [kind]
