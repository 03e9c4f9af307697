"""Reads which character each glyph of a TrueType program is for, if the file has kept that."""

import struct

_UNICODE_TABLES = ((3, 1), (0, 3), (0, 4), (0, 1), (0, 0))  # by platform and encoding
_SEGMENTED = 4  # the format that every font for Windows has


def characters_of_glyphs(program: bytes) -> dict[int, str]:
    try:
        start = _find_table(program)
        return {} if start is None else _read_segments(program, start)
    except struct.error:
        return {}


def _find_table(program: bytes) -> int | None:
    if not program.startswith((b"\0\1\0\0", b"true", b"OTTO")):
        return None
    (count,) = struct.unpack_from(">H", program, 4)
    tables = dict(struct.iter_unpack(">4s4xI4x", program[12 : 12 + 16 * count]))
    if (start := tables.get(b"cmap")) is None:
        return None
    (count,) = struct.unpack_from(">H", program, start + 2)
    for *kind, offset in struct.iter_unpack(">HHI", program[start + 4 : start + 4 + 8 * count]):
        (form,) = struct.unpack_from(">H", program, start + offset)
        if tuple(kind) in _UNICODE_TABLES and form == _SEGMENTED:
            return int(start + offset)
    return None


def _read_segments(program: bytes, start: int) -> dict[int, str]:
    (size,) = struct.unpack_from(">H", program, start + 6)
    places = (start + 14, *(start + 16 + size * column for column in (1, 2, 3)))
    columns = (struct.unpack_from(f">{size // 2}H", program, place) for place in places)
    characters: dict[int, str] = {}
    done = -1  # segments must ascend, which bounds the work
    for index, (last, first, delta, offset) in enumerate(zip(*columns, strict=True)):
        for code in range(max(first, done + 1), min(last, 0xFFFE) + 1):
            glyph = code
            if offset:
                place = places[3] + 2 * index + offset + 2 * (code - first)
                (glyph,) = struct.unpack_from(">H", program, place)
            if glyph and chr(code).isprintable():
                characters.setdefault((glyph + delta) & 0xFFFF, chr(code))
        done = max(done, last)
    return characters
