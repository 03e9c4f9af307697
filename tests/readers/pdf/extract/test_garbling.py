import numpy as np
import pytest

from tabdown.readers.pdf.extract import garbling
from tabdown.readers.pdf.extract.garbling import drop_garbage, is_garbled
from tabdown.readers.pdf.extract.glyphs import RECOVERED, Glyphs
from tabdown.readers.pdf.page import Font, Span

UNKNOWN = "\ufffd"


def glyphs_of(text, flag=0):
    """With nothing but what these steps look at."""
    blank = Glyphs(*[None] * len(Glyphs._fields))
    flags = np.full(len(text), flag, np.uint8)
    codes = np.array([*map(ord, text)], np.uint32)
    return blank._replace(indices=np.arange(len(text)), flags=flags).with_codes(codes)


@pytest.fixture
def unmapped(monkeypatch):
    """Has PDFium say that the first so many glyphs have no mapping."""

    def claim(count):
        monkeypatch.setattr(garbling, "call_each", lambda *call: (call[-1] < count).astype(int))

    claim(0)
    return claim


@pytest.mark.parametrize(
    ("text", "garbled"),
    [
        (UNKNOWN * 12, False),
        (UNKNOWN * 20, True),
        (UNKNOWN * 25 + "e" * 75, False),
        (UNKNOWN * 40 + "e" * 60, True),
        ("bcdfghjkla" * 30, True),
        ("bcdfa" * 60, False),
        ("bcdfghjkla" * 15, False),
        ("bcdfghjkla" * 25 + "1" * 40, True),
        ("bcdfghjkla" * 25 + "1" * 120, False),
    ],
    ids=range(9),
)
def test_unknown_glyphs_and_missing_vowels(text, garbled, unmapped):
    assert is_garbled(glyphs_of(text)) == garbled


@pytest.mark.parametrize(
    ("count", "flag", "garbled"), [(15, 0, False), (23, 0, True), (30, RECOVERED, False)]
)
def test_glyphs_with_no_mapping_that_were_not_recovered(count, flag, garbled, unmapped):
    unmapped(count)
    assert is_garbled(glyphs_of("$%&" * 10, flag)) == garbled


@pytest.mark.parametrize(
    ("texts", "dropped"),
    [
        ([UNKNOWN * 10], False),
        ([UNKNOWN * 15], True),
        ([UNKNOWN * 20 + "e" * 60], False),
        ([UNKNOWN * 20 + "e" * 30], True),
        ([UNKNOWN * 2] * 20, False),
        ([UNKNOWN * 3] * 20, True),
    ],
    ids=range(6),
)
def test_a_font_with_many_unknown_glyphs_is_dropped(texts, dropped):
    sound = Span("Ferries", 0, 9, 9, 9)
    spans = [sound, *(Span(text, 0, 9, 9, 9, Font("Broken")) for text in texts)]
    assert drop_garbage(spans, glyphs_of("".join(texts))) == ([sound] if dropped else spans)
