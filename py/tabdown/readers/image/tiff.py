"""Decodes a page of a TIFF file, which browsers cannot do.

PDF has the same codecs. So the page's strips are set, as they are, in a PDF for PDFium to draw,
with each sample as one grey pixel.
"""

import math
from collections.abc import Iterator
from itertools import accumulate
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tabdown.ocr.pixels import resize, to_grey
from tabdown.ocr.steps import Grey
from tabdown.readers.image.refusals import check_size, damaged
from tabdown.readers.image.tiff_tags import Directory, Tag, unsupported
from tabdown.readers.pdf.extract.opening import open_pdf

_WHITE_IS_ZERO, _BLACK_IS_ZERO, _RGB, _PALETTE, _CMYK, _YCBCR = 0, 1, 2, 3, 5, 6
_FAX_ALIGNED, _FAX_3, _FAX_4, _JPEG = 2, 3, 4, 7
_FILTERS = {
    1: "", _FAX_ALIGNED: "/CCITTFaxDecode", _FAX_3: "/CCITTFaxDecode", _FAX_4: "/CCITTFaxDecode",
    5: "/LZWDecode", _JPEG: "/DCTDecode", 8: "/FlateDecode", 32773: "/RunLengthDecode",
    32946: "/FlateDecode",
}  # fmt: skip
_REVERSED_BITS = bytes(int(f"{byte:08b}"[::-1], 2) for byte in range(256))
# From an orientation to whether the page is mirrored, and its quarter turns anticlockwise.
_ORIENTATIONS = {2: (1, 0), 3: (0, 2), 4: (1, 2), 5: (1, 1), 6: (0, 3), 7: (1, 3), 8: (0, 1)}
_DIFFERENCES = 2  # the predictor that stores each sample less the one to its left
_MAX_SAMPLES = 5
_MAX_ASPECT = 4


class _Piece(NamedTuple):
    """A strip or a tile."""

    left: int
    top: int
    width: int
    height: int
    content: bytes


def decode(page: Directory) -> Grey:
    _check_support(page)
    width, height = page.value(Tag.WIDTH), page.value(Tag.HEIGHT)
    jpeg = page.value(Tag.COMPRESSION) == _JPEG
    sample_bytes = math.ceil(page.value(Tag.BITS, 1) / 8)
    spread = 1 if jpeg else page.value(Tag.SAMPLES, 1) * sample_bytes
    with open_pdf(_as_pdf(page, spread), None) as (document, _):
        drawn = document[0].render(grayscale=True, optimize_mode=None, no_smoothimage=True)
        samples = drawn.to_numpy().reshape(height, width, spread).copy()
    if page.value(Tag.PREDICTOR) == _DIFFERENCES:
        _add_up(samples.view(f"{page.order}u{sample_bytes}"), page.value(Tag.TILE_WIDTH, width))
    highest = sample_bytes - 1 if page.order == "<" else 0
    grey = samples[..., 0] if jpeg else _shade(page, samples[..., highest::sample_bytes])
    if page.value(Tag.COLOUR) == _WHITE_IS_ZERO:
        grey = 255 - grey
    mirrored, turns = _ORIENTATIONS.get(page.value(Tag.ORIENTATION), (0, 0))
    grey = _with_square_pixels(page, grey)
    return np.rot90(grey[:, ::-1] if mirrored else grey, turns)


def _add_up(samples: NDArray[np.uint8], tile_width: int) -> None:
    for left in range(0, samples.shape[1], tile_width):
        tiles = samples[:, left : left + tile_width]
        tiles[:] = tiles.cumsum(axis=1, dtype=f"u{samples.itemsize}")


def _check_support(page: Directory) -> None:
    compression, colour = page.value(Tag.COMPRESSION, 1), page.value(Tag.COLOUR)
    bits, samples = page.value(Tag.BITS, 1), page.value(Tag.SAMPLES, 1)
    least = {_WHITE_IS_ZERO: 1, _BLACK_IS_ZERO: 1, _PALETTE: 1, _RGB: 3, _CMYK: 4}
    if compression == _JPEG:
        least[_YCBCR] = 3
    if compression not in _FILTERS:
        raise unsupported("has a rare compression")
    if (
        not least.get(colour, math.inf) <= samples <= _MAX_SAMPLES
        or bits not in (1, 2, 4, 8, 16)
        or (samples > 1 and (bits < 8 or page.value(Tag.PLANES, 1) != 1))
        or page.value(Tag.PREDICTOR, 1) > (1 if bits < 8 else _DIFFERENCES)
        or (bits > 8 and colour == _PALETTE)
    ):
        raise unsupported("keeps its colours in a rare way")


