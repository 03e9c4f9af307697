"""Notices when the fonts of a page do not say which letters they show."""

import re

from tabdown.readers.pdf.extract.bulk import call_each
from tabdown.readers.pdf.extract.characters import UNMAPPED_CHARACTER
from tabdown.readers.pdf.extract.glyphs import Glyphs

_SAMPLE = 1500  # characters
_SAMPLE_GLYPHS = 32
_LONG_WORD = re.compile(r"\b[A-Za-z][a-z]{4,}\b")
_NO_VOWEL = re.compile(r"[^aeiouyAEIOUY]{5}")


def is_garbled(glyphs: Glyphs, page_text: str) -> bool:
    middle = len(page_text) // 2
    text = page_text[max(middle - _SAMPLE // 2, 0) : middle + _SAMPLE // 2]
    if len(text) < 20:
        return False
    if len(UNMAPPED_CHARACTER.findall(text)) > 0.3 * len(text):
        return True
    if sum(map(text.count, "aeiouAEIOU0123456789.")) > 0.25 * len(text):
        return False
    # A wrong mapping turns words into strings of consonants, which in no language is usual.
    words = _LONG_WORD.findall(text)
    if len(words) > 20 and sum(1 for word in words if _NO_VOWEL.search(word)) > 0.3 * len(words):
        return True
    # Many old fonts state no mapping but keep to ASCII; those had their vowels counted above.
    sample = glyphs.indices[:: len(glyphs.indices) // _SAMPLE_GLYPHS + 1]
    errors = call_each("FPDFText_HasUnicodeMapError", len(sample), glyphs.text_page, sample)
    return bool(errors.sum() > 0.6 * len(sample))
