"""Searches the dictionaries of a file for the few entries that PDFium has no call for."""

import re
import zlib
from collections.abc import Iterator
from contextlib import suppress

from tabdown.limits import MEGABYTE

_PACKED = re.compile(rb"/ObjStm\b.{0,400}?stream\r?\n", re.DOTALL)
_MAX_PACKED = 256 * MEGABYTE  # in all; the tags of a thousand pages take a tenth of it
_PIECE = 4096  # bytes that are inflated at a time, since only the stream knows where it ends


def mentions(data: bytes, entry: re.Pattern[bytes]) -> bool:
    """The file must not be encrypted."""
    return any(map(entry.search, _plain_parts(data)))


def _plain_parts(data: bytes) -> Iterator[bytes]:
    """The file itself, and the streams that its objects are packed in."""
    yield data
    room = _MAX_PACKED
    for match in _PACKED.finditer(data):
        inflater, start = zlib.decompressobj(), match.end()
        pieces = []
        with suppress(zlib.error):
            while room > 0 and start < len(data) and not inflater.eof:
                pieces.append(inflater.decompress(data[start : start + _PIECE], room))
                room, start = room - max(len(pieces[-1]), _PIECE), start + _PIECE
        yield b"".join(pieces)
