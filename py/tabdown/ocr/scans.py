"""A page as the picture that recognition starts from."""

import math
from typing import NamedTuple

from tabdown.ocr.pixels import resize, to_grey
from tabdown.ocr.steps import Grey
from tabdown.readers.pdf.extract.drawing import draw
from tabdown.readers.pdf.extract.opening import open_pdf

_PIXELS_PER_POINT = 200 / 72
# In pixels. Scanning apps give their pages any size in points, and a phone has pixels to spare.
_MIN_AREA, _MAX_AREA = 3_000_000, 8_000_000
_MAX_GROWTH = 4  # which brings a screenshot to about the resolution of a scan
_A4_AREA = 595 * 842  # in points


class Scan(NamedTuple):
    number: int
    pixels: Grey
    points: float  # the size of a pixel


def scan_pdf_page(data: bytes, password: str | None, number: int) -> Scan:
    with open_pdf(data, password) as (document, _):
        document.init_forms()
        page = document[number - 1]
        area = math.prod(page.get_size())
        wanted = min(max(area * _PIXELS_PER_POINT**2, _MIN_AREA), _MAX_AREA)
        image = draw(page, math.sqrt(wanted / area))
    return Scan(number, to_grey(image.pixels), image.width / image.pixels.shape[1])


def fit_scan(number: int, pixels: Grey) -> Scan:
    """A picture's own resolution is seldom true, so it is taken to show a sheet of paper."""
    wanted = min(max(pixels.size, min(_MIN_AREA, _MAX_GROWTH * pixels.size)), _MAX_AREA)
    if wanted != pixels.size:
        scale = math.sqrt(wanted / pixels.size)
        pixels = resize(pixels, *(math.ceil(side * scale) for side in pixels.shape))
    return Scan(number, pixels, math.sqrt(_A4_AREA / pixels.size))
