"""A PDF that this worker holds open, while the page has several workers read a stretch each."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from tabdown.conversion import convert
from tabdown.errors import ConversionError
from tabdown.options import Keywords, Options
from tabdown.readers.pdf import lay_out_ahead
from tabdown.readers.pdf.extract.pages import OpenPdf, read_each, read_into
from tabdown.readers.pdf.page import Page
from tabdown.stock import Stock, Stretch

PREVIEW_PAGES = 2  # the first is often only a title


class HeldPdf:
    def __init__(self, data: bytes, stock: Stock, keywords: Keywords) -> None:
        self.data, self.stock = data, stock
        self._options = Options(**keywords)
        self.keywords = keywords
        self._file = stock.file = OpenPdf(data, self._options)

    def unread(self) -> list[Stretch]:
        return [
            each for each in self._file.stretches(self._options) if each not in self.stock.pages
        ]

    def read(self, stretch: Stretch, report: Callable[[int], None]) -> None:
        read_into(self.stock, self._file, [stretch], self._options, report)

    def lay_out(self, beat: Callable[[], None]) -> None:
        lay_out_ahead(self._file, self.stock, self._options, beat)

    def read_with_preview(
        self, stretch: Stretch, beat: Callable[[], None], show: Callable[[str], None]
    ) -> None:
        pages = []
        for page in read_each(self.stock, self._file, [stretch], self._options):
            beat()
            pages.append(page)
            if len(pages) == min(PREVIEW_PAGES, len(stretch)) and not self._file.rest.is_portfolio:
                with suppress(ConversionError):  # Scans wait for the whole file's message.
                    show(self._preview(pages.copy()))

    def _preview(self, pages: list[Page]) -> str:
        first = tuple(page.number for page in pages)
        stock = replace(self.stock, pages={first: pages}, overviews={})
        alone: Keywords = {"pages": ",".join(map(str, first)), "images": None, "stock": stock}
        keywords: Keywords = self.keywords | alone
        return convert(self.data, **keywords).markdown

    def close(self) -> None:
        self._file.close()
        self.stock.file = None
