"""Paints the blocks found in a PDF, numbered in reading order, over a picture of a page."""

import argparse
from pathlib import Path


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="a PDF")
    parser.add_argument("--page", type=int, default=1, metavar="N", help="the page (default 1)")
    parser.add_argument("--password", metavar="X", help="the password of a locked file")
    parser.add_argument(
        "-o", "--output", type=Path, metavar="PNG", help="the picture (default STEM-pageN.png)"
    )


def run(arguments: argparse.Namespace) -> int:
    """Write the picture, and list its blocks on standard output."""
    from tabdown.conversion import convert
    from tabdown.errors import ConversionError
    from tabdown.formats import PDF
    from tabdown.options import Options
    from tabdown.readers.pdf.overlay import encode_png, outlines_on, paint
    from tabdown.readers.pdf.render import render_page

    # The whole file is read, since headers and heading levels depend on the other pages.
    result = convert(arguments.file, password=arguments.password)
    if result.format != PDF:
        raise ConversionError("not-pdf", "Only a PDF has a layout to inspect; choose a PDF.")
    (number,) = Options(pages=str(arguments.page)).select_pages(
        result.document.metadata.page_count or 0
    )
    outlines = outlines_on(result.document, number)
    image = render_page(arguments.file.read_bytes(), arguments.password, number, scale=2)
    output = arguments.output or Path(f"{arguments.file.stem}-page{number}.png")
    output.write_bytes(encode_png(paint(image, outlines)))
    for order, kind, region in outlines:
        print(order, kind, *(round(side) for side in region[1:]), sep="\t")
    return 0
