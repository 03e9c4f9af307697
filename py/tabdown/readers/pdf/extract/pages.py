"""Turns the chosen pages of a file into plain data."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing, nullcontext
from dataclasses import replace
from functools import cached_property, partial
from itertools import groupby, takewhile
from typing import NamedTuple

import numpy as np
import pypdfium2
import pypdfium2.raw as pdfium

from tabdown.errors import ConversionError
from tabdown.model import Metadata, Patch
from tabdown.notices import Omission
from tabdown.options import Options, Progress
from tabdown.readers.pdf.extract.attachments import Attachment, read_attachments
from tabdown.readers.pdf.extract.catalogue import read_bookmarks, read_metadata, read_page_labels
from tabdown.readers.pdf.extract.inflation import check_streams
from tabdown.readers.pdf.extract.opening import damaged, open_pdf, unlocked
from tabdown.readers.pdf.extract.page_steps import File, read_page
from tabdown.readers.pdf.extract.pasted import find_pasted
from tabdown.readers.pdf.extract.xfa import read_xfa_values
from tabdown.readers.pdf.page import Bookmark, Box, Page
from tabdown.stock import Stock, Stretch, choice_of

# PDFium drops a font with the last open page that uses it, and parsing it again is slow.
_PAGES_KEPT_OPEN = 4
# What a page shows of a font helps with the next pages, but only within a stretch. Longer stretches
# would be shared out less evenly.
STRETCH_PAGES = 8


class Extraction(NamedTuple):
    pages: list[Page]
    metadata: Metadata
    repaired: bool = False
    attachments: Sequence[Attachment] = ()

    @property
    def is_portfolio(self) -> bool:
        return any(each.data is not None for each in self.attachments)


class Overview(NamedTuple):
    """All that extraction finds for one choice of pages, apart from the pages themselves."""

    rest: Extraction
    stretches: list[Stretch]
    pasted: dict[int, dict[Patch, Box]]  # by page


class OpenPdf:
    def __init__(self, data: bytes, options: Options) -> None:
        check_streams(data, options.limits)
        with ExitStack() as stack:
            document, repaired = stack.enter_context(open_pdf(data, options.password))
            if (plain := unlocked(document, data, repaired)) is not data:
                check_streams(data := plain, options.limits)
            _refuse_dynamic_form(document)
            attachments = read_attachments(document, data, options.limits)
            self.document = document
            self.rest = Extraction([], read_metadata(document), repaired, attachments)
            self._data, self._form = data, read_xfa_values(document, data, options.limits)
            self._open_pages: list[pypdfium2.PdfPage] = []
            self.close = stack.pop_all().close

    # These wait for the first page, so that other workers can start on theirs sooner.
    @cached_property
    def _file(self) -> File:
        return File.of(self.document, self._data)._replace(form=self._form)

    @cached_property
    def _bookmarks(self) -> dict[int, list[Bookmark]]:
        return read_bookmarks(self.document)

    def stretches(self, options: Options) -> list[Stretch]:
        """A portfolio's page range is for the files that it holds."""
        chosen = replace(options, pages=None) if self.rest.is_portfolio else options
        numbers = chosen.select_pages(len(self.document))
        return [tuple(own) for _, own in groupby(numbers, lambda n: (n - 1) // STRETCH_PAGES)]

    def read(self, stretch: Stretch) -> Iterator[Page]:
        file = self._file.afresh()
        for number, label in zip(stretch, read_page_labels(self.document, stretch), strict=True):
            try:
                self._open_pages.append(self.document[number - 1])
                with np.errstate(all="ignore"):
                    page = read_page(self._open_pages[-1], number, file)
            except pypdfium2.PdfiumError:
                page = Page(number, 0, 0, unreadable=True)
            if len(self._open_pages) > _PAGES_KEPT_OPEN:
                self._open_pages.pop(0).close()
            page.bookmarks, page.label = self._bookmarks.get(number, []), label
            yield page


def extract(data: bytes, options: Options, progress: Progress) -> Extraction:
    """It reads only what the stock lacks, and changes none of the stock's pages."""
    stock = options.stock or Stock()
    choice = choice_of(options)
    if not (overview := stock.overviews.get(choice)):
        with nullcontext(stock.file) if stock.file else closing(OpenPdf(data, options)) as file:
            overview = _read(file, data, stock, options, progress)
        if not overview.rest.is_portfolio:  # It would hold a copy of each file.
            stock.overviews[choice] = overview
    return overview.rest._replace(pages=_pages_of(overview, stock, options))


def first_pages(file: OpenPdf, stock: Stock, options: Options) -> list[Page]:
    """As `extract` is likely to give them, up to the first that the stock lacks."""
    return _pages_of(_overview(file, stock, options), stock, options)


def _read(
    file: OpenPdf, data: bytes, stock: Stock, options: Options, progress: Progress
) -> Overview:
    stretches = file.stretches(options)
    unread = [each for each in stretches if each not in stock.pages]
    total = sum(map(len, stretches))

    def read_here(own: list[Stretch]) -> None:
        """Others keep pace with the rest."""
        left, count = sum(map(len, unread)), sum(map(len, own))
        read_into(
            stock, file, own, options, lambda n: progress(total - left + n * left // count, total)
        )

    beat = partial(progress, total, total)
    for packed in stock.share(data, options, unread, read_here, beat) if stock.share else ():
        stock.take(packed)
    unread = [each for each in unread if each not in stock.pages]
    read_here(unread)
    pages = [page for stretch in stretches for page in stock.pages[stretch]]
    options.limits.check_characters(sum(len(page.raw_text) for page in pages))
    if all(page.unreadable for page in pages):
        raise damaged()
    return _overview(file, stock, options)


def _overview(file: OpenPdf, stock: Stock, options: Options) -> Overview:
    stretches = file.stretches(options)
    read = list(takewhile(lambda each: each in stock.pages, stretches))
    pages = [page for stretch in read for page in stock.pages[stretch]]
    total = sum(map(len, stretches))
    with np.errstate(all="ignore"):
        pasted = {} if options.ocr_all else find_pasted(file.document, pages, total, stock.memo)
    return Overview(file.rest, read, pasted)


def read_into(
    stock: Stock,
    file: OpenPdf,
    stretches: list[Stretch],
    options: Options,
    report: Callable[[int], None],
) -> None:
    """`report` is told the count of pages so far."""
    pages = read_each(stock, file, stretches, options)
    for done in range(sum(map(len, stretches))):
        report(done)
        next(pages)


def read_each(
    stock: Stock, file: OpenPdf, stretches: list[Stretch], options: Options
) -> Iterator[Page]:
    """A stretch is in the stock by the time that its last page is given."""
    characters = 0
    for stretch in stretches:
        pages = []
        for page in file.read(stretch):
            characters += len(page.raw_text)
            options.limits.check_characters(characters)
            pages.append(page)
            if len(pages) == len(stretch):
                stock.pages[stretch] = pages
            yield page


def _pages_of(overview: Overview, stock: Stock, options: Options) -> list[Page]:
    pasted = {number: tuple(own.items()) for number, own in overview.pasted.items()}
    return [
        stock.memo.recall(_as_asked, page, pasted.get(page.number, ()), options.comments)
        for stretch in overview.stretches
        for page in stock.pages[stretch]
    ]


def _as_asked(page: Page, pasted: tuple[tuple[Patch, Box], ...], with_comments: bool) -> Page:
    page = replace(page, pasted=dict(pasted))
    if page.comments and not with_comments:
        left_out = [Omission("comment", each.text, (page.number,)) for each in page.comments]
        page.omissions, page.comments = page.omissions + left_out, []
    return page


def _refuse_dynamic_form(document: pypdfium2.PdfDocument) -> None:
    """Its one page only asks the reader to wait. Some forms have real pages as well."""
    if document.get_formtype() == pdfium.FORMTYPE_XFA_FULL and len(document) == 1:
        page = pdfium.FPDF_LoadPage(document.raw, 0)
        has_fields = pdfium.FPDFPage_GetAnnotCount(page) > 0
        pdfium.FPDF_ClosePage(page)
        if not has_fields:
            raise ConversionError(
                "dynamic-form",
                "This is a dynamic XFA form, which has no pages until Adobe Reader draws them; "
                "print it to a new PDF there and convert that.",
            )
