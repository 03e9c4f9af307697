"""Lists the parts of a ZIP archive, and refuses one that two programs could read differently."""

import io
import struct
import zipfile
from typing import NamedTuple

from tabdown.errors import ConversionError
from tabdown.intake.damage import damaged

LOCAL_SIGNATURE = b"PK\x03\x04"
# Signature, flags, method, checksum, packed size, size, and the lengths of name and extra field.
LOCAL_HEADER = struct.Struct("<4s2xHH4xIIIHH")
ENCRYPTED, HAS_DESCRIPTOR, UTF8_NAME = 0x1, 0x8, 0x800
IN_ZIP64_RECORD = 0xFFFFFFFF
ZIP64_LOCATOR_SIZE = 20


class Entry(NamedTuple):
    name: str
    method: int
    checksum: int
    size: int
    start: int  # of its packed bytes in the archive
    end: int


def part_key(name: str) -> str:
    """Office ignores case in part names, and some Windows programs write backslashes."""
    return name.replace("\\", "/").lstrip("/").lower()


def list_parts(data: bytes) -> dict[str, Entry]:
    """The archive's files by `part_key`."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            listed = sorted(archive.infolist(), key=lambda info: info.header_offset)
            directory_start = archive.start_dir
        if not _has_declared_count(data, len(listed)):
            raise _ambiguous("its directory miscounts its parts")
        entries = [_locate(data, info) for info in listed]
    except (zipfile.BadZipFile, NotImplementedError, ValueError, OverflowError, struct.error):
        raise damaged("its ZIP directory cannot be read") from None
    ends = [0, *(entry.end for entry in entries)]
    starts = [*(info.header_offset for info in listed), directory_start]
    for end, start in zip(ends, starts, strict=True):
        if end > start:
            raise _ambiguous("its parts overlap")
        if _hides_a_part(data[end:start]):
            raise _ambiguous("it holds a part that its directory does not list")
    files = [entry for entry in entries if not entry.name.endswith("/")]
    parts = {part_key(entry.name): entry for entry in files}
    if len(parts) < len(files):
        raise _ambiguous("two of its parts have the same name")
    return parts


def _has_declared_count(data: bytes, count: int) -> bool:
    """zipfile reads the directory by its length, where other programs go by this count."""
    end = data.rfind(b"PK\x05\x06")
    declared: tuple[int, ...] = struct.unpack_from("<HH", data, end + 8)
    if not data.startswith(b"PK\x06\x07", max(end - ZIP64_LOCATOR_SIZE, 0)):
        return declared == (count, count)
    wide = struct.unpack_from("<QQ", data, data.rfind(b"PK\x06\x06", 0, end) + 24)
    return wide == (count, count) and all(each in (count, 0xFFFF) for each in declared)


def _locate(data: bytes, info: zipfile.ZipInfo) -> Entry:
    if info.header_offset < 0 or not data.startswith(LOCAL_SIGNATURE, info.header_offset):
        raise damaged("a part is not where its ZIP directory says")
    _, flags, method, *measures, name_length, extra_length = LOCAL_HEADER.unpack_from(
        data, info.header_offset
    )
    if (flags | info.flag_bits) & ENCRYPTED:
        raise ConversionError(
            "encrypted-archive",
            "This file is a ZIP archive encrypted with a password; save a copy without one.",
        )
    name_start = info.header_offset + LOCAL_HEADER.size
    name = info.orig_filename.encode("utf-8" if info.flag_bits & UTF8_NAME else "cp437")
    # A writer that streams leaves zeros here, and gives the measures after the part.
    unstated = (0, IN_ZIP64_RECORD) if flags & HAS_DESCRIPTOR else (IN_ZIP64_RECORD,)
    listed = (info.CRC, info.compress_size, info.file_size)
    if (
        data[name_start : name_start + name_length] != name
        or method != info.compress_type
        or any(a != b and a not in unstated for a, b in zip(measures, listed, strict=True))
    ):
        raise _ambiguous("a part's header disagrees with its directory")
    start = name_start + name_length + extra_length
    # Names are UTF-8 in every format read here, whether or not the writer set the flag.
    decoded = name.decode(errors="replace")
    return Entry(decoded, method, info.CRC, info.file_size, start, start + info.compress_size)


def _hides_a_part(gap: bytes) -> bool:
    """Between parts there is at most a data descriptor, which is shorter than any header."""
    return len(gap) > LOCAL_HEADER.size and LOCAL_SIGNATURE in gap


def _ambiguous(detail: str) -> ConversionError:
    return ConversionError(
        "ambiguous-archive",
        f"This file is damaged so that it can be read in two ways ({detail}); "
        "open it and save a fresh copy.",
    )
