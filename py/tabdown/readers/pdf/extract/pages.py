"""Turns the chosen pages of a file into plain data."""

import ctypes
from typing import NamedTuple

import numpy as np
import pypdfium2
import pypdfium2.raw as pdfium

from tabdown.model import Metadata
from tabdown.notices import Omission
from tabdown.options import Options, Progress
from tabdown.readers.pdf.extract.annotations import entry_spans, read_annotations
from tabdown.readers.pdf.extract.catalogue import read_bookmarks, read_metadata
from tabdown.readers.pdf.extract.characters import (
    UNMAPPED_CHARACTER,
    compose_accents,
    compose_negations,
    drop_unseen_hyphens,
    sort_right_to_left,
)
from tabdown.readers.pdf.extract.fonts import FontBook
from tabdown.readers.pdf.extract.frame import Frame
from tabdown.readers.pdf.extract.garbling import drop_garbage, is_garbled
from tabdown.readers.pdf.extract.graphics import read_artwork
from tabdown.readers.pdf.extract.inflation import check_streams
from tabdown.readers.pdf.extract.layers import Layers, read_layers
from tabdown.readers.pdf.extract.objects import list_objects
from tabdown.readers.pdf.extract.opening import damaged, open_pdf, unlocked
from tabdown.readers.pdf.extract.placing import join_text, place_spans
from tabdown.readers.pdf.extract.probes import Canvas
from tabdown.readers.pdf.extract.spacing import part_at_rules
from tabdown.readers.pdf.extract.spans import build_spans, mark_artifacts
from tabdown.readers.pdf.extract.tags import Structure, place_descriptions, read_structure
from tabdown.readers.pdf.extract.text_layer import open_text
from tabdown.readers.pdf.extract.visibility import Scene, mark_unseen
from tabdown.readers.pdf.page import Label, Page

# PDFium drops a font with the last open page that uses it, and parsing it again is slow.
_PAGES_KEPT_OPEN = 4


class Extraction(NamedTuple):
    pages: list[Page]
    metadata: Metadata
    repaired: bool = False


class _File(NamedTuple):
    """What its pages have in common."""

    fonts: FontBook
    tagged: bool
    layers: Layers | None


def extract(data: bytes, options: Options, progress: Progress) -> Extraction:
    check_streams(data, options.limits)
    with open_pdf(data, options.password) as (document, repaired), np.errstate(all="ignore"):
        if repaired or pdfium.FPDF_GetSecurityHandlerRevision(document.raw) >= 0:
            data = unlocked(document)
            check_streams(data, options.limits)
        numbers = options.select_pages(len(document))
        if document.get_formtype() == pdfium.FORMTYPE_ACRO_FORM:
            document.init_forms()
        file = _File(FontBook(), document.is_tagged(), read_layers(data))
        bookmarks = read_bookmarks(document)
        pages: list[Page] = []
        open_pages = []
        characters = 0
        for number in numbers:
            progress(len(pages), len(numbers))
            try:
                open_pages.append(document[number - 1])
                page = _read_page(open_pages[-1], number, file)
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


def _read_page(source: pypdfium2.PdfPage, number: int, file: _File) -> Page:
    displayed, contents = _read_frame(source), list_objects(source)
    with open_text(source, contents.texts, displayed) as layer:
        if layer.crowded:
            return _crowded_page(number, displayed, layer.text)
        glyphs = layer.glyphs
        frame = glyphs.frame if glyphs else displayed
        page = Page(number, *frame.size, turns=(frame.turns - displayed.turns) % 4)
        page.raw_text = layer.text
        artwork = read_artwork(contents, frame)
        page.graphics = artwork.graphics
        links, entries = read_annotations(source, frame)
        structure = read_structure(source) if file.tagged else Structure({}, {})
        if structure.figures:
            page.descriptions = place_descriptions(structure, contents.shapes, frame)
        if glyphs:
            page.garbled = is_garbled(glyphs, page.raw_text)
            glyphs, faces = file.fonts.identify(source, glyphs)
            canvas = Canvas(source, frame.size, page.turns)
            scene = Scene(canvas, contents, artwork, layer.runs, layer.unread, file.layers)
            glyphs = part_at_rules(mark_unseen(glyphs, scene), page.graphics.verticals)
            glyphs = drop_unseen_hyphens(compose_accents(sort_right_to_left(glyphs)))
            drawn = build_spans(compose_negations(glyphs, faces), faces, links, structure.tags)
            if file.tagged:
                drawn = mark_artifacts(drawn, layer.runs, contents)
            upright, page.turned_text, hidden, watermarks = place_spans(drawn)
            page.omissions = [
                Omission(reason, join_text(spans), (number,))
                for reason, spans in (("hidden text", hidden), ("watermark", watermarks))
                if spans
            ]
            page.spans = drop_garbage(upright, glyphs)
            page.garbled |= len(page.spans) < len(upright)
        page.spans += entry_spans(entries, page.spans)
        return page


def _crowded_page(number: int, frame: Frame, text: str) -> Page:
    page = Page(number, *frame.size, raw_text=text, crowded=True)
    words = UNMAPPED_CHARACTER.sub("\ufffd", " ".join(text.split()))
    page.turned_text = [Label(words, 0, 0, *frame.size)]
    return page


def _read_frame(source: pypdfium2.PdfPage) -> Frame:
    box = pdfium.FS_RECTF()
    pdfium.FPDF_GetPageBoundingBox(source.raw, ctypes.byref(box))
    if not (0 < box.right - box.left < 1e7 and 0 < box.top - box.bottom < 1e7):
        raise pypdfium2.PdfiumError("no page size")
    return Frame(box.left, box.bottom, box.right, box.top, pdfium.FPDFPage_GetRotation(source.raw))
