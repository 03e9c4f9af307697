"""Reads a PDF: `extract` turns it into pages of plain data, and `stages` lays those out."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from tabdown.model import Document, Subject
from tabdown.options import Options, Progress
from tabdown.readers.common.attachments import Attachment, append_attachments
from tabdown.readers.pdf import report
from tabdown.readers.pdf.extract.pages import Extraction, OpenPdf, extract, first_pages
from tabdown.readers.pdf.stages import PAGE_STAGES, build_document, run_stages, start_draft
from tabdown.stock import Stock

if TYPE_CHECKING:
    from tabdown.ocr.scans import Scan


def read(data: bytes, options: Options, progress: Progress) -> Document:
    extraction = extract(data, options, progress)
    if not extraction.is_portfolio:
        return _read_file(extraction, data, options, progress)
    pages = [replace(page, scanned=False, pasted={}) for page in extraction.pages]
    cover = _lay_out(extraction._replace(pages=pages, attachments=()), options, progress)
    files = [Attachment(name, partial(bytes, held or b"")) for name, held in extraction.attachments]
    append_attachments(cover, files, 1, options, progress)
    return cover


def lay_out_ahead(file: OpenPdf, stock: Stock, options: Options, beat: Callable[[], None]) -> None:
    """Fills the stock's memo from its first pages, while other workers read the rest."""
    pages = first_pages(file, stock, options)
    run_stages(PAGE_STAGES, start_draft(pages, replace(options, stock=stock), beat))


def _read_file(
    extraction: Extraction, data: bytes, options: Options, progress: Progress
) -> Document:
    document = read_pages(extraction, partial(_scan, data, options.password), options, progress)
    if options.images is not None:
        from tabdown.readers.pdf.figures.painting import figures_in, paint_figures

        pages = extraction.pages
        paint_figures(document.blocks, data, options, partial(progress, len(pages), len(pages)))
        saved = [figure.regions[0] for figure in figures_in(document.blocks)]
        others = [each for each in document.notices if each.code != "images"]
        document.notices = others + report.image_notices(pages, saved)
    return document


def read_pages(
    extraction: Extraction,
    scan: Callable[[Subject], "Scan | None"],
    options: Options,
    progress: Progress,
) -> Document:
    """All that follows extraction, for a picture too. `scan` draws what OCR is to read."""
    pages = extraction.pages
    if options.ocr or options.readings:
        from tabdown.readers.pdf.recognition.pages import recognise

        recognised, notices, omissions = recognise(pages, scan, options, progress)
        document = _lay_out(extraction._replace(pages=recognised), options, progress)
        document.notices += notices
        document.omissions += omissions
    else:
        document = _lay_out(extraction, options, progress)
    if not options.ocr:
        wanted = (subject for page in pages for subject in page.for_ocr(options.ocr_all))
        document.unread = [subject for subject in wanted if subject not in options.readings]
        document.notices += report.pending_notices(pages, document.unread)
    return document


def _lay_out(extraction: Extraction, options: Options, progress: Progress) -> Document:
    pages = extraction.pages
    report.refuse_if_only_scans(pages)
    notices = report.page_notices(pages)  # before layout uses up their spans
    document = build_document(pages, options, progress)
    unseen = [omission for page in pages for omission in page.omissions]
    document.omissions = report.merge_omissions(document.omissions + unseen)
    document.notices = [
        *([report.REPAIRED] if extraction.repaired else []),
        *document.notices,
        *notices,
        *report.omission_notices(document.omissions),
        *report.attachment_notices([each.name for each in extraction.attachments]),
    ]
    document.source_text = "\n".join(page.raw_text for page in pages)
    document.metadata = extraction.metadata
    return document


def _scan(data: bytes, password: str | None, subject: Subject) -> "Scan | None":
    from tabdown.readers.pdf.recognition.scans import scan_pdf

    return scan_pdf(data, password, subject)
