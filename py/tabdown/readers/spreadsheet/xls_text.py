"""The text in an .xls file's records: shared strings, notes, text boxes and links."""

import re
import struct
from bisect import bisect_right
from dataclasses import dataclass, field
from itertools import accumulate

from tabdown.readers.spreadsheet.sheet import Place

_OBJECT, _TEXT, _NOTE, _LINK = SHAPE_RECORDS = 0x5D, 0x1B6, 0x1C, 0x1B8
CHART_SHAPE, PICTURE_SHAPE, _NOTE_SHAPE = 5, 8, 25
_WIDE, _HAS_PHONETICS, _HAS_RUNS = 1, 4, 8
# The class of a web address, then its length.
_ADDRESS = re.compile(re.escape(bytes.fromhex("e0c9ea79f9bace118c8200aa004ba90b")) + b"....", re.S)
_HAS_FRAGMENT = 8


@dataclass
class Shapes:
    """A shape's record is followed by its text, and a note then names its shape and its cell."""

    kinds: list[int] = field(default_factory=list)
    text_boxes: list[str] = field(default_factory=list)
    notes: dict[Place, str] = field(default_factory=dict)
    links: dict[Place, str] = field(default_factory=dict)
    _note_texts: dict[int, str] = field(default_factory=dict)
    _latest: int = 0

    def add(self, kind: int, pieces: list[bytes]) -> None:
        if kind == _OBJECT:
            shape, self._latest = struct.unpack_from("<4xHH", pieces[0])
            self.kinds.append(shape)
        elif kind == _TEXT and self.kinds[-1:] == [_NOTE_SHAPE]:
            self._note_texts[self._latest] = _shape_text(pieces)
        elif kind == _TEXT:
            self.text_boxes.append(_shape_text(pieces))
        elif kind == _NOTE:
            row, column, shape = struct.unpack_from("<HH2xH", pieces[0])
            if text := self._note_texts.pop(shape, ""):
                self.notes[row, column] = text
        elif address := _address(pieces[0]):
            row, column = struct.unpack_from("<H2xH", pieces[0])
            self.links[row, column] = address


def _shape_text(pieces: list[bytes]) -> str:
    """Each piece after the first says how wide its own characters are."""
    (left,) = struct.unpack_from("<10xH", pieces[0])
    parts = []
    for piece in pieces[1:]:
        if left > 0 and piece:
            width, encoding = (2, "utf-16-le") if piece[0] & _WIDE else (1, "latin-1")
            content = piece[1 : 1 + left * width]
            parts.append(content.decode(encoding, "replace"))
            left -= len(content) // width
    return "".join(parts).strip()


def _address(record: bytes) -> str:
    found = _ADDRESS.search(record)
    if not found:
        return ""
    end = found.end() + int.from_bytes(found[0][-4:], "little")
    address = _terminated(record[found.end() : end])
    return f"{address}#{_terminated(record[end + 4 :])}" if record[28] & _HAS_FRAGMENT else address


def _terminated(content: bytes) -> str:
    return content.decode("utf-16-le", "replace").partition("\0")[0]


def shared_string_sizes(pieces: list[bytes]) -> list[int]:
    """In characters. A string that runs into the next piece states its width again there."""
    table = b"".join(pieces)
    ends = list(accumulate(map(len, pieces)))
    sizes = []
    position = 8
    while position + 3 <= len(table):
        left, flags = struct.unpack_from("<HB", table, position)
        sizes.append(left)
        end = ends[bisect_right(ends, position)]
        position += 3
        trailing = 0
        if flags & _HAS_RUNS:
            trailing += 4 * int.from_bytes(table[position : position + 2], "little")
            position += 2
        if flags & _HAS_PHONETICS:
            trailing += int.from_bytes(table[position : position + 4], "little")
            position += 4
        while left > (room := max(end - position, 0) >> (flags & _WIDE)) and end < len(table):
            left -= room
            flags, position, end = table[end], end + 1, ends[bisect_right(ends, end)]
        position += (left << (flags & _WIDE)) + trailing
    return sizes
