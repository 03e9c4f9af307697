"""Measures the weight and slant of a font that has no telling name, from a drawing of it."""

from ctypes import c_float, cast, string_at
from typing import NamedTuple

import numpy as np
import pypdfium2
import pypdfium2.raw as pdfium

from tabdown.readers.pdf.extract.bulk import Array

_PIXELS_PER_EM = 40
# Enough letters to average out their shapes, and few enough to draw in a millisecond.
SAMPLE_LETTERS = 8
_MAX_PIXELS = 400_000


class Strokes(NamedTuple):
    thickness: float  # of the stems, in ems
    slanted: bool


def measure_strokes(page: pypdfium2.PdfPage, objects: Array, size: float) -> Strokes | None:
    """`objects` are text objects of one font and size."""
    ink = edges = lean = 0
    scale = _PIXELS_PER_EM / max(size, 1)
    for handle in objects.tolist():
        cover = _draw(page, handle, scale)
        if cover is None or min(cover.shape) < 4:
            continue
        ink += int(cover.sum())
        across = np.diff(cover, axis=1, prepend=0, append=0)
        edges += int(np.abs(across).sum())
        # Edges that recur four rows lower and one column to the left lean like italics.
        lean += int((across[:-4, 1:] * across[4:, :-1]).sum() - (across[:-4] * across[4:]).sum())
    return Strokes(2 * ink / edges / _PIXELS_PER_EM, lean > 0) if edges else None


def _draw(page: pypdfium2.PdfPage, handle: int, scale: float) -> Array | None:
    """How much ink covers each pixel."""
    text = cast(handle, pdfium.FPDF_PAGEOBJECT)
    left, bottom, right, top = sides = [c_float() for _ in range(4)]
    pdfium.FPDFPageObj_GetBounds(text, *sides)
    if not abs((right.value - left.value) * (top.value - bottom.value)) * scale**2 < _MAX_PIXELS:
        return None
    bitmap = pdfium.FPDFTextObj_GetRenderedBitmap(page.pdf.raw, page.raw, text, scale)
    if not bitmap:
        return None
    height, stride = pdfium.FPDFBitmap_GetHeight(bitmap), pdfium.FPDFBitmap_GetStride(bitmap)
    data = string_at(pdfium.FPDFBitmap_GetBuffer(bitmap), height * stride)
    pdfium.FPDFBitmap_Destroy(bitmap)
    return np.frombuffer(data, np.uint8).reshape(height, stride)[:, 3::4].astype(np.int64)
