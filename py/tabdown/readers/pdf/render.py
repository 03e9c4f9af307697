"""Draws a page as a picture, for the source view, the inspect command and OCR."""

import math
from typing import NamedTuple

import numpy as np
import pypdfium2
from numpy.typing import NDArray

from tabdown.errors import ConversionError
from tabdown.readers.pdf.extract.opening import open_pdf

# A poster is drawn at a lower scale than asked, to stay within 100 MB.
MAX_PIXELS = 25_000_000


class PageImage(NamedTuple):
    pixels: NDArray[np.uint8]  # rows, columns, RGBA
    width: float  # in points, as the page is displayed
    height: float


def render_page(data: bytes, password: str | None, number: int, scale: float) -> PageImage:
    """Draw a page, counted from 1, at about `scale` pixels to the point."""
    with open_pdf(data, password) as (document, _):
        document.init_forms()
        try:
            page = document[number - 1]
        except pypdfium2.PdfiumError:
            raise ConversionError(
                "damaged", f"Page {number} is missing or damaged, so it cannot be shown."
            ) from None
        return draw(page, scale)


def draw(
    page: pypdfium2.PdfPage, scale: float, rotation: int = 0, crop: tuple[float, ...] = (0, 0, 0, 0)
) -> PageImage:
    """`crop` is cut from the left, bottom, right and top, after the rotation in degrees."""
    width, height = page.get_size()
    scale = min(scale, math.sqrt(MAX_PIXELS / (width * height)))
    bitmap = page.render(
        scale,
        rotation,
        crop,
        rev_byteorder=True,
        force_bitmap_format=pypdfium2.raw.FPDFBitmap_BGRA,
    )
    pixels = bitmap.to_numpy().copy()
    bitmap.close()
    return PageImage(pixels, width, height)
