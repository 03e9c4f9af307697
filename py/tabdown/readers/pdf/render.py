"""Draws a page of a file as a picture, for the source view and the inspect command."""

import pypdfium2

from tabdown.errors import ConversionError
from tabdown.readers.pdf.extract.drawing import PageImage, draw
from tabdown.readers.pdf.extract.opening import open_pdf

__all__ = ["PageImage", "render_page"]


def render_page(data: bytes, password: str | None, number: int, scale: float) -> PageImage:
    """Draw a page, counted from 1, at about `scale` pixels to the point."""
    with open_pdf(data, password) as (document, _):
        try:
            page = document[number - 1]
        except pypdfium2.PdfiumError:
            raise ConversionError(
                "damaged", f"Page {number} is missing or damaged, so it cannot be shown."
            ) from None
        return draw(page, scale)
