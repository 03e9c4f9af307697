"""Notices when the fonts of a page do not say which letters they show."""

import re

from tabdown.readers.pdf.extract.bulk import call_each
from tabdown.readers.pdf.extract.characters import UNMAPPED_CHARACTER
from tabdown.readers.pdf.extract.glyphs import Glyphs
from tabdown.readers.pdf.page import Font, Span

_SAMPLE = 1500  # characters
_SAMPLE_GLYPHS = 32
_MIN_GARBAGE = 12  # fewer unknown glyphs are symbols or icons
# No language in Latin letters has so few vowels; a wrong mapping gives about one in ten.
_MIN_VOWELS = 0.17
_SMALL_LETTERS = re.compile("[a-z]{3,}")


def is_garbled(glyphs: Glyphs, page_text: str) -> bool:
    middle = len(page_text) // 2
    text = page_text[max(middle - _SAMPLE // 2, 0) : middle + _SAMPLE // 2]
    if len(text) < 20:
        return False
    unmapped = UNMAPPED_CHARACTER.search(glyphs.unusual)
    if unmapped and len(UNMAPPED_CHARACTER.findall(text)) > 0.3 * len(text):
        return True
    if sum(map(text.count, "aeiouAEIOU0123456789.")) > 0.25 * len(text):
        return False
    letters = "".join(_SMALL_LETTERS.findall(text))
    if len(letters) > 200 and sum(map(letters.count, "aeiouy")) < _MIN_VOWELS * len(letters):
        return True
    # Many old fonts state no mapping but keep to ASCII; those had their vowels counted above.
    sample = glyphs.indices[:: len(glyphs.indices) // _SAMPLE_GLYPHS + 1]
    errors = call_each("FPDFText_HasUnicodeMapError", len(sample), glyphs.text_page, sample)
    return bool(errors.sum() > 0.6 * len(sample))


def drop_garbage(spans: list[Span], glyphs: Glyphs) -> list[Span]:
    """Leave out the text of each font that has no letter for many of its glyphs."""
    if len(UNMAPPED_CHARACTER.findall(glyphs.unusual)) <= _MIN_GARBAGE:
        return spans
    texts: dict[Font, list[str]] = {}
    for span in spans:
        if len(span.text) > 2 and not span.font.math:
            texts.setdefault(span.font, []).append(span.text)
    broken = {
        font
        for font, parts in texts.items()
        if (text := "".join(parts)).count("\ufffd") > max(_MIN_GARBAGE, 0.3 * len(text))
    }
    return [span for span in spans if span.font not in broken]
