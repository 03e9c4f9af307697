"""Undoes the filters of a stream a piece at a time, so that a caller can stop at any size."""

import re
import zlib
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from typing import NamedTuple

import numpy as np

from tabdown.limits import MEGABYTE

_NOT_ASCII85 = bytes(code for code in range(256) if not (33 <= code <= 117 or code == ord("z")))
_ASCII85_PLACES = 85 ** np.arange(4, -1, -1, dtype=np.uint32)


class Filter(NamedTuple):
    best_ratio: int  # the most bytes that one byte can stand for
    # Gives as much as can be decoded. It may raise OverflowError once past the size it is given.
    decode: Callable[[bytes, int], Iterator[bytes]]


def _inflate(data: bytes, limit: int) -> Iterator[bytes]:
    inflater = zlib.decompressobj()
    with suppress(zlib.error):  # encrypted or damaged, which is for PDFium to judge
        for start in range(0, len(data), MEGABYTE):
            piece = data[start : start + MEGABYTE]
            while piece and not inflater.eof:
                yield inflater.decompress(piece, MEGABYTE)
                piece = inflater.unconsumed_tail


def _decode_ascii85(data: bytes, limit: int) -> Iterator[bytes]:
    """Many ordinary files have this filter, and `base64` would take a second for a megabyte."""
    data = data.partition(b"~")[0].translate(None, _NOT_ASCII85)
    if 4 * data.count(b"z") > limit:
        raise OverflowError
    data = data.replace(b"z", b"!!!!!")
    groups = np.frombuffer(data + b"u" * (-len(data) % 5), np.uint8).reshape(-1, 5)
    for start in range(0, len(groups), MEGABYTE):
        digits = groups[start : start + MEGABYTE] - 33
        yield (digits * _ASCII85_PLACES).sum(axis=1).astype(">u4").tobytes()


def _decode_with_pypdf(name: str, data: bytes, limit: int) -> Iterator[bytes]:
    import pypdf.errors
    import pypdf.filters

    try:
        with pypdf.apply_configuration(
            lzw_maximum_output_length=limit, run_length_maximum_output_length=limit
        ):
            decoded = getattr(pypdf.filters, name).decode(data)
    except pypdf.errors.LimitReachedError:
        raise OverflowError from None
    except Exception:  # pypdf raises errors of every kind on broken input
        return
    yield decoded


_FILTERS = {
    name: Filter(ratio, decode)
    for names, ratio, decode in (
        (b"FlateDecode Fl", 1032, _inflate),
        (b"ASCII85Decode A85", 4, _decode_ascii85),
        (b"ASCIIHexDecode AHx", 1, partial(_decode_with_pypdf, "ASCIIHexDecode")),
        (b"LZWDecode LZW", 2560, partial(_decode_with_pypdf, "LZWDecode")),
        (b"RunLengthDecode RL", 64, partial(_decode_with_pypdf, "RunLengthDecode")),
    )
    for name in names.split()
}
_NAME = re.compile(rb"/(%b)\b" % b"|".join(_FILTERS))


def filters_in(dictionary: bytes) -> list[Filter]:
    return [_FILTERS[name] for name in _NAME.findall(dictionary)]