def _shade(page: Directory, samples: NDArray[np.uint8]) -> Grey:
    colour = page.value(Tag.COLOUR)
    if colour == _PALETTE:
        levels = 1 << page.value(Tag.BITS, 1)
        if len(palette := page.values(Tag.PALETTE)) != 3 * levels:
            raise damaged()
        shades = to_grey((np.array(palette).reshape(3, -1).T[None] >> 8).astype(np.uint8))[0]
        drawn: Grey = shades[np.arange(256) * (levels - 1) // 255]
        return drawn[samples[..., 0]]
    if colour == _CMYK:
        return 255 - np.maximum(to_grey(samples[..., :3]), samples[..., 3])
    channels = [0, 1, 2] if colour == _RGB else [0, 0, 0]
    if page.value(Tag.EXTRA_SAMPLES) and samples.shape[2] > channels[-1] + 1:
        channels.append(channels[-1] + 1)
    return to_grey(samples[..., channels]) if any(channels) else samples[..., 0]


def _with_square_pixels(page: Directory, grey: Grey) -> Grey:
    """A fax has half as many dots to the inch down the page as across it."""
    across, down = (page.values(tag) for tag in (Tag.X_RESOLUTION, Tag.Y_RESOLUTION))
    if not (len(across) == len(down) == 2 and all(across + down)):
        return grey
    aspect = across[0] * down[1] / (across[1] * down[0])
    if aspect == 1 or not 1 / _MAX_ASPECT < aspect < _MAX_ASPECT:
        return grey
    rows = math.ceil(len(grey) * aspect)
    check_size(rows, grey.shape[1])
    return resize(grey, rows, grey.shape[1])


def _pieces(page: Directory) -> Iterator[_Piece]:
    width, height = page.value(Tag.WIDTH), page.value(Tag.HEIGHT)
    tiled = Tag.TILE_OFFSETS in page.entries
    offsets = page.values(Tag.TILE_OFFSETS if tiled else Tag.STRIP_OFFSETS)
    lengths = page.values(Tag.TILE_LENGTHS if tiled else Tag.STRIP_LENGTHS)
    columns = page.value(Tag.TILE_WIDTH, width)
    rows = page.value(Tag.TILE_HEIGHT) or min(page.value(Tag.STRIP_ROWS) or height, height)
    check_size(columns, rows)
    per_row = math.ceil(width / columns)
    count = per_row * math.ceil(height / rows)
    if min(len(offsets), len(lengths)) < count or sum(lengths) > len(page.data):
        raise damaged()
    tables, reverse = bytes(page.values(Tag.JPEG_TABLES)), page.value(Tag.FILL_ORDER) == 2
    for index in range(count):
        content = page.data[offsets[index] : offsets[index] + lengths[index]]
        if len(content) < lengths[index]:
            raise damaged()
        if tables:  # Both are JPEG streams, joined here without the end and start marks between.
            content = tables[:-2] + content[2:]
        elif reverse:
            content = content.translate(_REVERSED_BITS)
        top = index // per_row * rows
        own_rows = rows if tiled else min(rows, height - top)
        yield _Piece(index % per_row * columns, top, columns, own_rows, content)


def _describe(page: Directory, piece: _Piece, spread: int) -> str:
    """The entries of a PDF image that hold this piece."""
    compression, samples = page.value(Tag.COMPRESSION, 1), page.value(Tag.SAMPLES, 1)
    space, settings = "Gray", ""
    if compression == _JPEG:
        space = {3: "RGB", 4: "CMYK"}.get(samples, "Gray")
        settings = f"/ColorTransform {int(page.value(Tag.COLOUR) == _YCBCR)}"
    elif compression in (_FAX_ALIGNED, _FAX_3, _FAX_4):
        scheme = -1 if compression == _FAX_4 else page.value(Tag.FAX_OPTIONS) & 1
        aligned = str(compression == _FAX_ALIGNED).lower()
        settings = f"/K {scheme} /BlackIs1 true /EncodedByteAlign {aligned}"
    return (
        f"/Subtype /Image /Width {piece.width * spread} /Height {piece.height} "
        f"/BitsPerComponent {min(page.value(Tag.BITS, 1), 8)} /ColorSpace /Device{space} "
        f"/Filter [{_FILTERS[compression]}] /DecodeParms [<<{settings} /Columns {piece.width}>>]"
    )


def _as_pdf(page: Directory, spread: int) -> bytes:
    """`spread` is how many pixels of the PDF, side by side, stand for one of the TIFF."""
    width, height = page.value(Tag.WIDTH) * spread, page.value(Tag.HEIGHT)
    pieces = dict(enumerate(_pieces(page), 5))  # by the numbers of their objects
    names = " ".join(f"/I{number} {number} 0 R" for number in pieces)
    drawing = "\n".join(
        f"q {piece.width * spread} 0 0 {piece.height} {piece.left * spread} "
        f"{height - piece.top - piece.height} cm /I{number} Do Q"
        for number, piece in pieces.items()
    )
    return _write_pdf(
        [
            b"<</Type /Catalog /Pages 2 0 R>>",
            b"<</Type /Pages /Count 1 /Kids [3 0 R]>>",
            f"<</Type /Page /Parent 2 0 R /MediaBox [0 0 {width} {height}] /Contents 4 0 R "
            f"/Resources <</XObject <<{names}>> >> >>".encode(),
            _stream("", drawing.encode()),
            *(_stream(_describe(page, piece, spread), piece.content) for piece in pieces.values()),
        ]
    )


def _stream(entries: str, content: bytes) -> bytes:
    return f"<<{entries} /Length {len(content)}>>\nstream\n".encode() + content + b"\nendstream"


def _write_pdf(objects: list[bytes]) -> bytes:
    parts = [b"%PDF-1.7\n", *(b"%d 0 obj\n%b\nendobj\n" % each for each in enumerate(objects, 1))]
    *starts, end = accumulate(map(len, parts))
    table = "".join(f"{start:010} 00000 n \n" for start in starts)
    trailer = (
        f"xref\n0 {len(parts)}\n0000000000 65535 f \n{table}"
        f"trailer <</Size {len(parts)} /Root 1 0 R>>\nstartxref\n{end}\n%%EOF"
    )
    return b"".join([*parts, trailer.encode()])
