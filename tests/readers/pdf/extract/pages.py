"""Gives the pages that extraction makes, before any layout."""

from tabdown.options import Options
from tabdown.readers.pdf.extract.pages import extract
from tests.readers.pdf.builder import HEIGHT, raw_pdf, stream


def read_page(data, **options):
    return extract(data, Options(**options), lambda done, total: None).pages[0]


def read_pages(contents, fonts):
    """A page for each content, with the fonts of the first."""
    more = len(contents) - 1
    names = " ".join(f"/F{n} {entry}" for n, entry in enumerate(fonts, 1))
    pages = [
        f"<< /Type /Page /Parent 2 0 R /MediaBox [0 0 600 {HEIGHT}] /Contents {5 + more + n} 0 R "
        f"/Resources << /Font << {names} >> >> >>"
        for n in range(more)
    ]
    kids = " ".join(f"{number} 0 R" for number in (3, *range(5, 5 + more)))
    data = raw_pdf(contents[0], fonts, [*pages, *map(stream, contents[1:])], kids=kids)
    return extract(data, Options(), lambda done, total: None).pages


def page_of(content, *arguments, **entries):
    return read_page(raw_pdf(content, *arguments, **entries))


def texts(page):
    return [span.text for span in page.spans]


def hidden(page):
    return " ".join(each.text for each in page.omissions if each.reason == "hidden text")


def rectangle(left, top, right, bottom):
    return f"{left} {HEIGHT - bottom} {right - left} {bottom - top} re "


def filled(colour, *sides):
    return f"q {colour} {rectangle(*sides)} f Q\n"


def clipped(content, *sides):
    return f"q {rectangle(*sides)} W n {content} Q\n"


def picture(samples, width, left, top, right, bottom):
    """Grey, with its samples in hexadecimal."""
    place = f"{right - left} 0 0 {bottom - top} {left} {HEIGHT - bottom} cm"
    size = f"/W {width} /H {len(samples) // 2 // width}"
    return f"q {place} BI {size} /CS /G /BPC 8 /F /AHx ID {samples}> EI Q\n"
