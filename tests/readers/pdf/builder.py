"""Builds small PDFs: pages by position with ReportLab, and odd files object by object."""

import io
import random
import zlib

from reportlab.lib.utils import simpleSplit
from reportlab.pdfbase.pdfmetrics import stringWidth
from reportlab.pdfgen.canvas import Canvas

import tabdown

WIDTH, HEIGHT = 600, 800
BOLD, ITALIC, FIXED = "Helvetica-Bold", "Helvetica-Oblique", "Courier"
PROSE = [
    "The ferry leaves the north quay at seven and crosses the sound in under an hour when the "
    "tide is slack and the wind stays in the west.",
    "Tickets are sold on board by the mate, who takes coins and notes but has no way to read a "
    "card, so travellers should come prepared.",
    "Bicycles go free on the open deck, where they are lashed to the rail and covered with a "
    "sheet against the spray from the bow.",
    "During the winter months the last crossing of the day is dropped, and the boat is hauled out "
    "for a week to have her hull scraped.",
]


class Sheet:
    """Places things from the top left. Each call is one step, so that steps can be shuffled."""

    def __init__(self):
        self.pages = [[]]

    def draw(self, step):
        self.pages[-1].append(step)
        return self

    def new_page(self):
        self.pages.append([])
        return self

    def text(self, x, y, text, font="Helvetica", size=10, grey=0, mode=0):
        """Returns where the text ends."""

        def step(canvas):
            canvas.setFillGray(grey)
            canvas.setFont(font, size)
            canvas.drawString(x, HEIGHT - y, text, mode=mode)

        self.draw(step)
        return x + stringWidth(text, font, size)

    def paragraph(self, x, y, text, width=300, **look):
        """Returns the baseline for what follows."""
        for line in simpleSplit(text, look.get("font", "Helvetica"), look.get("size", 10), width):
            self.text(x, y, line, **look)
            y += 12
        return y + 10

    def prose(self, y=100, paragraphs=PROSE[:2]):
        for text in paragraphs:
            y = self.paragraph(60, y, text)
        return y

    def rule(self, left, top, right, bottom):
        return self.draw(lambda canvas: canvas.line(left, HEIGHT - top, right, HEIGHT - bottom))

    def shade(self, left, top, right, bottom, grey=0.9):
        def step(canvas):
            canvas.setFillGray(grey)
            canvas.rect(left, HEIGHT - bottom, right - left, bottom - top, stroke=0, fill=1)

        return self.draw(step)

    def rows(self, y, rows, xs=(60, 180, 300), pitch=18, head=BOLD):
        for number, row in enumerate(rows):
            for x, cell in zip(xs, row, strict=False):
                for wrapped, line in enumerate(cell.split("\n") if cell else ()):
                    self.text(x, y + 11 * wrapped, line, "Helvetica" if number else head)
            y += pitch + 11 * max(cell.count("\n") for cell in row)
        return y

    def pdf(self, seed=None, **settings):
        output = io.BytesIO()
        canvas = Canvas(output, (WIDTH, HEIGHT), invariant=True, **settings)
        for steps in self.pages:
            for step in steps if seed is None else random.Random(seed).sample(steps, len(steps)):
                canvas.saveState()
                step(canvas)
                canvas.restoreState()
            canvas.showPage()
        canvas.save()
        return output.getvalue()

    def convert(self, seed=None, **options):
        return tabdown.convert(self.pdf(seed), **options)

    def blocks(self, seed=None, **options):
        return blocks(self.pdf(seed), **options)


def blocks(data, **options):
    return tabdown.convert(data, **options).markdown.strip().split("\n\n")


def table(*rows):
    lines = ["|" + "".join(f" {cell} |" if cell else " |" for cell in row) for row in rows]
    return "\n".join([lines[0], "|" + " --- |" * len(rows[0]), *lines[1:]])


def stream(content, entries=""):
    packed = zlib.compress(content.encode("latin-1"))
    head = f"<< /Length {len(packed)} /Filter /FlateDecode {entries} >>\nstream\n"
    return head + packed.decode("latin-1") + "\nendstream"


def font(name, entries=""):
    return f"<< /Type /Font /Subtype /Type1 /BaseFont /{name} {entries} >>"


def unicode_map(mapping):
    pairs = "".join(f"<{ord(a):02x}> <{b.encode('utf-16-be').hex()}>\n" for a, b in mapping.items())
    return stream(
        "begincmap 1 begincodespacerange <00> <ff> endcodespacerange\n"
        f"{len(mapping)} beginbfchar\n{pairs}endbfchar endcmap"
    )


def raw_pdf(content, fonts=(), objects=(), page="", catalog="", kids="3 0 R", resources=""):
    """One page, which is object 3. /F0 is Helvetica, `fonts` count from /F1, `objects` from 5."""
    names = " ".join(f"/F{n} {entry}" for n, entry in enumerate([font("Helvetica"), *fonts]))
    bodies = [
        f"<< /Type /Catalog /Pages 2 0 R {catalog} >>",
        f"<< /Type /Pages /Kids [{kids}] /Count {kids.count('R')} >>",
        f"<< /Type /Page /Parent 2 0 R /MediaBox [0 0 {WIDTH} {HEIGHT}] /Contents 4 0 R "
        f"/Resources << /Font << {names} >> {resources} >> {page} >>",
        stream(content),
        *objects,
    ]
    text, entries = "%PDF-1.7\n", "0000000000 65535 f \n"
    for number, body in enumerate(bodies, 1):
        entries += f"{len(text):010} 00000 n \n"
        text += f"{number} 0 obj\n{body}\nendobj\n"
    size = len(bodies) + 1
    trailer = f"trailer\n<< /Size {size} /Root 1 0 R >>\nstartxref\n{len(text)}\n%%EOF\n"
    return f"{text}xref\n0 {size}\n{entries}{trailer}".encode("latin-1")


def show(x, y, text, font=0, size=10):
    escaped = text.replace("(", r"\(").replace(")", r"\)")
    return f"BT /F{font} {size} Tf {x} {HEIGHT - y} Td ({escaped}) Tj ET\n"
