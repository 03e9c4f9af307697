"""The fonts of mathematics and symbols, whose codes are often not the characters they show."""

import re
import unicodedata
from functools import lru_cache
from itertools import repeat
from string import ascii_letters, ascii_uppercase

import numpy as np

from tabdown.readers.pdf.extract.fonts import Faces
from tabdown.readers.pdf.extract.glyphs import Glyphs
from tabdown.readers.pdf.page import AXIS, Formula

# TeX's font of large symbols has names that no Unicode table knows, so its codes come through.
_TEX_LARGE = str.maketrans(
    "".join(map(chr, range(0x77))),
    "()[]⌊⌋⌈⌉{}⟨⟩|‖/\\()()[]⌊⌋⌈⌉{}⟨⟩/\\()[]⌊⌋⌈⌉{}⟨⟩/\\/\\⎛⎞⎡⎤⎣⎦⎢⎥⎧⎫⎩⎭⎨⎬⎪|⎝⎠⎜⎟⟨⟩⨆⨆∮∮⨀⨀⨁⨁⨂⨂"
    "∑∏∫⋃⋂⨄⋀⋁∑∏∫⋃⋂⨄⋀⋁∐∐ˆˆˆ˜˜˜[]⌊⌋⌈⌉{}√√√√√||",
) | dict.fromkeys(range(0x7A, 0x7E), "⏟")
_TEX_LARGE_NAME = re.compile(r"(?i)^(cm|lm|tx|px)ex|MathExtension")
# Adobe's private codes for the pieces of tall brackets.
_PIECES = dict(enumerate("⎛⎜⎝⎡⎢⎣⎧⎨⎩⎪⎮⎞⎟⎠⎤⎥⎦⎫⎬⎭", 0xF8EB))
_TEX_SYMBOLS = str.maketrans("067bcdefghijknp", "′\u0338↦⌊⌋⌈⌉{}⟨⟩|‖∖√")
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


@lru_cache(maxsize=256)
def math_table(font_name: str) -> dict[int, str | int]:
    """What the characters of one of TeX's mathematical fonts stand for."""
    if _TEX_LARGE_NAME.search(font_name):
        return {**_TEX_LARGE, **_PIECES}
    if _TEX_SYMBOLS_NAME.search(font_name):
        return {**_TEX_SYMBOLS, **_alphabet("SCRIPT", ascii_uppercase)}
    family = font_name[:4].upper()
    if family == "MSBM":
        return {**_alphabet("DOUBLE-STRUCK", ascii_uppercase)}
    if family == "EUFM":
        return {**_alphabet("FRAKTUR", ascii_letters)}
    return {3: "□", 4: "■"} if family == "MSAM" else {}


def _alphabet(style: str, letters: str) -> dict[int, str]:
    table = {}
    for letter in letters:
        name = f"{'CAPITAL' if letter.isupper() else 'SMALL'} {letter.upper()}"
        try:
            table[ord(letter)] = unicodedata.lookup(f"MATHEMATICAL {style} {name}")
        except KeyError:  # the commonest were in Unicode before the rest
            table[ord(letter)] = unicodedata.lookup(
                f"{style.replace('FRAKTUR', 'BLACK-LETTER')} {name}"
            )
    return table


def translate_symbols(text: str, font_name: str) -> str:
    if _DINGBAT_NAME.search(font_name):
        return "".join(_DINGBATS.get(ord(code) & 0xFF, "•") for code in text.replace(" ", ""))
    return text.translate(_SYMBOL) if "symbol" in font_name.lower() else text


def centre_large_signs(glyphs: Glyphs, faces: Faces) -> tuple[Glyphs, dict[int, Formula]]:
    """Large signs hang from their baseline. Give each that of its line, and return its extent."""
    large = [font.math and bool(_TEX_LARGE_NAME.search(font.name)) for font in faces.fonts]
    if not faces.have_math or not (any(large) or "√" in glyphs.unusual or "∑" in glyphs.unusual):
        return glyphs, {}
    chosen = (glyphs.codes == ord("√")) | (glyphs.codes == ord("∑"))
    signs = np.flatnonzero(chosen | np.array(large)[faces.of_runs][glyphs.owners])
    signs = signs[glyphs.runs.turns[glyphs.owners[signs]] == glyphs.frame.turns]
    _, tops, _, bottoms = glyphs.read_ink(signs)
    baselines = glyphs.baselines.copy()
    sizes = glyphs.runs.sizes[glyphs.owners[signs]]
    baselines[signs] = ((tops + bottoms) / 2 + AXIS * sizes).round(2)
    extents = map(Formula, repeat(""), tops.tolist(), bottoms.tolist())
    return glyphs._replace(baselines=baselines), dict(zip(signs.tolist(), extents, strict=True))
