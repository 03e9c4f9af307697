"""Reads one stream of an OLE2 compound file, the container of old Office formats."""

import struct
from collections.abc import Container

from tabdown.intake.damage import damaged

# The sector size as a power of two, then the first sectors of the directory, of the table of
# small sectors, and of the list of further table sectors.
_HEADER = struct.Struct("<30xH16xi8xi4xi4x")
_ENTRY = struct.Struct("<64sH50xiI4x")  # name, its length, first sector, size
_HEADER_SIZE = 512
_SMALL_SECTOR, _SMALL_STREAM = 64, 4096


def read_stream(data: bytes, names: Container[str]) -> bytes:
    """The first stream with one of these names."""
    try:
        power, directory, small_table, more_tables = _HEADER.unpack_from(data)
        size = {9: 512, 12: 4096}[power]
        sectors = _split(data[size:], size)
        tables = list(_numbers(data[_HEADER.size : _HEADER_SIZE]))
        while more_tables >= 0 and len(tables) < len(sectors):
            *listed, more_tables = _numbers(sectors[more_tables])
            tables += listed
        needed = tables[: len(sectors) * 4 // size + 1]
        table = _numbers(b"".join(sectors[number] for number in needed if number >= 0))
        root, *entries = _ENTRY.iter_unpack(_chain(sectors, table, directory))
        first, length = next(
            (first, length)
            for name, name_length, first, length in entries
            if name[: name_length - 2].decode("utf-16-le", "replace") in names
        )
        if length < _SMALL_STREAM:
            sectors, table = (
                _split(_chain(sectors, table, root[2]), _SMALL_SECTOR),
                _numbers(_chain(sectors, table, small_table)),
            )
        return _chain(sectors, table, first)[:length]
    except (struct.error, LookupError, ValueError, StopIteration):
        raise damaged("its directory cannot be read") from None


def _split(data: bytes, size: int) -> list[bytes]:
    return [data[start : start + size] for start in range(0, len(data), size)]


def _numbers(data: bytes) -> tuple[int, ...]:
    return struct.unpack_from(f"<{len(data) // 4}i", data)


def _chain(sectors: list[bytes], table: tuple[int, ...], number: int) -> bytes:
    pieces: list[bytes] = []
    while number >= 0:
        if len(pieces) == len(sectors):
            raise damaged("its sectors form a loop")
        pieces.append(sectors[number])
        number = table[number]
    return b"".join(pieces)
