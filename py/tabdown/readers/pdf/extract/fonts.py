"""Tells bold, italic, fixed-pitch and mathematical fonts by their names, flags and widths."""

import re
from functools import lru_cache

import numpy as np

from tabdown.model import BOLD, CODE, ITALIC, PLAIN
from tabdown.readers.pdf.extract.bulk import Array, call_each, read_strings
from tabdown.readers.pdf.extract.glyphs import Glyphs
from tabdown.readers.pdf.page import Font

_ITALIC_FLAG = 1 << 6
_FORCE_BOLD_FLAG = 1 << 18
_SUBSET_PREFIX = re.compile(r"^[A-Z]{6}[+_]")
_BOLD_NAME = re.compile(
    r"(?i:bold|black|heavy|demi(?!light)|^(cm|sf|ec|tc)(ss)?(bx|b\d|sx|rb|bi|bl|so)|^cmmib)"
    r"|[-,.](Bd|B|BI|Blk|Hv|Sb|Medi|MediItal|W[6-9])(It|Cn|Ob|\b)|(Libertine|Biolinum)\w?[BZ]"
)
_ITALIC_NAME = re.compile(
    r"(?i:ital|obli|slant|kursiv|^(cm|sf|ec|tc)(bx|ss)?(ti|sl|it|bi|bl|si|so|i)\d)"
    r"|[a-z-]It\b|[-,.]B?I\b|(Libertine|Biolinum)\w?[BZ]?I"
)
_MEANINGLESS_NAME = re.compile(r"(CIDFont\+)?(F|T|TT|C|R|Font)[\d_]*|")
_FIXED_NAME = re.compile(
    r"(?i)mono(?!type)|courier|consol|menlo|monaco|typewriter|code(?!c|\d)|nimbusmon|lettergothic"
    r"|^(cm|sf|ec|tx|t1x)(sl|i)?tt"
)
_MATH_NAME = re.compile(
    r"(?i)math|^(cm|lm|r?tx|r?px|newtx|newpx|mt2?)b?(mi|sy|ex)|^(ms[ab]m|eu[fsre][mbx]|rsfs|stmary)"
    r"|^(wasy|dsrom|bbm|mtextra|mt-extra)"
)
# PDFium derives a weight from the stem width, which files state too loosely to overrule a name.
_BOLD_WEIGHT = 600
# In a proportional font the narrow letters take about 0.3 em; in a fixed one, 0.5 to 0.6.
_FIXED_WIDTHS = (0.47, 0.66)
_OTHER, _NARROW, _LETTER, _IDEOGRAPH = range(4)
_SHAPES = np.zeros(0xA001, np.uint8)
_SHAPES[ord("a") : ord("z") + 1] = _LETTER
_SHAPES[[ord(letter) for letter in "ilt"]] = _NARROW
_SHAPES[0x3040:0xA000] = _IDEOGRAPH


class FontBook:
    """The fonts of one document. It remembers pitches, since a page may show too few letters."""

    def __init__(self) -> None:
        self._fixed: dict[str, bool] = {}

    def identify(self, glyphs: Glyphs) -> tuple[list[Font], Array]:
        """The page's fonts, and each run's index among them. Mends sizes that are not in points."""
        handles = np.array(list(dict.fromkeys(glyphs.fonts.tolist())), np.intp)
        sorter = handles.argsort()
        run_fonts = sorter[handles.searchsorted(glyphs.fonts, sorter=sorter)]
        count = len(handles)
        names = read_strings("FPDFFont_GetBaseFontName", count, handles, encoding="utf-8")
        flags = call_each("FPDFFont_GetFlags", count, handles).tolist()
        weights = call_each("FPDFFont_GetWeight", count, handles).tolist()
        slots = run_fonts[glyphs.runs] * 4 + _SHAPES.take(glyphs.codes, mode="clip")
        ems = (glyphs.rights - glyphs.lefts) / np.maximum(glyphs.sizes, 0.01)[glyphs.runs]
        tallies = np.bincount(slots, minlength=4 * count).reshape(count, 4).tolist()
        sums: Array = np.bincount(slots, ems, 4 * count)
        widths = sums.reshape(count, 4).tolist()
        fonts = []
        for index, (name, tally, width) in enumerate(zip(names, tallies, widths, strict=True)):
            usual = sum(width) / sum(tally)
            if not name and usual and not 0.2 < usual < 1.5:
                # A Type 3 font has a scale of its own. Letters average half an em.
                mine = run_fonts == index
                glyphs.sizes[mine] = (glyphs.sizes[mine] * usual * 2).round()
            font = _describe(name, max(flags[index], 0), weights[index])
            if not font.math and self._is_fixed(font, tally, width):
                font = font._replace(style=font.style | CODE)
            fonts.append(font)
        return fonts, run_fonts

    def _is_fixed(self, font: Font, tally: list[int], width: list[float]) -> bool:
        if _FIXED_NAME.search(font.name):
            return True
        if tally[_IDEOGRAPH]:
            # The Latin letters of many Chinese and Japanese text fonts have a fixed pitch.
            fixed = False
        elif 0 < tally[_NARROW] < tally[_LETTER] and self._fixed.get(font.name, True):
            narrow, other = width[_NARROW] / tally[_NARROW], width[_LETTER] / tally[_LETTER]
            fixed = _FIXED_WIDTHS[0] < narrow < _FIXED_WIDTHS[1] and abs(other - narrow) < 0.02
        else:
            return self._fixed.get(font.name, False)
        if font.name:
            self._fixed[font.name] = fixed
        return fixed


@lru_cache(maxsize=512)
def _describe(full_name: str, flags: int, weight: int) -> Font:
    name = _SUBSET_PREFIX.sub("", full_name)
    if _MATH_NAME.search(name):
        return Font(name, PLAIN, math=True)
    italic = flags & _ITALIC_FLAG or _ITALIC_NAME.search(name)
    bold = _BOLD_NAME.search(name) or (
        _MEANINGLESS_NAME.fullmatch(name) and (flags & _FORCE_BOLD_FLAG or weight >= _BOLD_WEIGHT)
    )
    return Font(name, (BOLD if bold else PLAIN) | (ITALIC if italic else PLAIN))
