"""Turns the chosen pages of a file into plain data."""

import ctypes
from typing import NamedTuple

import numpy as np
import pypdfium2
import pypdfium2.raw as pdfium

from tabdown.model import Metadata
from tabdown.options import Options, Progress
from tabdown.readers.pdf.extract.annotations import entry_spans, read_annotations
from tabdown.readers.pdf.extract.blanks import widen_blank_text
from tabdown.readers.pdf.extract.bulk import address
from tabdown.readers.pdf.extract.catalogue import read_bookmarks, read_metadata
from tabdown.readers.pdf.extract.characters import UNMAPPED_CHARACTER, mend_characters
from tabdown.readers.pdf.extract.fonts import FontBook
from tabdown.readers.pdf.extract.frame import Frame
from tabdown.readers.pdf.extract.garbling import drop_garbage, is_garbled
from tabdown.readers.pdf.extract.glyphs import decode, read_codes, read_glyphs
from tabdown.readers.pdf.extract.graphics import read_graphics
from tabdown.readers.pdf.extract.inflation import check_decrypted_streams, check_streams
from tabdown.readers.pdf.extract.objects import list_objects
from tabdown.readers.pdf.extract.opening import damaged, open_pdf
from tabdown.readers.pdf.extract.spans import build_spans
from tabdown.readers.pdf.extract.tags import Structure, place_descriptions, read_structure
from tabdown.readers.pdf.extract.visibility import drop_camouflaged, place_spans
from tabdown.readers.pdf.page import Label, Page

# PDFium drops a font with the last open page that uses it, and parsing it again is slow.
_PAGES_KEPT_OPEN = 4
# Twice a broadsheet page. With more, the layout could take minutes and is not worked out.
_MAX_GLYPHS = 100_000


class Extraction(NamedTuple):
    pages: list[Page]
    metadata: Metadata
    repaired: bool = False


def extract(data: bytes, options: Options, progress: Progress) -> Extraction:
    has_long_streams = check_streams(data, options.limits)
    with open_pdf(data, options.password) as (document, repaired), np.errstate(all="ignore"):
        encrypted = pdfium.FPDF_GetSecurityHandlerRevision(document.raw) >= 0
        if has_long_streams and (encrypted or repaired):
            check_decrypted_streams(document, options.limits)
        numbers = options.select_pages(len(document))
        if document.get_formtype() == pdfium.FORMTYPE_ACRO_FORM:
            document.init_forms()
        tagged = document.is_tagged()
        bookmarks = read_bookmarks(document)
        book = FontBook()
        pages: list[Page] = []
        open_pages = []
        characters = 0
        for number in numbers:
            progress(len(pages), len(numbers))
            try:
                open_pages.append(document[number - 1])
                page = _read_page(open_pages[-1], number, book, tagged)
            except pypdfium2.PdfiumError:
                page = Page(number, 0, 0, unreadable=True)
            if len(open_pages) > _PAGES_KEPT_OPEN:
                open_pages.pop(0).close()
            page.bookmarks = bookmarks.get(number, [])
            pages.append(page)
            characters += len(page.raw_text)
            options.limits.check_characters(characters)
        if all(page.unreadable for page in pages):
            raise damaged()
        return Extraction(pages, read_metadata(document), repaired)


def _read_page(source: pypdfium2.PdfPage, number: int, book: FontBook, tagged: bool) -> Page:
    texts, objects = list_objects(
        address(source.raw), max(pdfium.FPDFPage_CountObjects(source.raw), 0)
    )
    widen_blank_text(texts)
    text_page = pdfium.FPDFText_LoadPage(source.raw)
    if not text_page:
        raise pypdfium2.PdfiumError("no text page")
    try:
        displayed = _read_frame(source)
        handle = address(text_page)
        codes = read_codes(handle, max(pdfium.FPDFText_CountChars(text_page), 0))
        if len(codes) > _MAX_GLYPHS:
            return _crowded_page(number, displayed, decode(codes))
        glyphs = read_glyphs(handle, codes, displayed)
        frame = glyphs.frame if glyphs else displayed
        page = Page(number, *frame.size, turns=(frame.turns - displayed.turns) % 4)
        page.raw_text = decode(codes).replace("\r\n", "\n")
        page.graphics, fills = read_graphics(objects, frame)
        links, entries = read_annotations(source, frame)
        structure = read_structure(source) if tagged else Structure({}, {})
        if structure.figures:
            page.descriptions = place_descriptions(structure, objects, frame)
        if glyphs:
            page.garbled = is_garbled(glyphs, page.raw_text)
            drawn = build_spans(glyphs, *book.identify(source, glyphs), links, structure.tags)
            mend_characters(drawn.spans, glyphs.unusual)
            place_spans(page, drawn, frame.turns)
            drop_camouflaged(page, fills, source)
            drop_garbage(page, glyphs)
        page.spans += entry_spans(entries, page.spans)
        return page
    finally:
        pdfium.FPDFText_ClosePage(text_page)


def _crowded_page(number: int, frame: Frame, text: str) -> Page:
    page = Page(number, *frame.size, raw_text=text.replace("\r\n", "\n"), crowded=True)
    words = UNMAPPED_CHARACTER.sub("\ufffd", " ".join(text.split()))
    page.turned_text = [Label(words, 0, 0, *frame.size)]
    return page


def _read_frame(source: pypdfium2.PdfPage) -> Frame:
    box = pdfium.FS_RECTF()
    pdfium.FPDF_GetPageBoundingBox(source.raw, ctypes.byref(box))
    if not (0 < box.right - box.left < 1e7 and 0 < box.top - box.bottom < 1e7):
        raise pypdfium2.PdfiumError("no page size")
    return Frame(box.left, box.bottom, box.right, box.top, pdfium.FPDFPage_GetRotation(source.raw))
