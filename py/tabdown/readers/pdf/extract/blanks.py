"""Keeps the text of fonts that PDFium has no glyphs for."""

from ctypes import c_float, cast
from functools import partial

import numpy as np
import pypdfium2.raw as pdfium

from tabdown.readers.pdf.extract.bulk import Array, call_each
from tabdown.readers.pdf.extract.objects import read_own_bounds

_MIN_WIDTH = 0.01  # in points: PDFium leaves a narrower object out of a page's text
_MIN_IDEOGRAPH_WIDTH = 0.9  # in ems: they are square
_IDEOGRAPH = ord("一")


def widen_blank_text(texts: Array) -> bool:
    """Whether any of these objects, which gave no text, will give some when it is read again.

    Chinese or Japanese in a font that is not embedded is drawn blank, so that a single
    character, or a column of them, has no width. Spaces in other fonts are left as they are.
    """
    if not len(texts):
        return False
    fonts = call_each("FPDFTextObj_GetFont", len(texts), texts)
    missing = [font for font in set(fonts.tolist()) if _lacks_its_ideographs(font)]
    if not missing:
        return False
    texts = texts[np.isin(fonts, missing)]
    sides = read_own_bounds(texts)
    blanks = texts[sides[2] - sides[0] < _MIN_WIDTH]
    _widen(blanks)
    return bool(len(blanks))


def _lacks_its_ideographs(handle: int) -> bool:
    font, width = cast(handle, pdfium.FPDF_FONT), c_float()
    if pdfium.FPDFFont_GetIsEmbedded(font):
        return False
    pdfium.FPDFFont_GetGlyphWidth(font, _IDEOGRAPH, 1, width)
    return abs(width.value) > _MIN_IDEOGRAPH_WIDTH  # a font that runs down advances backwards


def _widen(texts: Array) -> None:
    """Bounds are worked out anew when an object is moved, and include the pen if it is stroked."""
    modes = call_each("FPDFTextObj_GetTextRenderMode", len(texts), texts)
    set_modes = partial(call_each, "FPDFTextObj_SetTextRenderMode", len(texts), texts)
    set_modes(pdfium.FPDF_TEXTRENDERMODE_STROKE)
    for handle in texts.tolist():
        text = cast(handle, pdfium.FPDF_PAGEOBJECT)
        pdfium.FPDFPageObj_SetStrokeWidth(text, 10 * _MIN_WIDTH)
        pdfium.FPDFPageObj_Transform(text, 1, 0, 0, 1, 0, 0)
    set_modes(modes)
