"""Reads the words that a stamp or a signature shows.

PDFium finds text only in a page, so a copy of the page has these annotations merged into it.
"""

from contextlib import closing

import pypdfium2
import pypdfium2.raw as pdfium

from tabdown.readers.pdf.extract.characters import UNMAPPED_CHARACTER
from tabdown.readers.pdf.extract.objects import list_objects
from tabdown.readers.pdf.extract.probes import switched_off


def read_appearances(document: pypdfium2.PdfDocument, number: int, wanted: list[int]) -> list[str]:
    """The text of the annotations at these indices of a page."""
    with closing(pypdfium2.PdfDocument.new()) as copy:
        copy.import_pages(document, [number - 1])
        with closing(copy[0]) as page:
            own = pdfium.FPDFPage_CountObjects(page.raw)
            areas = _show_only(page, wanted)
            if (
                pdfium.FPDFPage_Flatten(page.raw, pdfium.FLAT_NORMALDISPLAY)
                != pdfium.FLATTEN_SUCCESS
            ):
                return [""] * len(wanted)
        page = copy[0]
        texts = list_objects(page).texts
        with switched_off(texts.handles[texts.ranks < own]):
            text_page = page.get_textpage()
        found = (" ".join(text_page.get_text_bounded(*area).split()) for area in areas)
        return [UNMAPPED_CHARACTER.sub("\ufffd", text) for text in found]


def _show_only(page: pypdfium2.PdfPage, wanted: list[int]) -> list[tuple[float, ...]]:
    """Gives the left, bottom, right and top of each that is wanted."""
    areas: dict[int, tuple[float, ...]] = dict.fromkeys(wanted, (0, 0, 0, 0))
    for index in range(pdfium.FPDFPage_GetAnnotCount(page.raw)):
        annotation, box = pdfium.FPDFPage_GetAnnot(page.raw, index), pdfium.FS_RECTF()
        if index in areas:
            pdfium.FPDFAnnot_GetRect(annotation, box)
            areas[index] = (box.left, box.bottom, box.right, box.top)
        else:
            pdfium.FPDFAnnot_SetFlags(annotation, pdfium.FPDF_ANNOT_FLAG_HIDDEN)
        pdfium.FPDFPage_CloseAnnot(annotation)
    return list(areas.values())
