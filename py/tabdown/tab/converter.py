"""Answers the requests that convert a file, whether one worker reads it or several do.

Their bytes are the packed stocks whose sizes the request lists, and then the file, if any.
"""

from dataclasses import asdict
from functools import partial
from typing import TYPE_CHECKING, Any

from tabdown.conversion import Result, convert
from tabdown.errors import ConversionError
from tabdown.formats import PDF
from tabdown.intake.sniff import identify
from tabdown.model import Patch, Subject
from tabdown.naming import output_names
from tabdown.ocr.reading import Reading
from tabdown.options import Keywords, Options
from tabdown.report import Report, describe
from tabdown.stock import Stock, choice_of
from tabdown.tab.exchange import Exchange
from tabdown.tab.tables import list_tables, tables_of

if TYPE_CHECKING:
    from tabdown.tab.long_pdfs import HeldPdf

# Fewer are read before another worker has opened the file, or a preview has been drawn.
MIN_SHARED_PAGES = 14
LOST = ConversionError("lost", "The converter was restarted; try again.")


class Converter:
    def __init__(self) -> None:
        self._held: HeldPdf | None = None
        self._sent = Stock()  # the part of its stock that the page has too

    def convert(self, exchange: Exchange) -> Report:
        """Of a long PDF, it reads the first stretch and sends a plan. `finish` then converts it."""
        stock = self._start()
        data = self._take_stocks(exchange, stock)
        keywords = _keywords(exchange)
        is_pdf = identify(data, exchange.request["name"], exchange.limits) == PDF
        if is_pdf and choice_of(Options(**keywords)) not in stock.overviews:
            held = self._hold(data, stock, keywords)
            unread = held.unread()
            if sum(map(len, unread)) >= MIN_SHARED_PAGES:
                exchange.send("plan", {"stretches": unread})
                beat = partial(exchange.progress, 0, 1)
                if exchange.request["previews"]:
                    held.read_with_preview(
                        unread[0], beat, lambda text: exchange.send("preview", {"markdown": text})
                    )
                else:
                    held.read(unread[0], lambda _: beat())
                return {}
        return self._deliver(exchange, data, stock, keywords)

    def read(self, exchange: Exchange) -> Report:
        """One stretch. A helper gets the file with its first, and hands each one back."""
        request = exchange.request
        if request.get("opens"):
            self._hold(exchange.data, self._start(), _keywords(exchange))
        held = self._resume(exchange)
        stretch = tuple(request["stretch"])
        held.read(stretch, lambda done: exchange.progress(done, len(stretch)))
        if request["helps"]:
            exchange.attachment = held.stock.pack()
            held.stock.pages.clear()
        return {}

    def lay_out(self, exchange: Exchange) -> Report:
        """The pages so far, which leaves less for `finish` to do."""
        self._resume(exchange).lay_out(partial(exchange.progress, 0, 1))
        return {}

    def finish(self, exchange: Exchange) -> Report:
        held = self._resume(exchange)
        return self._deliver(exchange, held.data, held.stock, held.keywords)

    def close(self, exchange: Exchange) -> Report:
        self._start()
        return {}

    def tables(self, exchange: Exchange) -> Report:
        """Few ask for these, so the file is converted again, and no conversion pays for them."""
        from tabdown.writer.csv_tables import write_csv

        stock = Stock()
        data = _split(exchange, stock)
        tables = tables_of(_converted(exchange, data, stock, _keywords(exchange)))
        return {"tables": [write_csv(table, exchange.limits) for table, _, _ in tables]}

    def _start(self) -> Stock:
        if self._held:
            self._held.close()
        self._held, self._sent = None, Stock()
        return Stock()

    def _hold(self, data: bytes, stock: Stock, keywords: Keywords) -> "HeldPdf":
        from tabdown.tab.long_pdfs import HeldPdf

        self._held = HeldPdf(data, stock, keywords)
        return self._held

    def _resume(self, exchange: Exchange) -> "HeldPdf":
        if not self._held:
            raise LOST
        self._take_stocks(exchange, self._held.stock)
        return self._held

    def _take_stocks(self, exchange: Exchange, stock: Stock) -> bytes:
        given = Stock()
        data = _split(exchange, given)
        stock.add(given)
        self._sent.add(given)
        return data

    def _deliver(self, exchange: Exchange, data: bytes, stock: Stock, keywords: Keywords) -> Report:
        """The Markdown goes first. What counting and later conversions need does not delay it."""
        result = _converted(exchange, data, stock, keywords)
        exchange.send("partial", _for_the_page(result), b"".join(result.pictures.values()))
        exchange.attachment = stock.pack(without=self._sent)
        self._start()
        return {"baseline": result.baseline()}


def subject_of(sent: int | list[Any]) -> Subject:
    """As it comes back from the page, where JSON has made lists of its tuples."""
    if isinstance(sent, int):
        return sent
    page, kind, box, part, crop = sent
    return Patch(page, kind, tuple(box), part, tuple(crop))


def _split(exchange: Exchange, stock: Stock) -> bytes:
    """Puts the packed stocks into `stock`, and gives the bytes after them."""
    start = 0
    for size in exchange.request.get("stocks", ()):
        stock.take(memoryview(exchange.data)[start : start + size])
        start += size
    return exchange.data[start:]


def _keywords(exchange: Exchange) -> Keywords:
    options = exchange.request["options"]
    readings = {
        subject_of(key): Reading.from_json(each) for key, each in options.get("readings", ())
    }
    keywords: Keywords = options | {"readings": readings}
    return keywords | {"limits": exchange.limits, "reads_ahead": True}


def _converted(exchange: Exchange, data: bytes, stock: Stock, keywords: Keywords) -> Result:
    keywords = keywords | Keywords(stock=stock)
    return convert(data, name=exchange.request["name"], progress=exchange.progress, **keywords)


def _for_the_page(result: Result) -> Report:
    document = result.document
    return describe(result) | {
        "downloadName": output_names([result.file])[0],
        "spans": result.spans,
        "wholes": result.wholes,
        "paging": document.paging and asdict(document.paging),
        "doubts": document.doubts,
        "unread": document.unread,
        "tables": list_tables(result),
        "pictures": [(name, len(data)) for name, data in result.pictures.items()],
    }
