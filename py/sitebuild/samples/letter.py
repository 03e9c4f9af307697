# mypy: disable-error-code="import-untyped"
"""A letter as a scanner leaves it: one picture, a little askew, with no text layer."""

import io
import random

from PIL import Image, ImageDraw, ImageFont
from reportlab.lib.pagesizes import A4
from reportlab.lib.utils import ImageReader
from reportlab.pdfbase.ttfonts import TTFOpenFile
from reportlab.pdfgen.canvas import Canvas

A4_AT_150_DPI = (1240, 1754)
MARGIN, PAPER, INK, SKEW_DEGREES = 150, 246, 35, 0.9
BODY = """\
Dear plot holder,

The water supply to the east field will be turned off from 9 to 13 March,
while the old iron pipe is replaced. The tanks by the main gate will be
filled each morning, and you are welcome to use them.

The trench will follow the centre path. Please move any pots, canes and
cold frames that stand within one metre of it before the work begins.

The new pipe costs 4,800 pounds. A grant covers three quarters of that
and our reserves cover the rest, so the yearly rent stays at 42 pounds.

The spring seed swap is on Saturday 21 March, from ten until noon, in
the long shed. Bring what you have saved, and a mug.

Yours faithfully,

The Committee"""
# Top edge, font, size and text. reportlab ships these fonts, so every machine draws the same.
PARTS = (
    (150, "VeraBd.ttf", 44, "Fennick Lane Allotment Society"),
    (215, "Vera.ttf", 23, "The Long Shed, Fennick Lane, Saltmere"),
    (330, "Vera.ttf", 25, "16 February 2026"),
    (420, "VeraBd.ttf", 30, "Work on the water supply"),
    (500, "Vera.ttf", 25, BODY),
)


def scanned_letter() -> bytes:
    picture, output = io.BytesIO(), io.BytesIO()
    _scan().save(picture, "JPEG", quality=40, optimize=True)
    canvas = Canvas(output, pagesize=A4, invariant=True)
    canvas.setTitle("")
    canvas.setAuthor("")
    canvas.drawImage(ImageReader(picture), 0, 0, *A4)
    canvas.save()
    return output.getvalue()


def _scan() -> Image.Image:
    width, height = A4_AT_150_DPI
    page = Image.new("L", (width, height), PAPER)
    draw = ImageDraw.Draw(page)
    for top, font_name, size, text in PARTS:
        with TTFOpenFile(font_name)[1] as file:
            font = ImageFont.truetype(file, size, layout_engine=ImageFont.Layout.BASIC)
        draw.multiline_text((MARGIN, top), text, INK, font, spacing=16)
    draw.line((MARGIN, 270, width - MARGIN, 270), INK, 3)
    dust = random.Random(1)
    for _ in range(120):
        draw.circle((dust.randrange(width), dust.randrange(height)), 1, dust.randrange(150, 220))
    return page.rotate(SKEW_DEGREES, Image.Resampling.BICUBIC, fillcolor=PAPER - 25)
