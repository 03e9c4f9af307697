"""The worker's entry point: connects the page's messages to tabdown."""

import sys
from importlib import import_module
from pathlib import Path

from polyscript import js_modules, xworker
from pyodide.ffi import create_proxy

from unpacker import Unpacker

Unpacker(Path("/downloads"), Path("/packages")).install()
sys.modules["pdfium_bulk"] = js_modules.pdfium_bulk
sys.modules["ocr_bridge"] = js_modules.ocr_bridge

session = import_module("tabdown.tab.requests").Session(js_modules.token_counter.loadCounter)
xworker.onmessage = js_modules.bridge.connect(create_proxy(session.answer))
