"""Draws one glyph by itself, and measures it."""

import ctypes
from typing import Any, NamedTuple

import numpy as np
import pypdfium2
import pypdfium2.raw as pdfium

from tabdown.readers.pdf.extract.bulk import Array

_EM = 48  # pixels: a hairline still has one
_MAX_EMS = 4  # a larger glyph is in a font with a scale of its own, and would be slow to draw


class Trace(NamedTuple):
    cover: Array  # how much ink each pixel has, from 0 to 255
    # In ems, with heights counted from the baseline.
    width: float
    bottom: float
    top: float


def trace(document: pypdfium2.PdfDocument, font: Any, glyph: str | int) -> Trace | None:
    """A glyph is given by what it maps to, or by its code. None if nothing can be drawn."""
    text = pdfium.FPDFPageObj_CreateTextObj(document.raw, ctypes.cast(font, pdfium.FPDF_FONT), _EM)
    try:
        if isinstance(glyph, int):
            pdfium.FPDFText_SetCharcodes(text, (ctypes.c_uint32 * 1)(glyph), 1)
        else:
            wide = ctypes.create_string_buffer(f"{glyph}\0".encode("utf-16-le"))
            pdfium.FPDFText_SetText(text, ctypes.cast(wide, pdfium.FPDF_WIDESTRING))
        left, bottom, right, top = (side / _EM for side in read_sides(text))
        if not 0 < max(right - left, top - bottom) < _MAX_EMS:
            return None
        cover = draw_text(document, None, text, 1)
    finally:
        pdfium.FPDFPageObj_Destroy(text)
    if cover is None or not cover.any():
        return None
    return Trace(cover, round(right - left, 3), round(bottom, 3), round(top, 3))


def read_sides(text: Any) -> list[float]:
    """The left, bottom, right and top of an object."""
    sides = [ctypes.c_float() for _ in range(4)]
    pdfium.FPDFPageObj_GetBounds(text, *sides)
    return [side.value for side in sides]


def draw_text(document: pypdfium2.PdfDocument, page: Any, text: Any, scale: float) -> Array | None:
    """How much ink covers each pixel of a text object."""
    bitmap = pdfium.FPDFTextObj_GetRenderedBitmap(document.raw, page, text, scale)
    if not bitmap:
        return None
    height, stride = pdfium.FPDFBitmap_GetHeight(bitmap), pdfium.FPDFBitmap_GetStride(bitmap)
    data = ctypes.string_at(pdfium.FPDFBitmap_GetBuffer(bitmap), height * stride)
    pdfium.FPDFBitmap_Destroy(bitmap)
    return np.frombuffer(data, np.uint8).reshape(height, stride)[:, 3::4].astype(np.int64)
