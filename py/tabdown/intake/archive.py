"""Guarded access to the parts of a ZIP archive."""

import posixpath
import sys
import zipfile
import zlib
from collections.abc import Callable
from contextlib import suppress
from urllib.parse import unquote
from xml.etree.ElementTree import Element

from tabdown.errors import ConversionError
from tabdown.intake.damage import damaged
from tabdown.intake.safe_xml import parse_xml, refuse_entities
from tabdown.intake.zip_directory import Entry, list_parts, part_key
from tabdown.limits import MEGABYTE, Limits

MARKUP_SUFFIXES = (".xml", ".rels", ".xhtml", ".html", ".htm", ".opf", ".ncx")
# Memory follows tags and attributes, not bytes. Office spends twelve or more bytes on each.
FEWEST_BYTES_PER_NODE = 10
_PACKED_START = 1024  # bytes: more than the codes that open a deflated stream


class Archive:
    """Every read counts towards the limit, so citing one part many times gains nothing."""

    def __init__(self, data: bytes, limits: Limits) -> None:
        self._data = memoryview(data)
        self._entries = list_parts(data)
        self._limit_mb = limits.inflated_mb
        self._bytes_left = min(limits.inflated_mb * MEGABYTE, sys.maxsize - 1)  # as zlib counts
        self._nodes_left = self._bytes_left // FEWEST_BYTES_PER_NODE
        self._unread: dict[str, bytes] = {}

    @classmethod
    def measured(cls, data: bytes, limits: Limits) -> "Archive":
        """Inflate and check all markup before any of it is parsed. Media stays packed."""
        archive = cls(data, limits)
        archive._unread = {
            key: archive.read(key) for key in archive._entries if key.endswith(MARKUP_SUFFIXES)
        }
        return archive

    def __contains__(self, name: str) -> bool:
        return part_key(name) in self._entries

    def read(self, name: str) -> bytes:
        """The bytes of a part; none if there is no such part."""
        key = part_key(name)
        if key in self._unread:
            return self._unread.pop(key)
        if key not in self._entries:
            return b""
        content = self._inflate(self._entries[key])
        refuse_entities(content)
        return content

    def read_picture(self, name: str) -> bytes:
        """Empty if it is missing or damaged. Only what it grows by counts towards the limit,
        since a file of photographs is large without being inflated."""
        entry = self._entries.get(part_key(name))
        if entry is None:
            return b""
        self._bytes_left += min(entry.end - entry.start, sys.maxsize - 1 - self._bytes_left)
        try:
            return self._inflate(entry)
        except ConversionError:
            if self._bytes_left < 0:
                raise self._too_large("with its pictures; convert it without them") from None
            return b""

    def start_of(self, name: str, length: int) -> bytes:
        """The first bytes of a part, unchecked, for telling what it holds."""
        entry = self._entries.get(part_key(name))
        packed = self._data[entry.start : entry.end][:_PACKED_START] if entry else b""
        if entry and entry.method == zipfile.ZIP_DEFLATED:
            with suppress(zlib.error):
                return zlib.decompressobj(-zlib.MAX_WBITS).decompress(packed, length)
        return bytes(packed[:length])

    def xml(self, name: str, parse: Callable[[bytes], Element] = parse_xml) -> Element:
        """The root of a part; an empty element if the part is missing or blank."""
        content = self.read(name)
        if not content or content.isspace():
            return Element("")
        self._nodes_left -= content.count(b"<") + content.count(b"=")  # tags and attributes
        if self._nodes_left < 0:
            raise self._too_large()
        return parse(content)

    def resolve(self, source: str, target: str) -> str:
        """The name of the part that an address in the part `source` refers to."""
        name = posixpath.join("/", posixpath.dirname(source), target.replace("\\", "/"))
        name = posixpath.normpath(name).lstrip("/")
        return name if name in self else unquote(name)

    def markup(self) -> dict[str, bytes]:
        """The measured parts that have not been read yet, by `part_key`."""
        return dict(self._unread)

    def _inflate(self, entry: Entry) -> bytes:
        packed = self._data[entry.start : entry.end]
        if entry.method == zipfile.ZIP_STORED or not packed:
            content = bytes(packed)
        elif entry.method == zipfile.ZIP_DEFLATED:
            try:
                inflater = zlib.decompressobj(-zlib.MAX_WBITS)
                content = inflater.decompress(packed, self._bytes_left + 1)
            except zlib.error:
                raise damaged("a part cannot be unpacked") from None
        else:
            raise ConversionError(
                "unsupported-compression",
                "This file was packed with a compression method that documents do not use; "
                "open it and save it again.",
            )
        self._bytes_left -= len(content)
        if self._bytes_left < 0:
            raise self._too_large()
        if len(content) != entry.size or zlib.crc32(content) != entry.checksum:
            raise damaged("a part does not match its size or checksum")
        return content

    def _too_large(
        self, advice: str = "not counting pictures; split it into smaller files"
    ) -> ConversionError:
        return ConversionError(
            "inflates-too-far",
            f"This file unpacks to more than the limit of {self._limit_mb:,} MB allows, {advice}.",
        )
