"""The worker's entry point: connects the page's messages to tabdown."""

import sys
from pathlib import Path

from polyscript import js_modules, xworker
from pyodide.ffi import create_proxy

sys.path.append("/downloads/tabdown.zip")
sys.modules["pdfium_bulk"] = js_modules.pdfium_bulk
sys.modules["ocr_bridge"] = js_modules.ocr_bridge

from tabdown.tab.libraries import LibraryFinder  # noqa: E402
from tabdown.tab.requests import Session  # noqa: E402

LibraryFinder(Path("/downloads/libraries.bin"), Path("/libraries")).install()
session = Session(js_modules.token_counter.loadCounter)
xworker.onmessage = js_modules.bridge.connect(create_proxy(session.answer))
