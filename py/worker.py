"""The worker's entry point: connects the page's messages to tabdown."""

import sys

from polyscript import js_modules, xworker
from pyodide.ffi import create_proxy

sys.path += ["/packages/tabdown.zip", "/packages/pure.zip", "/packages/native"]
sys.modules["pdfium_bulk"] = js_modules.pdfium_bulk

from tabdown.tab.requests import Session  # noqa: E402

session = Session(js_modules.token_counter.loadCounter)
xworker.onmessage = js_modules.bridge.connect(create_proxy(session.answer))
