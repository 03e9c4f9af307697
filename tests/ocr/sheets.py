"""Small pages of known text, as pictures and as scanned PDFs."""

import io

import pypdfium2
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

SIZE = (300, 220)
SCALE = 200 / 72
NOTE_LINES = [
    "The ferry leaves the north pier at seven, and",
    "returns before dusk unless fog has settled on",
    "the estuary.",
]
NOTE = f"# Ferry Times\n\n{' '.join(NOTE_LINES)}\n"


def draw_note(canvas):
    canvas.setFont("Helvetica-Bold", 18)
    canvas.drawString(30, 180, "Ferry Times")
    write(canvas, NOTE_LINES, top=152)


def write(canvas, lines, left=30, top=180, font="Helvetica", size=11):
    canvas.setFont(font, size)
    for row, line in enumerate(lines):
        canvas.drawString(left, top - row * 1.3 * size, line)


def saying(*lines):
    return lambda canvas: write(canvas, lines)


def pdf(*pages, size=SIZE, **settings):
    """Each page is a function that draws it, or a picture that fills it."""
    output = io.BytesIO()
    canvas = Canvas(output, size, **settings)
    for page in pages:
        if callable(page):
            page(canvas)
        else:
            width, height = (side / SCALE for side in page.size)
            canvas.setPageSize((width, height))
            canvas.drawImage(ImageReader(page), 0, 0, width, height)
        canvas.showPage()
    canvas.save()
    return output.getvalue()


def picture(draw=draw_note, size=SIZE):
    with pypdfium2.PdfDocument(pdf(draw, size=size)) as document:
        return document[0].render(SCALE).to_pil().convert("L")


def saved(image, kind="PNG", **settings):
    output = io.BytesIO()
    image.save(output, kind, **settings)
    return output.getvalue()


def notices(result):
    return {notice.code: notice.pages for notice in result.notices}
