"""Reads a PDF: `extract` turns it into pages of plain data, and `stages` lays those out."""

from tabdown.model import Document
from tabdown.options import Options, Progress
from tabdown.readers.pdf.extract.pages import Extraction, extract
from tabdown.readers.pdf.report import REPAIRED
from tabdown.readers.pdf.stages import build_document


def read(data: bytes, options: Options, progress: Progress) -> Document:
    return lay_out(extract(data, options, progress), options, progress)


def lay_out(extraction: Extraction, options: Options, progress: Progress) -> Document:
    """The second half of `read`. OCR gives pages their spans between the two."""
    pages, metadata, repaired = extraction
    document = build_document(pages, options, progress)
    document.metadata = metadata
    if repaired:
        document.notices.insert(0, REPAIRED)
    return document
