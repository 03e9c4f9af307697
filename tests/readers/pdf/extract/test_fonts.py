import pytest

from tabdown.model import BOLD, CODE
from tabdown.readers.pdf.render import render_page
from tests.readers.pdf.builder import font, raw_pdf, show, stream, unicode_map
from tests.readers.pdf.extract.pages import page_of, read_pages, texts


def with_widths(narrow, wide):
    widths = " ".join(str(narrow if chr(code) in "ilt" else wide) for code in range(32, 127))
    return font("Face", f"/FirstChar 32 /LastChar 126 /Widths [{widths}]")


def type3(width, glyph=5):
    return (
        "<< /Type /Font /Subtype /Type3 /FontBBox [0 0 500 700] /FirstChar 110 /LastChar 110 "
        f"/FontMatrix [0.001 0 0 0.001 0 0] /Widths [{width}] /Encoding << /Differences [110 /n] >>"
        f" /CharProcs << /n {glyph} 0 R >> >>"
    )


def stem(width):
    return stream(f"500 0 0 0 {width} 700 d1 0 0 {width} 700 re f")


@pytest.mark.parametrize(
    ("text", "narrow", "wide", "fixed"),
    [
        ("make it run", 600, 600, True),
        ("make it run", 420, 420, False),
        ("make it run", 750, 750, False),
        ("make it run", 555, 600, True),
        ("make it run", 525, 600, False),
        ("sort it once", 600, 600, True),
        ("so it is on", 600, 600, False),
        ("fi " * 7 + "ff", 600, 600, False),
        ("fi " * 10 + "ff", 600, 600, True),
    ],
)
def test_a_fixed_pitch(text, narrow, wide, fixed):
    page = page_of(show(60, 100, text, 1), [with_widths(narrow, wide)])
    assert page.spans[0].font.style == CODE * fixed


@pytest.mark.parametrize("flags", [32, 34], ids=["sans", "serif"])
def test_a_missing_font_measures_the_same_whatever_was_drawn_before(flags):
    def face(width):
        widths = f"/FirstChar 32 /LastChar 126 /Widths [{f'{width} ' * 95}]"
        return font("Face", f"{widths} /FontDescriptor << /Flags {flags} >>")

    render_page(raw_pdf(show(60, 100, "mix", 1), [face(900)]), None, 1, 1)
    drawn_first = "q 1 g " + show(60, 100, "mix", 1) + "Q " + show(60, 101, "mix", 1)
    pages = read_pages([drawn_first, show(60, 100, "no", 2)], [face(900), face(500)])
    assert page_of(show(60, 100, "no", 1), [face(500)]).spans[0].right == 70
    assert pages[1].spans[0].right == 70


@pytest.mark.parametrize(("letters", "fixed"), [(15, True), (25, False)])
def test_a_font_that_has_shown_itself_proportional_stays_so(letters, fixed):
    first = "BT /F1 10 Tf 60 700 Td (" + "a" * letters + ") Tj 50 Tz (it) Tj ET"
    pages = read_pages([first, show(60, 100, "make it run", 1)], [with_widths(600, 600)])
    assert pages[1].spans[0].font.style == CODE * fixed


@pytest.mark.parametrize(("stated_stem", "bold"), [(100, False), (135, True)])
def test_a_font_with_a_meaningless_name_is_bold_by_its_weight(stated_stem, bold):
    metrics = "/Flags 32 /ItalicAngle 0 /Ascent 700 /Descent -200 /CapHeight 700"
    face = font("F12", f"/FontDescriptor << {metrics} /StemV {stated_stem} >>")
    assert page_of(show(60, 100, "Fares", 1), [face]).spans[0].font.style == BOLD * bold


@pytest.mark.parametrize(("width", "size"), [(70, 14), (130, 100), (1300, 100), (1800, 360)])
def test_a_font_with_a_scale_of_its_own_is_measured_by_its_widths(width, size):
    page = page_of(show(9, 400, "nn", 1, 100), ["6 0 R"], [stem(50), type3(width)])
    assert page.spans[0].size == size


@pytest.mark.parametrize(
    ("stems", "bold"), [((100, 160), [0, 1]), ((100, 120), [0, 0]), ((210, 120), [1, 0])]
)
def test_stems_are_bold_beside_those_of_the_commonest_font_or_by_themselves(stems, bold):
    objects = [*map(stem, stems), type3(500, 5), type3(500, 6)]
    page = page_of(show(60, 100, "nnnn", 1) + show(60, 120, "nn", 2), ["7 0 R", "8 0 R"], objects)
    assert [span.font.style & BOLD for span in page.spans] == bold


@pytest.mark.parametrize(("text", "read"), [("a_bc", "a bc"), ("a_bcd", "a-bcd")])
def test_a_soft_hyphen_among_the_letters_of_a_ligature_is_not_drawn(text, read):
    fonts, mapping = [font("Helvetica", "/ToUnicode 5 0 R")], unicode_map({"_": "\xad"})
    assert texts(page_of(show(60, 100, text, 1), fonts, [mapping])) == [read]


@pytest.mark.parametrize(
    ("steps", "vertical"),
    [
        ([(0, 10)] * 4, True),
        ([(2.5, 10)] * 5, True),
        ([(4.5, 10)] * 4, False),
        ([(0, 10), (10, 0)] * 4, False),
    ],
)
def test_ideographs_that_step_down_are_a_column(steps, vertical):
    x, y, content = 100, 100, show(100, 100, "A", 1)
    for letter, (across, down) in zip("BEKPSVXY", steps, strict=False):
        x, y = x + across, y + down
        content += show(x, y, letter, 1)
    mapping = unicode_map(dict(zip("ABEKPSVXY", "船毎朝七時港出海渡", strict=True)))
    page = page_of(content, [font("Helvetica", "/ToUnicode 5 0 R")], [mapping])
    assert bool(page.turns) == vertical
