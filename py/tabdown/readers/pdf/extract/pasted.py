"""Finds the pictures on pages of text that may hold text themselves."""

from collections import Counter
from contextlib import closing

import numpy as np
import pypdfium2
import pypdfium2.raw as pdfium

from tabdown.memo import Memo
from tabdown.model import Patch
from tabdown.readers.common.picture_text import is_large_enough, is_ornament
from tabdown.readers.pdf.extract.bulk import Array, read_values
from tabdown.readers.pdf.extract.drawing import draw
from tabdown.readers.pdf.extract.frame import read_frame
from tabdown.readers.pdf.extract.objects import list_objects, read_bounds
from tabdown.readers.pdf.extract.probes import switched_off
from tabdown.readers.pdf.extract.scans import MAX_TEXT, shows_writing
from tabdown.readers.pdf.page import Box, Page, area, enclose

# A picture that takes this share of its page is a scan or a backdrop, and was judged as that.
_WHOLE_PAGE = 0.85
_SEAM = 1  # in points: between the strips or tiles that a picture was cut into
_MAX_PICTURES = 40  # on one page: more are a gallery or a map
# In pixels to decode, which take about 10 ms a million. A page of text takes as long as that.
_LOOK_PER_FILE, _LOOK_PER_PAGE = 2_500_000, 80_000
_OPENING_COST = 200_000  # of a page


def find_pasted(
    document: pypdfium2.PdfDocument, pages: list[Page], total: int, memo: Memo
) -> dict[int, dict[Patch, Box]]:
    """A look at a picture rules out photographs and logos. Those that there is no time to
    look at stay suspects, and OCR looks at them first. `total` pages are being read."""
    pictured = [page for page in pages if page.graphics.images]
    found = [(page, box) for page in pictured for box in memo.recall(_suspects, page)]
    showings = Counter(box for _, box in found)
    allowance: float = _LOOK_PER_FILE + _LOOK_PER_PAGE * total
    pasted: dict[int, dict[Patch, Box]] = {}
    for page, box in found:
        if is_ornament(showings[box], box.bottom - box.top):
            continue
        patch = Patch(page.number, "picture", tuple(map(round, page.region(box)[1:])))
        is_suspect, allowance = memo.recall(_look, document, patch, allowance)
        if is_suspect:
            pasted.setdefault(page.number, {})[patch] = box
    return pasted


def _look(document: pypdfium2.PdfDocument, patch: Patch, allowance: float) -> tuple[bool, float]:
    """Whether it stays a suspect, and what is left of the allowance."""
    if allowance <= _OPENING_COST:
        return True, allowance
    with closing(document[patch.page - 1]) as source:
        picture, allowance = PastedPicture(source, patch), allowance - _OPENING_COST
        if (cost := max(picture.pixel_count, picture.area)) > allowance:
            return True, allowance
        return shows_writing(picture.draw(1)[..., 1]), allowance - cost


def _suspects(page: Page) -> list[Box]:
    if page.needs_reading or page.crowded:
        return []
    boxes = [
        Box(max(left, 0), max(top, 0), min(right, page.width), min(bottom, page.height))
        for left, top, right, bottom in _join_tiles(page.graphics.images)
    ]
    large = [box for box in boxes if is_large_enough(box.right - box.left, box.bottom - box.top)]
    return [
        box
        for box in dict.fromkeys(large[:_MAX_PICTURES])
        if area(box) < _WHOLE_PAGE * page.width * page.height
        and sum(area(span) for span in page.spans if box.holds(span)) <= MAX_TEXT * area(box)
        and not any(other != box and enclose((other, box)) == other for other in large)
    ]


def _join_tiles(pictures: list[Box]) -> list[Box]:
    """Printer drivers cut a picture into pieces, which they draw one after the other."""
    joined: list[Box] = []
    for box in pictures:
        while joined and _share_a_side(joined[-1], box):
            box = enclose((joined.pop(), box))
        joined.append(box)
    return joined


def _share_a_side(one: Box, other: Box) -> bool:
    def same(*pairs: tuple[float, float]) -> bool:
        return all(abs(first - second) < _SEAM for first, second in pairs)

    stacked = same((one.bottom, other.top)) or same((one.top, other.bottom))
    abreast = same((one.right, other.left)) or same((one.left, other.right))
    return (stacked and same((one.left, other.left), (one.right, other.right))) or (
        abreast and same((one.top, other.top), (one.bottom, other.bottom))
    )


class PastedPicture:
    """A picture as its page shows it: cropped and covered, but without the text typed on it."""

    def __init__(self, page: pypdfium2.PdfPage, patch: Patch) -> None:
        self._page, self._box = page, Box(*patch.box)
        self._contents = list_objects(page)
        self.area = area(self._box)  # in square points
        shapes = self._contents.shapes
        images = shapes.select((shapes.kinds == pdfium.FPDF_PAGEOBJ_IMAGE).nonzero()[0])
        left, top, right, bottom = read_frame(page).place(*read_bounds(images))
        box = self._box
        own = (left < box.right) & (right > box.left) & (top < box.bottom) & (bottom > box.top)
        handles = images.handles[own]
        sizes = read_values(
            "FPDFImageObj_GetImagePixelSize", len(handles), handles, kind=np.int32, values=2
        )
        self.pixel_count = sum(columns * rows for columns, rows in sizes.T.tolist())

    def draw(self, scale: float) -> Array:
        (width, height), box = self._page.get_size(), self._box
        cuts = (box.left, height - box.bottom, width - box.right, box.top)
        with switched_off(self._contents.texts.handles):
            return draw(self._page, scale, crop=tuple(max(cut, 0) for cut in cuts)).pixels
