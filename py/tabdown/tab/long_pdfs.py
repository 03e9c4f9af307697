"""A PDF that this worker holds open, while the page has several workers read a stretch each."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from tabdown.conversion import convert, rare_collections
from tabdown.errors import ConversionError
from tabdown.options import Keywords, Options
from tabdown.readers.pdf import lay_out_ahead
from tabdown.readers.pdf.extract.pages import OpenPdf, read_into
from tabdown.stock import Stock, Stretch

PREVIEW_PAGES = 2  # the first is often only a title


class HeldPdf:
    def __init__(self, data: bytes, stock: Stock, keywords: Keywords) -> None:
        self.data, self.stock = data, stock
        self._options = Options(**keywords)
        self._keywords = keywords
        self._file = stock.file = OpenPdf(data, self._options)

    def unread(self) -> list[Stretch]:
        return [
            each for each in self._file.stretches(self._options) if each not in self.stock.pages
        ]

    def read(self, stretch: Stretch, report: Callable[[int], None]) -> None:
        with rare_collections():
            read_into(self.stock, self._file, [stretch], self._options, report)

    def lay_out(self, beat: Callable[[], None]) -> None:
        with rare_collections():
            lay_out_ahead(self._file, self.stock, self._options, beat)

    def read_with_preview(
        self, stretch: Stretch, beat: Callable[[], None], show: Callable[[str], None]
    ) -> None:
        pages = []
        for page in self._file.read(stretch):
            beat()
            pages.append(page)
            if len(pages) == min(PREVIEW_PAGES, len(stretch)) and not self._file.rest.is_portfolio:
                first = stretch[: len(pages)]
                stock = replace(self.stock, pages={first: [*pages]}, overviews={})
                # Pictures are not drawn for it, and scans wait for the whole file's message.
                alone: Keywords = {
                    "pages": ",".join(map(str, first)),
                    "images": None,
                    "stock": stock,
                }
                keywords: Keywords = self._keywords | alone
                with suppress(ConversionError):
                    show(convert(self.data, **keywords).markdown)
        self.stock.pages[stretch] = pages

    def close(self) -> None:
        self._file.close()
        self.stock.file = None
