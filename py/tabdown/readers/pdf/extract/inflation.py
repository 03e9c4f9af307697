"""Measures compressed streams before PDFium does, since it inflates each one whole."""

import io
import re
from collections.abc import Iterator
from math import prod
from typing import NamedTuple

from tabdown.errors import ConversionError
from tabdown.limits import MEGABYTE, Limits
from tabdown.readers.pdf.extract.filters import Filter, filters_in

_STREAM_START = re.compile(rb"stream(?:\r\n?|\n)")
# These are not inflated for their text, so they may be of any size.
_PICTURE = re.compile(rb"/Subtype\s*/Image")
_NOT_READ = re.compile(_PICTURE.pattern + rb"|/Type\s*/EmbeddedFile")
_ENCRYPTED = re.compile(rb"/Encrypt\s*[\d<]")
# PDFium inflates these while it opens or decrypts a file, so they cannot be measured first.
_READ_EARLY = re.compile(rb"/Type\s*/(?:ObjStm|Metadata)")
_MAX_UNMEASURED = 768 * MEGABYTE  # PDFium needs twice this while it inflates
_MAX_DICTIONARY = 2000  # bytes before a stream that are searched for its filters
_MAX_LAYERS = 8  # of filters; real files have one or two


class _Stream(NamedTuple):
    dictionary: bytes
    filters: list[Filter]
    content: memoryview
    greatest_size: int


def check_streams(data: bytes, limits: Limits, with_attachments: bool = False) -> None:
    limit = limits.inflated_mb * MEGABYTE
    streams = list(
        _streams_that_could_exceed(data, limit, _PICTURE if with_attachments else _NOT_READ)
    )
    for stream in streams:
        try:
            _measure(stream, limit)
        except OverflowError:
            raise ConversionError(
                "inflates-too-far",
                f"A part of this PDF inflates past the limit of {limits.inflated_mb:,} MB; "
                "print it to a new PDF and convert that.",
            ) from None
    if any(
        stream.greatest_size > _MAX_UNMEASURED and _READ_EARLY.search(stream.dictionary)
        for stream in streams
    ) and _ENCRYPTED.search(data):
        raise ConversionError(
            "inflates-too-far",
            "An encrypted part of this PDF is too large to open safely; "
            "print it to a new PDF and convert that.",
        )


def _streams_that_could_exceed(
    data: bytes, limit: int, exempt: re.Pattern[bytes]
) -> Iterator[_Stream]:
    position = 0
    while match := _STREAM_START.search(data, position):
        start = match.end()
        end = data.find(b"endstream", start)
        end = len(data) if end < 0 else end
        head = data[max(start - _MAX_DICTIONARY, position) : start].rpartition(b" obj")[2]
        position = end + len(b"endstream")
        filters = filters_in(head)[:_MAX_LAYERS]
        size = (end - start) * prod([each.best_ratio for each in filters])
        if filters and size > limit and not exempt.search(head):
            yield _Stream(head, filters, memoryview(data)[start:end], size)


def _measure(stream: _Stream, limit: int) -> None:
    content = bytes(stream.content)
    for each in stream.filters:
        decoded = io.BytesIO()
        for piece in each.decode(content, limit):
            decoded.write(piece)
            if decoded.tell() > limit:
                raise OverflowError
        content = decoded.getvalue()
