"""Opening, damage, and what surrounds the layout stages."""

import contextlib
import io
import pickle
import random
from concurrent.futures import ThreadPoolExecutor

import pytest
from PIL import Image

import tabdown
from tabdown.cli.main import main
from tabdown.errors import ConversionError
from tabdown.model import Heading, Paragraph, Text
from tabdown.options import Options
from tabdown.readers.pdf.overlay import COLOURS
from tabdown.readers.pdf.page import Page, Span
from tabdown.readers.pdf.render import render_page
from tabdown.readers.pdf.stages import build_document
from tests.readers.pdf.builder import BOLD, PROSE, Sheet, blocks, raw_pdf, show


@pytest.fixture
def sheet():
    sheet = Sheet()
    sheet.text(60, 80, "Ferries", BOLD, 20)
    sheet.prose(110)
    sheet.new_page().prose(paragraphs=PROSE[2:])
    return sheet


def refusal(data, **options):
    with pytest.raises(ConversionError) as raised:
        tabdown.convert(data, **options)
    return raised.value.code


def test_passwords(sheet):
    data = sheet.pdf(encrypt="tern")
    assert refusal(data) == "password-needed"
    assert refusal(data, password="gull") == "password-wrong"
    assert blocks(data, password="tern") == sheet.blocks()


def test_a_page_range_and_its_progress(sheet):
    steps = []
    result = sheet.convert(pages="2", progress=lambda *step: steps.append(step))
    assert result.markdown == "\n\n".join(PROSE[2:]) + "\n"
    assert (steps[0], steps[-1]) == ((0, 1), (1, 1))
    assert result.document.metadata.page_count == 2
    assert result.document.source_text.split() == " ".join(PROSE[2:]).split()


def test_the_first_bytes_of_a_file_are_refused_as_damaged(sheet):
    assert refusal(sheet.pdf()[:200]) == "damaged"


def test_junk_before_the_header_is_repaired(sheet):
    result = tabdown.convert(b"junk " * 500 + sheet.pdf(), name="a.pdf")
    assert result.markdown == sheet.convert().markdown
    assert [notice.code for notice in result.notices] == ["repaired"]


def test_an_unreadable_page_is_named_and_the_rest_converted():
    result = tabdown.convert(raw_pdf(show(60, 100, "Whole."), kids="3 0 R 99 0 R"))
    assert result.markdown == "Whole.\n"
    assert [(n.code, n.pages) for n in result.notices] == [("unreadable-pages", (2,))]


def test_cyclic_bookmarks_end():
    marks = [
        "<< /First 6 0 R >>",
        "<< /Title (Fares) /Dest [3 0 R /Fit] /Next 6 0 R /First 6 0 R >>",
    ]
    data = raw_pdf(show(60, 100, "Fares"), objects=marks, catalog="/Outlines 5 0 R")
    assert blocks(data) == ["# Fares"]


def test_a_path_of_very_many_segments_is_a_drawing():
    path = "0 0 m " + "".join(f"{n % 600} {n % 37} l " for n in range(50_000)) + "S\n"
    assert blocks(raw_pdf(path + show(60, 100, "Chart."))) == ["Chart."]


def test_mutated_drawing_converts_or_is_refused():
    content = "".join(
        show(60 + 90 * (n % 3), 100 + 14 * (n // 3), f"Cell {n}") + f"55 {n * 14 + 500} 300 1 re f "
        for n in range(12)
    )
    chance = random.Random(7)
    converted = 0
    for _ in range(60):
        words = content.split(" ")
        for place in chance.sample(range(len(words)), 8):
            words[place] = chance.choice(
                ["0", "-1", "0.0001", "99999999999", "cm", "Tm", "Tz", "S"]
            )
        with contextlib.suppress(ConversionError):
            converted += "Cell" in tabdown.convert(raw_pdf(" ".join(words))).markdown
    assert converted > 30


def test_threads_take_turns_and_results_pickle(sheet):
    data = sheet.pdf()
    with ThreadPoolExecutor(4) as pool:
        results = list(pool.map(tabdown.convert, [data] * 12))
    assert {pickle.loads(pickle.dumps(r)).markdown for r in results} == {sheet.convert().markdown}


def test_recognised_words_go_through_the_same_stages():
    spans = [Span("Ferries", 60, 130, 80, 20), Span("leave", 90, 115, 110, 10)]
    spans += [
        Span("Boats", 60, 86, 110.4, 10),
        Span("the north quay at seven.", 119, 230, 109.8, 10),
    ]
    document = build_document([Page(1, 600, 800, spans)], Options(), lambda done, total: None)
    assert document.blocks == [
        Heading(1, [Text("Ferries")]),
        Paragraph([Text("Boats leave the north quay at seven.")]),
    ]


def test_a_page_is_drawn_as_displayed():
    image = render_page(raw_pdf("1 0 0 rg 0 0 50 50 re f", page="/Rotate 90"), None, 1, 0.5)
    assert (image.width, image.height, image.pixels.shape) == (800, 600, (300, 400, 4))
    assert image.pixels[5, 5].tolist() == [255, 0, 0, 255]


def test_inspect_lists_and_paints_the_blocks(sheet, tmp_path, capsys):
    source, picture = tmp_path / "a.pdf", tmp_path / "a.png"
    source.write_bytes(sheet.pdf())
    assert main(["inspect", str(source), "-o", str(picture)]) == 0
    listed = [line.split("\t")[:2] for line in capsys.readouterr().out.splitlines()]
    assert listed == [["1", "Heading"], ["2", "Paragraph"], ["3", "Paragraph"]]
    assert Image.open(io.BytesIO(picture.read_bytes())).getpixel((200, 168)) == COLOURS["Heading"]


def test_a_crowded_page_keeps_its_text_and_says_so():
    content = "".join(show(5, 5 + 3 * row, f"row{row} " * 100, size=1.5) for row in range(200))
    result = tabdown.convert(raw_pdf(content))
    assert len(result.markdown.split()) == 20_000
    assert {n.code: n.pages for n in result.notices} == {"crowded-pages": (1,), "check-pages": (1,)}


def test_inspect_names_the_rule_behind_each_block(sheet, tmp_path, capsys):
    source = tmp_path / "a.pdf"
    source.write_bytes(sheet.pdf())
    assert main(["inspect", str(source), "-o", str(tmp_path / "a.png")]) == 0
    assert "heading: is larger than the text" in capsys.readouterr().out.splitlines()[0]


def test_inspect_does_not_paint_over_its_input(sheet, tmp_path):
    source = tmp_path / "a.pdf"
    source.write_bytes(sheet.pdf())
    assert main(["inspect", str(source), "-o", str(source)]) != 0
    assert source.read_bytes() == sheet.pdf()
