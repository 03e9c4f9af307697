"""Puts recognised pages among the others, and lays them all out as one document."""

from collections.abc import Callable
from functools import partial

from tabdown.model import Document
from tabdown.ocr.doubts import doubt_notices, sort_out
from tabdown.ocr.native import load_runtime
from tabdown.ocr.page import read_scan
from tabdown.ocr.reading import Reading
from tabdown.ocr.scans import Scan, scan_pdf_page
from tabdown.ocr.typeset import typeset
from tabdown.options import Options, Progress
from tabdown.readers.pdf import lay_out
from tabdown.readers.pdf.extract.pages import Extraction, extract


def read(data: bytes, options: Options, progress: Progress) -> Document:
    """The reader of a PDF when there is OCR."""
    scan = partial(scan_pdf_page, data, options.password)
    return lay_out_with_ocr(extract(data, options, progress), scan, options, progress)


def lay_out_with_ocr(
    extraction: Extraction, scan: Callable[[int], Scan], options: Options, progress: Progress
) -> Document:
    """Pages that have no reading, as after Cancel, keep their notice that they need OCR."""
    wanted = [page.number for page in extraction.pages if page.scanned or page.garbled]
    readings = [options.readings[number] for number in wanted if number in options.readings]
    if options.ocr:
        missing = [number for number in wanted if number not in options.readings]
        readings += _recognise(missing, scan, options, progress)
    verdicts = [sort_out(reading) for reading in readings]
    digital = [page for page in extraction.pages if not (page.scanned or page.garbled)]
    recognised = {page.number: page for page in typeset(verdicts, digital)}
    for index, page in enumerate(extraction.pages):
        if page.number in recognised:
            extraction.pages[index] = recognised[page.number]
            extraction.pages[index].bookmarks = page.bookmarks
    document = lay_out(extraction, options, progress)
    document.notices += doubt_notices(verdicts)
    document.omissions += [omission for verdict in verdicts for omission in verdict.omissions]
    return document


def _recognise(
    numbers: list[int], scan: Callable[[int], Scan], options: Options, progress: Progress
) -> list[Reading]:
    readings: list[Reading] = []
    characters = 0
    for number in numbers:
        runtime = load_runtime()
        still_working = partial(progress, len(readings), len(numbers))
        still_working()
        readings.append(runtime.run(read_scan(scan(number), runtime.alphabet), still_working))
        characters += sum(len(line.text) for line in readings[-1].lines)
        options.limits.check_characters(characters)
    return readings
