"""The directories of a TIFF file: one for each page, saying where and how its pixels are kept."""

import struct
from enum import IntEnum
from typing import NamedTuple

from tabdown.errors import ConversionError
from tabdown.readers.image.refusals import check_size, damaged

# From a field's type to the layout of one value. A fraction is two numbers.
_LAYOUTS = {1: "B", 3: "H", 4: "I", 5: "II", 7: "B"}
_ENTRY_BYTES = 12
_REDUCED_OR_MASK = 0b101


class Tag(IntEnum):
    KIND = 254
    WIDTH = 256
    HEIGHT = 257
    BITS = 258
    COMPRESSION = 259
    COLOUR = 262
    FILL_ORDER = 266
    STRIP_OFFSETS = 273
    ORIENTATION = 274
    SAMPLES = 277
    STRIP_ROWS = 278
    STRIP_LENGTHS = 279
    X_RESOLUTION = 282
    Y_RESOLUTION = 283
    PLANES = 284
    FAX_OPTIONS = 292
    PREDICTOR = 317
    PALETTE = 320
    TILE_WIDTH = 322
    TILE_HEIGHT = 323
    TILE_OFFSETS = 324
    TILE_LENGTHS = 325
    EXTRA_SAMPLES = 338
    JPEG_TABLES = 347


_KNOWN = frozenset(Tag)


class Directory(NamedTuple):
    """Values are read when asked for, since every page of a file could point at one huge list."""

    data: bytes
    order: str  # of bytes, as `struct` spells it
    entries: dict[int, int]  # from a tag to the position of its entry

    def values(self, tag: Tag) -> tuple[int, ...]:
        if tag not in self.entries:
            return ()
        position = self.entries[tag]
        try:
            kind, count, offset = struct.unpack_from(f"{self.order}2xHII", self.data, position)
            layout = struct.Struct(f"{self.order}{count * len(_LAYOUTS[kind])}{_LAYOUTS[kind][0]}")
            return layout.unpack_from(self.data, offset if layout.size > 4 else position + 8)
        except (struct.error, KeyError):
            raise damaged() from None

    def value(self, tag: Tag, default: int = 0) -> int:
        return next(iter(self.values(tag)), default)


def is_tiff(data: bytes) -> bool:
    return data.startswith((b"II", b"MM"))


def read_directories(data: bytes) -> list[Directory]:
    """Of the pages, without thumbnails and masks."""
    if b"+" in data[2:4]:
        raise unsupported("is in the BigTIFF format")
    try:
        pages = [each for each in _walk(data) if not each.value(Tag.KIND) & _REDUCED_OR_MASK]
    except struct.error:
        raise damaged() from None
    for page in pages:
        check_size(page.value(Tag.WIDTH), page.value(Tag.HEIGHT))
    if not pages:
        raise damaged()
    return pages


def unsupported(trait: str) -> ConversionError:
    return ConversionError("unsupported", f"This TIFF file {trait}; save it as PNG or PDF first.")


def _walk(data: bytes) -> list[Directory]:
    order = "<" if data.startswith(b"II") else ">"
    found: dict[int, Directory] = {}
    room = len(data)  # Directories that together take more overlap, and would cost their square.
    [offset] = struct.unpack_from(f"{order}I", data, 4)
    while offset and offset not in found:
        [count] = struct.unpack_from(f"{order}H", data, offset)
        if not count or (room := room - count * _ENTRY_BYTES) < 0:
            raise damaged()
        end = offset + 2 + count * _ENTRY_BYTES
        positions = range(offset + 2, end, _ENTRY_BYTES)
        tags = {struct.unpack_from(f"{order}H", data, at)[0]: at for at in positions}
        found[offset] = Directory(data, order, {tag: tags[tag] for tag in tags if tag in _KNOWN})
        [offset] = struct.unpack_from(f"{order}I", data, end)
    return list(found.values())
