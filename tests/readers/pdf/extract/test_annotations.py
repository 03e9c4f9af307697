import pytest

import tabdown
from tabdown.errors import ConversionError
from tests.readers.pdf.builder import blocks, font, raw_pdf, show, stream
from tests.readers.pdf.extract.pages import page_of, read_page, texts

LABEL = show(60, 100, "Answer:")
XFA = "/XFA [(template) 6 0 R]"


def field(entries, form="", rectangle="110 696 300 712", content=LABEL, catalog=""):
    objects = [f"<< /Subtype /Widget /T (a) /Rect [{rectangle}] {entries} >>", stream("<xdp/>")]
    objects += [appearance("Signed by Ida Thornley"), stream("", "/BBox [0 0 9 9]")]
    catalog += "" if form is None else f"/AcroForm << /Fields [5 0 R] {form} >>"
    return raw_pdf(content, objects=objects, page="/Annots [5 0 R]", catalog=catalog)


def appearance(text):
    fonts = f"/Resources << /Font << /F0 {font('Helvetica')} >> >>"
    return stream(
        f"BT /F0 9 Tf 2 4 Td ({text}) Tj ET", f"/Subtype /Form /BBox [0 0 190 16] {fonts}"
    )


def annotated(*entries, **more):
    listed = "".join(f"<< /Rect [50 690 240 712] /Subtype {each} >>" for each in entries)
    return raw_pdf(LABEL, page=f"/Annots [{listed}]", **more)


@pytest.mark.parametrize("form", ["", XFA, None], ids=["form", "with XFA", "form lost"])
@pytest.mark.parametrize(
    ("entries", "value"),
    [
        ("/FT /Tx /V (Ida)", ["Ida"]),
        ("/FT /Tx /V (secret) /Ff 8192", []),
        ("/FT /Btn /V /On /AS /On /AP << /N << /On 8 0 R >> >>", ["☒"]),
        ("/FT /Btn /V /Off /AS /Off /AP << /N << /On 8 0 R >> >>", ["☐"]),
    ],
)
def test_fields(entries, value, form, capsys):
    assert texts(read_page(field(entries, form))) == ["Answer:", *value]
    assert not capsys.readouterr().err


def test_every_choice_is_given_by_its_wording():
    choices = "/Opt [[(1) (Red)] [(2) (Green)] [(3) (Blue)]] /V [(1) (3)] /I [0 2]"
    assert blocks(field(f"/FT /Ch /Ff 2097152 {choices}", XFA)) == ["Answer: Red, Blue"]


def test_an_entry_takes_the_baseline_of_its_label_or_its_own():
    def place(bottom, content=LABEL):
        data = field("/FT /Tx /V (Ida)", rectangle=f"110 {bottom} 300 720", content=content)
        span = read_page(data).spans[-1]
        return span.baseline, span.right, span.size

    assert [place(701.5), place(702.5), place(696, "")] == [
        (100, 125, 10),
        (91, 125, 10),
        (91, 125, 10),
    ]


def test_a_dynamic_form_is_refused_unless_it_has_fields_on_its_page():
    form = f"/NeedsRendering true /AcroForm << /Fields [] {XFA} >>"
    with pytest.raises(ConversionError, match="dynamic XFA form"):
        tabdown.convert(raw_pdf(show(60, 100, "Please wait..."), catalog=form))
    assert blocks(field("/FT /Tx /V (Ida)", XFA, catalog="/NeedsRendering true")) == ["Answer: Ida"]


def test_a_visible_signature_gives_its_words():
    data = field("/FT /Sig /V << /Type /Sig >> /AP << /N 7 0 R >>")
    assert blocks(data) == ["Answer: Signed by Ida Thornley"]


@pytest.mark.parametrize(
    ("entries", "words", "pictures"),
    [
        ("/AP << /N 5 0 R >>", ["REJECTED"], 0),
        ("/AP << /N 5 0 R >> /F 2", [], 0),
        ("/Name /SBNotApproved", ["NOT APPROVED"], 0),
        ("/Name /Logo", [], 1),
    ],
)
def test_a_stamp_gives_its_own_words_and_not_those_beneath_it(entries, words, pictures):
    page = read_page(annotated(f"/Stamp {entries}", objects=[appearance("REJECTED")]))
    assert ([label.text for label in page.descriptions], texts(page)) == (words, ["Answer:"])
    assert len(page.graphics.images) == pictures


def test_comments_give_a_notice_unless_they_are_wanted():
    data = annotated("/Text /T (Ida) /Contents (Too high)", "/Underline /Contents (Why?)", "/Caret")
    result = tabdown.convert(data)
    assert result.markdown == "Answer:\n"
    assert [(notice.code, notice.pages) for notice in result.notices] == [("comments", (1,))]
    page = read_page(data, comments=True)
    assert [label[:5] for label in page.comments] == [
        ("Comment by Ida: Too high", 50, 88, 240, 110),
        ("Comment: Why?", 50, 88, 240, 110),
    ]
    assert not page.omissions


@pytest.mark.parametrize(
    ("alt", "kept"),
    [
        ("A heron on the quay", True),
        ("2024 in review", True),
        ("logo final (2).JPG", False),
        ("cid:image001.png@01D4", False),
        ("765", False),
        ("Picture 3", False),
    ],
)
def test_a_description_that_says_nothing_is_dropped(alt, kept):
    figure = f"<< /Type /StructElem /S /Figure /P 5 0 R /Pg 3 0 R /K 0 /Alt ({alt}) >>"
    page = page_of(
        LABEL + "/Figure << /MCID 0 >> BDC 60 600 80 80 re f EMC",
        objects=[
            "<< /Type /StructTreeRoot /K [6 0 R] /ParentTree << /Nums [0 [6 0 R]] >> >>",
            figure,
        ],
        page="/StructParents 0",
        catalog="/MarkInfo << /Marked true >> /StructTreeRoot 5 0 R",
    )
    assert [label.text for label in page.descriptions] == [alt] * kept
