"""Loads the text of a page, and matches its glyphs with the objects that drew them."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

import numpy as np
import pypdfium2
import pypdfium2.raw as pdfium

from tabdown.readers.pdf.extract.blanks import widen_blank_text
from tabdown.readers.pdf.extract.bulk import Array, address
from tabdown.readers.pdf.extract.frame import Frame
from tabdown.readers.pdf.extract.glyphs import Glyphs, decode, read_codes, read_glyphs
from tabdown.readers.pdf.extract.objects import Objects

# Twice a broadsheet page. With more, the layout could take minutes and is not worked out.
_MAX_GLYPHS = 100_000


class TextLayer(NamedTuple):
    text: str  # as drawn
    crowded: bool
    glyphs: Glyphs | None
    runs: Objects  # the object of each of their runs
    unread: Objects  # the other text objects: spaces, and copies of what was just drawn


@contextmanager
def open_text(page: pypdfium2.PdfPage, texts: Objects, frame: Frame) -> Iterator[TextLayer]:
    with _load(page, texts, frame) as layer:
        if layer.crowded or not widen_blank_text(layer.unread.handles):
            yield layer
            return
    with _load(page, texts, frame) as layer:
        yield layer


@contextmanager
def _load(page: pypdfium2.PdfPage, texts: Objects, frame: Frame) -> Iterator[TextLayer]:
    text_page = pdfium.FPDFText_LoadPage(page.raw)
    if not text_page:
        raise pypdfium2.PdfiumError("no text page")
    try:
        handle = address(text_page)
        codes = read_codes(handle, max(pdfium.FPDFText_CountChars(text_page), 0))
        crowded = len(codes) > _MAX_GLYPHS
        glyphs = None if crowded else read_glyphs(handle, codes, frame)
        places = _find(glyphs.runs.objects, texts.handles) if glyphs else np.empty(0, np.intp)
        unread = np.ones(len(texts.handles), bool)
        unread[places] = False
        text = decode(codes).replace("\r\n", "\n")
        yield TextLayer(text, crowded, glyphs, texts.select(places), texts.select(unread))
    finally:
        pdfium.FPDFText_ClosePage(text_page)


def _find(wanted: Array, handles: Array) -> Array:
    if np.array_equal(wanted, handles):
        return np.arange(len(wanted))
    order = handles.argsort()
    places: Array = order[handles[order].searchsorted(wanted).clip(0, len(order) - 1)]
    return places
