"""Reads a PDF: `extract` turns it into pages of plain data, and `stages` lays those out."""

from tabdown.model import Document
from tabdown.options import Options, Progress
from tabdown.readers.pdf.extract.pages import extract
from tabdown.readers.pdf.report import REPAIRED
from tabdown.readers.pdf.stages import build_document


def read(data: bytes, options: Options, progress: Progress) -> Document:
    pages, metadata, repaired = extract(data, options, progress)
    document = build_document(pages, options, progress)
    document.metadata = metadata
    if repaired:
        document.notices.insert(0, REPAIRED)
    return document
