"""Mends what fonts make of characters: accents, ligatures, symbol codes and their order."""

import re
import unicodedata

import numpy as np

from tabdown.readers.latex import to_latex
from tabdown.readers.pdf.extract.bulk import Array, changes
from tabdown.readers.pdf.extract.glyphs import RESCUED, Glyphs, decode
from tabdown.readers.pdf.extract.symbols import math_table, translate_symbols
from tabdown.readers.pdf.page import RIGHT_TO_LEFT, Font, Span

# Accents that TeX draws as glyphs of their own, with their combining forms.
_ACCENTS = dict(
    zip(
        map(ord, "`´ˆ˜¯˘˙¨˚˝ˇ¸˛"),
        "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327\u0328",
        strict=True,
    )
)
_ACCENT = re.compile(f"[{''.join(map(chr, _ACCENTS))}]")
_CONTROL_CODES = {RESCUED + code: code for code in range(14)}
_NOT = "\u0338"
_SLASH = re.compile(f"[6{_NOT}]")
_PER_GLYPH = ("indices", "codes", "spaced", "lefts", "rights", "baselines", "runs")

_UNMAPPED = "\x00-\x08\x0b-\x1f\x7f-\x9f\ue000-\uf8ff\ufffd"
UNMAPPED_CHARACTER = re.compile(f"[{_UNMAPPED}]")
# Ligatures, Arabic presentation forms, and radicals that stand in for ordinary ideographs.
_COMPATIBLE = re.compile("[\ufb00-\ufdff\ufe70-\ufefc\u2f00-\u2fdf]+")
_ODD = re.compile(f"[{_UNMAPPED}\xad\u2011\ufb00-\ufdff\ufe70-\ufefc\u2f00-\u2fdf]")
_SOFT_HYPHEN = 0xAD
_HYPHENS = {_SOFT_HYPHEN: "-", 0x2011: "-"}
# The places of the ligatures, dashes and quotes in TeX's text fonts, old and new.
_TEX_TEXT = _HYPHENS | dict(
    zip(
        (11, 12, 13, 14, 15, 16, 17, 21, 22, 27, 28, 29, 30, 31, 136),
        ("ff", "fi", "fl", "ffi", "ffl", "“", "”", "–", "—", "ff", "fi", "fl", "ffi", "ffl", "•"),
        strict=True,
    )
)


def compose_accents(glyphs: Glyphs) -> None:
    """Join each accent that is drawn over a letter with that letter."""
    text = decode(glyphs.codes)
    if "`" not in text and not _ACCENT.search(glyphs.unusual):
        return
    accents = [match.start() for match in _ACCENT.finditer(text)]
    codes, lefts, rights = glyphs.codes, glyphs.lefts, glyphs.rights
    kept = np.ones(len(codes), bool)
    for accent in accents:
        middle = (lefts[accent] + rights[accent]) / 2
        for letter in (accent + 1, accent - 1):
            if 0 <= letter < len(codes) and lefts[letter] < middle < rights[letter]:
                base = chr(codes[letter]).replace("ı", "i")
                composed = unicodedata.normalize("NFC", base + _ACCENTS.get(int(codes[accent]), ""))
                if base.isalpha() and composed != base:
                    first, second = sorted((letter, accent))
                    for values in (lefts, rights, glyphs.baselines, glyphs.runs):
                        values[accent] = values[letter]
                    codes[first], codes[second] = ord(composed[0]), ord(composed[-1])
                    kept[second], glyphs.spaced[second] = len(composed) > 1, False
                    break
    _select(glyphs, kept)


def drop_unseen_hyphens(glyphs: Glyphs) -> None:
    """A soft hyphen is drawn, unless it has no width or lies inside the letters of a ligature."""
    if chr(_SOFT_HYPHEN) in glyphs.unusual:
        soft, runs = glyphs.codes == _SOFT_HYPHEN, glyphs.runs
        inside = ~changes(runs) & ~changes(runs[::-1])[::-1] & (np.bincount(runs)[runs] < 5)
        kept = ~(soft & (inside | (glyphs.rights - glyphs.lefts < 0.1)))
        kept[0] = True
        _select(glyphs, kept)


def compose_negations(glyphs: Glyphs, fonts: list[Font], run_fonts: Array) -> None:
    """TeX negates a relation by drawing a slash of no width before it."""
    codes = glyphs.codes
    kept = np.ones(len(codes), bool)
    for slash in (match.start() for match in _SLASH.finditer(decode(codes[:-1]))):
        font = fonts[run_fonts[glyphs.runs[slash]]]
        if font.math and chr(codes[slash]).translate(math_table(font.name)) == _NOT:
            negated = unicodedata.normalize("NFC", chr(codes[slash + 1]) + _NOT)
            if len(negated) == 1:
                codes[slash + 1], kept[slash] = ord(negated), False
    _select(glyphs, kept)


def _select(glyphs: Glyphs, chosen: Array) -> None:
    if chosen.dtype == bool and chosen.all():
        return
    for name in _PER_GLYPH:
        setattr(glyphs, name, getattr(glyphs, name)[chosen])


def sort_right_to_left(glyphs: Glyphs) -> None:
    """Put lines with Hebrew or Arabic back in the order seen: PDFium reverses them only in part."""
    codes = glyphs.codes
    if not RIGHT_TO_LEFT.search(glyphs.unusual):
        return
    backward = np.zeros(len(codes), bool)
    backward[[match.start() for match in RIGHT_TO_LEFT.finditer(decode(codes))]] = True
    lines = changes(glyphs.baselines).cumsum()
    affected = np.bincount(lines, backward)[lines] > 0
    middles = np.where(affected, glyphs.lefts + glyphs.rights, 0)
    order = np.lexsort((middles, lines))
    glyphs.spaced &= ~affected
    _select(glyphs, order)


def mend_characters(spans: list[Span], unusual: str) -> None:
    """`unusual` holds the characters of the page that are not printable ASCII."""
    page_is_odd = _ODD.search(unusual)
    for span in spans:
        odd = page_is_odd and _ODD.search(span.text)
        if not (odd or span.font.math):
            continue
        text, name = span.text, span.font.name
        if odd:
            text = text.translate(_CONTROL_CODES)
        if span.font.math and (table := math_table(name)):
            text = text.translate(table).replace("↦→", "↦")
        if odd:
            text = _mend(text, name) if _ODD.search(text) else text
            text = text.replace("\t", "\ufffd").replace("\n", "\ufffd")
        if len(text) != len(span.text):
            span.edges = None
        span.text = text
        if span.formula:
            span.formula = span.formula._replace(latex=to_latex(text))


def _mend(text: str, font_name: str) -> str:
    text = translate_symbols(text, font_name)
    if text[-1] == chr(_SOFT_HYPHEN):
        text = text[:-1] + "\u2010"
    text = _COMPATIBLE.sub(_expand, text.translate(_TEX_TEXT))
    return UNMAPPED_CHARACTER.sub("\ufffd", text)


def _expand(match: re.Match[str]) -> str:
    step = -1 if RIGHT_TO_LEFT.match(match[0]) else 1
    return "".join(unicodedata.normalize("NFKC", each).strip()[::step] for each in match[0])
