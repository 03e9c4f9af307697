"""Mends what fonts make of characters: accents, ligatures, symbol codes and their order."""

import re
import unicodedata

import numpy as np

from tabdown.readers.pdf.extract.bulk import call_each, changes
from tabdown.readers.pdf.extract.glyphs import Glyphs, decode
from tabdown.readers.pdf.page import RIGHT_TO_LEFT, Span

# Accents that TeX draws as glyphs of their own, with their combining forms.
_ACCENTS = dict(
    zip(
        map(ord, "`´ˆ˜¯˘˙¨˚˝ˇ¸˛"),
        "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327\u0328",
        strict=True,
    )
)
_IS_ACCENT = np.zeros(0x300, bool)
_IS_ACCENT[list(_ACCENTS)] = True
_PER_GLYPH = ("indices", "codes", "spaced", "lefts", "rights", "baselines", "runs")

_UNMAPPED = "\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ue000-\uf8ff\ufffd"
_UNMAPPED_CHARACTER = re.compile(f"[{_UNMAPPED}]")
# Ligatures, Arabic presentation forms, and radicals that stand in for ordinary ideographs.
_COMPATIBLE = re.compile("[\ufb00-\ufdff\ufe70-\ufefc\u2f00-\u2fdf]+")
_ODD = re.compile(f"[{_UNMAPPED}\xad\u2011\ufb00-\ufdff\ufe70-\ufefc\u2f00-\u2fdf]")
_HYPHENS = {0xAD: "-", 0x2011: "-"}
# The places of the ligatures, dashes and quotes in TeX's text fonts, old and new.
_TEX_TEXT = _HYPHENS | dict(
    zip(
        (11, 12, 14, 15, 16, 17, 21, 22, 27, 28, 29, 30, 31, 136),
        ("ff", "fi", "ffi", "ffl", "“", "”", "–", "—", "ff", "fi", "fl", "ffi", "ffl", "•"),
        strict=True,
    )
)
# TeX's font of large symbols has names that no Unicode table knows, so its codes come through.
_TEX_LARGE = str.maketrans(
    "".join(map(chr, range(0x77))),
    "()[]⌊⌋⌈⌉{}⟨⟩|‖/\\()()[]⌊⌋⌈⌉{}⟨⟩/\\()[]⌊⌋⌈⌉{}⟨⟩/\\/\\⎛⎞⎡⎤⎣⎦⎢⎥⎧⎫⎩⎭⎨⎬⎪|⎝⎠⎜⎟⟨⟩⨆⨆∮∮⨀⨀⨁⨁⨂⨂"
    "∑∏∫⋃⋂⨄⋀⋁∑∏∫⋃⋂⨄⋀⋁∐∐ˆˆˆ˜˜˜[]⌊⌋⌈⌉{}√√√√√||",
) | dict.fromkeys(range(0x7A, 0x7E), "⏟")
_TEX_LARGE_NAME = re.compile(r"(?i)^(cm|lm|tx|px)ex|MathExtension")
_TEX_SYMBOLS = {ord("0"): "′", ord("6"): "\u0338", ord("7"): "↦"}
_TEX_SYMBOLS_NAME = re.compile(r"(?i)^(cm|lm)b?sy|MathSymbols")
# The Symbol font from its code 0x20, which files state as U+F020 and so on.
_SYMBOL = dict(
    enumerate(
        " !∀#∃%&∋()∗+,−./0123456789:;<=>?≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_‾"
        "αβχδεφγηιϕκλμνοπθρστυϖωξψζ{|}∼",
        0xF020,
    )
) | dict(
    enumerate(
        "ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…|—↵ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨"
        "⇔⇐⇑⇒⇓◊⟨®©™∑⎛⎜⎝⎡⎢⎣⎧⎨⎩⎪ ⟩∫⌠⎮⌡⎞⎟⎠⎤⎥⎦⎫⎬⎭",
        0xF0A1,
    )
)
_DINGBATS = dict(zip((0xFC, 0xFB, 0xFE, 0xFD, 0xA8, 0x6F, 0xE0, 0xE8), "✓✗☑☒☐☐→→", strict=True))
_DINGBAT_NAME = re.compile(r"(?i)wingdings|webdings")


