"""Answers the page's requests, one at a time.

A request is JSON with a `kind`, and may bring bytes. Each message back is JSON with a `type`, and
may bring bytes too: any number of "progress", "plan", "preview" and "partial" messages,
then one "reply".
"""

import gc
import io
import json
import sys
from collections.abc import Awaitable, Callable
from functools import partial
from importlib import import_module
from typing import Any

from tabdown.conversion import rare_collections
from tabdown.errors import ConversionError
from tabdown.formats import PDF
from tabdown.intake.sniff import identify
from tabdown.options import Options
from tabdown.report import Report, describe_failure
from tabdown.tab.converter import Converter, subject_of
from tabdown.tab.exchange import Exchange, Send


class Session:
    def __init__(self, load_counter: Callable[[str], Awaitable[Callable[[str], int]]]) -> None:
        self._load_counter = load_counter
        converter = Converter()
        self._of_converter = {
            "convert": converter.convert,
            "read": converter.read,
            "lay_out": converter.lay_out,
            "finish": converter.finish,
            "close": converter.close,
            "tables": converter.tables,
        }

    async def answer(self, request: str, data: Any, send: Send) -> None:
        """`data` is a JavaScript array of bytes, or None."""
        exchange = Exchange(json.loads(request), b"", send)
        try:
            exchange.data = data.to_bytes() if data else b""
            kind = exchange.request["kind"]
            if step := self._of_converter.get(kind):
                with rare_collections():  # The collection that is due waits until after the reply.
                    exchange.reply(step(exchange))
            else:
                exchange.reply(await getattr(self, f"_{kind}")(exchange))
        except Exception as error:
            if not isinstance(error, ConversionError):
                sys.excepthook(type(error), error, error.__traceback__)  # to the tab's console
            exchange.send("reply", describe_failure(error))

    async def _preload(self, exchange: Exchange) -> Report:
        import_module(f"tabdown.readers.{exchange.request['format']}")
        gc.freeze()  # Modules live for ever, so later collections need not walk them.
        return {}

    async def _preload_glyphs(self, exchange: Exchange) -> Report:
        """What the first PDF with a doubtful font would wait half a second for."""
        from tabdown.readers.pdf.extract.likeness import LIGATURES, draw_models

        import_module("pypdf")
        for only in ((), LIGATURES):
            draw_models(only)
        gc.freeze()
        return {}

    async def _preload_tokenizer(self, exchange: Exchange) -> Report:
        await self._load_counter(exchange.request["encoding"])
        return {}

    async def _recognise(self, exchange: Exchange) -> Report:
        from tabdown.tab.ocr import recognise

        request, data = exchange.request, exchange.data
        options = Options(password=request["password"], limits=exchange.limits)
        is_pdf = identify(data, request["name"], options.limits) == PDF
        pulse = partial(exchange.progress, 0, 1)
        reading = await recognise(data, is_pdf, subject_of(request["subject"]), options, pulse)
        return {"reading": reading.to_json()}

    async def _render(self, exchange: Exchange) -> Report:
        from tabdown.readers.pdf.render import render_page

        request = exchange.request
        image = render_page(exchange.data, request["password"], request["page"], request["scale"])
        exchange.attachment = image.pixels.reshape(-1).data
        return {"columns": image.pixels.shape[1], "width": image.width, "height": image.height}

    async def _chunk(self, exchange: Exchange) -> Report:
        from tabdown.tab.chunks import chunk_texts

        count = await self._load_counter(exchange.request["settings"]["encoding"])
        for lines in chunk_texts(exchange.request, count, exchange.progress):
            exchange.send("partial", {}, lines)
        return {}

    async def _bundle(self, exchange: Exchange) -> Report:
        from tabdown.tab.bundles import bundle

        request = exchange.request
        stream = io.BytesIO(exchange.data)
        pictures = {path: stream.read(size) for path, size in request["pictures"]}
        exchange.attachment = bundle(request["documents"], pictures, request["joined"])
        return {}
