"""Converts PDFs with the library named first, and writes each file's time or failure as JSON.

Usage: python timed_batch.py tabdown|pymupdf4llm REPORT FILE...
"""

import json
import sys
import time
from importlib import import_module
from pathlib import Path


def main(name: str, report: str, *paths: str) -> None:
    library = import_module(name)
    outcomes: dict[str, float | str] = {}
    for path in paths:
        start = time.perf_counter()
        try:
            if name == "tabdown":
                library.convert(path)
            else:
                library.to_markdown(path, use_ocr=False)
            outcomes[path] = 1000 * (time.perf_counter() - start)
        except Exception as error:
            outcomes[path] = str(error) or type(error).__name__
    Path(report).write_text(json.dumps(outcomes))


if __name__ == "__main__":
    main(*sys.argv[1:])
