from contextlib import closing

import pypdfium2
import pypdfium2.raw as pdfium
import pytest

from tabdown.readers.pdf.extract.likeness import likenesses
from tabdown.readers.pdf.extract.tracing import trace


def scores_of(font_name, text):
    with closing(pypdfium2.PdfDocument.new()) as document:
        font = pdfium.FPDFText_LoadStandardFont(document.raw, font_name.encode())
        drawn = trace(document, font, text)
        pdfium.FPDFFont_Close(font)
    return likenesses(drawn)


@pytest.mark.parametrize("font_name", ["Times-Bold", "Helvetica-Bold"])
@pytest.mark.parametrize("text", "<>+=±×%27a")
def test_a_glyph_of_a_font_that_is_no_model_is_likest_its_own_character(font_name, text):
    scores = scores_of(font_name, text)
    assert max(scores, key=scores.get) == text


def test_the_scale_that_the_thresholds_of_decoding_rest_on():
    scores = scores_of("Times-Bold", "b")
    expected = [0.955, 0.895, 0.63, 0.477, -0.424, 0.097]
    assert [scores[text] for text in "bhβΩ□′"] == pytest.approx(expected, abs=0.005)
