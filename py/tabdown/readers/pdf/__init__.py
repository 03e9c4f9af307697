"""Reads a PDF: `extract` turns it into pages of plain data, and `stages` lays those out."""

from tabdown.model import Document
from tabdown.options import Options, Progress
from tabdown.readers.pdf import report
from tabdown.readers.pdf.extract.pages import Extraction, extract
from tabdown.readers.pdf.stages import build_document


def read(data: bytes, options: Options, progress: Progress) -> Document:
    return lay_out(extract(data, options, progress), options, progress)


def lay_out(extraction: Extraction, options: Options, progress: Progress) -> Document:
    """The second half of `read`. OCR gives pages their spans between the two."""
    pages, metadata, repaired = extraction
    report.refuse_if_only_scans(pages)
    document = build_document(pages, options, progress)
    unseen = [omission for page in pages for omission in page.omissions]
    document.omissions = report.merge_omissions(document.omissions + unseen)
    document.notices += report.page_notices(pages) + report.omission_notices(document.omissions)
    document.source_text = "\n".join(page.raw_text for page in pages)
    document.metadata = metadata
    if repaired:
        document.notices.insert(0, report.REPAIRED)
    return document