def compose_accents(glyphs: Glyphs) -> None:
    """Join each accent that is drawn over a letter with that letter."""
    accents = np.flatnonzero(_IS_ACCENT.take(glyphs.codes, mode="clip")).tolist()
    if not accents:
        return
    codes, lefts, rights = glyphs.codes, glyphs.lefts, glyphs.rights
    kept = np.ones(len(codes), bool)
    for accent in accents:
        middle = (lefts[accent] + rights[accent]) / 2
        for letter in (accent + 1, accent - 1):
            if 0 <= letter < len(codes) and lefts[letter] < middle < rights[letter]:
                base = chr(codes[letter]).replace("ı", "i")
                composed = unicodedata.normalize("NFC", base + _ACCENTS.get(int(codes[accent]), ""))
                if len(composed) == 1 and base.isalpha():
                    codes[letter], kept[accent] = ord(composed), False
                    glyphs.spaced[letter] = glyphs.spaced[min(letter, accent)]
                    break
    for name in _PER_GLYPH:
        setattr(glyphs, name, getattr(glyphs, name)[kept])


def sort_right_to_left(glyphs: Glyphs) -> None:
    """Put lines with Hebrew or Arabic back in the order seen: PDFium reverses them only in part."""
    codes = glyphs.codes
    if codes.max() < 0x590 or not RIGHT_TO_LEFT.search(decode(codes)):
        return
    backward = np.zeros(len(codes), bool)
    backward[[match.start() for match in RIGHT_TO_LEFT.finditer(decode(codes))]] = True
    lines = changes(glyphs.baselines).cumsum()
    affected = np.bincount(lines, backward)[lines] > 0
    middles = np.where(affected, glyphs.lefts + glyphs.rights, 0)
    # The letters of a ligature share one box, and will be reversed with the rest of the line.
    drawn = np.arange(len(codes))
    order = np.lexsort((np.where(backward, -drawn, drawn), middles, lines))
    glyphs.spaced &= ~affected
    for name in _PER_GLYPH:
        setattr(glyphs, name, getattr(glyphs, name)[order])


def is_garbled(glyphs: Glyphs) -> bool:
    """Whether the fonts hide which letters most of the glyphs are."""
    sample = glyphs.indices[:: len(glyphs.indices) // 64 + 1]
    text = decode(glyphs.codes)
    if len(_UNMAPPED_CHARACTER.findall(text)) > max(0.3 * len(text), 8):
        return True
    errors = call_each("FPDFText_HasUnicodeMapError", len(sample), glyphs.text_page, sample)
    if errors.sum() < 0.6 * len(sample) or len(text) < 20:
        return False
    # Many old fonts state no mapping but keep to ASCII: then vowels and digits are common.
    return sum(map(text.lower().count, "aeiou0123456789.")) < 0.28 * len(text)


def mend_characters(spans: list[Span], page_text: str) -> None:
    odd = _ODD.search(page_text)
    for span in spans:
        text, name = span.text, span.font.name
        if span.font.math and _TEX_LARGE_NAME.search(name):
            text = text.translate(_TEX_LARGE)
        elif span.font.math and _TEX_SYMBOLS_NAME.search(name):
            text = text.translate(_TEX_SYMBOLS)
        if odd and _ODD.search(text):
            text = _mend(text, name)
        if len(text) != len(span.text):
            span.edges = None
        span.text = text


def _mend(text: str, font_name: str) -> str:
    if _DINGBAT_NAME.search(font_name):
        return "".join(_DINGBATS.get(ord(code) & 0xFF, "•") for code in text.replace(" ", ""))
    if "symbol" in font_name.lower():
        text = text.translate(_SYMBOL)
    if len(text) == 1 and "\ue000" <= text <= "\uf8ff":
        return "•"  # a lone private character is a bullet or an icon
    text = _COMPATIBLE.sub(_expand, text.translate(_TEX_TEXT))
    return _UNMAPPED_CHARACTER.sub("\ufffd", text)


def _expand(match: re.Match[str]) -> str:
    step = -1 if RIGHT_TO_LEFT.match(match[0]) else 1
    return "".join(unicodedata.normalize("NFKC", each).strip()[::step] for each in match[0])
