"""Measures compressed streams before PDFium does, since it inflates each one whole."""

import re
import zlib
from collections.abc import Iterable, Iterator

from tabdown.errors import ConversionError
from tabdown.limits import MEGABYTE, Limits

_STREAM_START = re.compile(rb"stream(?:\r\n?|\n)")
_PICTURE = re.compile(rb"/Subtype\s*/Image|/Type\s*/EmbeddedFile")
_FLATE = re.compile(rb"/Fl(?:ateDecode)?\b")
# Deflate can do no better, so most streams are too short to need measuring.
_BEST_RATIO = 1032
_MAX_DICTIONARY = 2000
_MAX_LAYERS = 8


def check_streams(data: bytes, limits: Limits) -> None:
    """Pictures and attachments are not inflated for their text, so they may be of any size."""
    limit = limits.inflated_mb * MEGABYTE
    position = 0
    while match := _STREAM_START.search(data, position):
        start = match.end()
        end = data.find(b"endstream", start)
        end = len(data) if end < 0 else end
        head = data[max(start - _MAX_DICTIONARY, position) : start].rpartition(b" obj")[2]
        position = end + len(b"endstream")
        layers = min(len(_FLATE.findall(head)), _MAX_LAYERS)
        if layers and (end - start) * _BEST_RATIO**layers > limit and not _PICTURE.search(head):
            _measure(memoryview(data)[start:end], layers, limits)


def _measure(stream: memoryview, layers: int, limits: Limits) -> None:
    pieces: Iterable[bytes | memoryview] = (
        stream[start : start + MEGABYTE] for start in range(0, len(stream), MEGABYTE)
    )
    for _ in range(layers):
        pieces = _inflate(pieces, limits)
    for _ in pieces:
        pass


def _inflate(pieces: Iterable[bytes | memoryview], limits: Limits) -> Iterator[bytes]:
    inflater = zlib.decompressobj()
    size = 0
    for piece in pieces:
        while piece and not inflater.eof:
            try:
                output = inflater.decompress(piece, MEGABYTE)
            except zlib.error:  # encrypted or damaged, which is for PDFium to judge
                return
            size += len(output)
            if size > limits.inflated_mb * MEGABYTE:
                raise ConversionError(
                    "inflates-too-far",
                    f"A part of this PDF inflates past the limit of {limits.inflated_mb:,} MB; "
                    "print it to a new PDF and convert that.",
                )
            yield output
            piece = inflater.unconsumed_tail
