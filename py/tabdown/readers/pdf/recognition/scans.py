"""Draws a page of a PDF for recognition."""

import math

import numpy as np

from tabdown.ocr.pixels import to_grey
from tabdown.ocr.scans import MAX_AREA, MIN_AREA, Scan
from tabdown.readers.pdf.extract.drawing import draw
from tabdown.readers.pdf.extract.objects import list_objects
from tabdown.readers.pdf.extract.opening import open_pdf, unlocked
from tabdown.readers.pdf.extract.page_steps import File, read_page
from tabdown.readers.pdf.extract.probes import switched_off

_PIXELS_PER_POINT = 200 / 72


def scan_pdf_page(data: bytes, password: str | None, number: int) -> Scan:
    """What was typed over a scan is known exactly, so it is left off the picture."""
    with open_pdf(data, password) as (document, repaired), np.errstate(all="ignore"):
        file = File.of(document, unlocked(document, data, repaired))
        page = document[number - 1]
        typed_over = read_page(page, number, file).typed_over
        area = math.prod(page.get_size())
        wanted = min(max(area * _PIXELS_PER_POINT**2, MIN_AREA), MAX_AREA)
        texts = list_objects(page).texts.handles
        with switched_off(texts if typed_over else texts[:0]):
            image = draw(page, math.sqrt(wanted / area), bare=typed_over)
    return Scan(number, to_grey(image.pixels), image.width / image.pixels.shape[1])
