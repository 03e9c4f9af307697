"""Tells apart the formats that share a container: ZIP, and the OLE2 of old Office files."""

import re

from tabdown import formats
from tabdown.errors import ConversionError
from tabdown.formats import Format
from tabdown.intake.archive import Archive
from tabdown.limits import Limits

# The content type of the main part, and its usual name for a file that states no type.
OFFICE_FORMATS = (
    (formats.DOCX, rb"wordprocessingml|ms-word", "word/document.xml"),
    (formats.PPTX, rb"presentationml|ms-powerpoint", "ppt/presentation.xml"),
    (formats.SPREADSHEET, rb"spreadsheetml|ms-excel", "xl/workbook.xml"),
)
MAIN_PART = rb"\.\w{1,20}\.(?:macroEnabled\w{0,20}\.)?main\+xml"
OPEN_DOCUMENT = b"application/vnd.oasis.opendocument."
# A part that marks a kind of file which is not read, what that is, and what to save it as.
UNREAD_ARCHIVES = (
    ("xl/workbook.bin", "a binary Excel (.xlsb) workbook", ".xlsx"),
    ("Index/Document.iwa", "a Pages, Keynote or Numbers file", ".docx, .pptx or .xlsx"),
    ("content.xml", "an OpenDocument text, presentation or drawing", ".docx, .pptx or PDF"),
)

EXCEL_STREAMS = ("Workbook", "Book")
# The name of a stream in the file's directory, and the refusal that it calls for.
REFUSED_STREAMS = {
    "EncryptedPackage": (
        "encrypted-office",
        "This is an Office file encrypted with a password; open it, remove the password "
        "(File > Info > Protect) and save a copy.",
    ),
    "WordDocument": (
        "old-word",
        "This is an old Word 97-2003 (.doc) file; open it in Word or LibreOffice and "
        "save it as .docx.",
    ),
    "PowerPoint Document": (
        "old-powerpoint",
        "This is an old PowerPoint 97-2003 (.ppt) file; open it and save it as .pptx.",
    ),
}
STREAM_NAME = re.compile(
    b"|".join(f"{name}\0".encode("utf-16-le") for name in (*REFUSED_STREAMS, *EXCEL_STREAMS)),
    re.IGNORECASE,
)
STREAMS_BY_FOLDED_NAME = {name.lower(): name for name in (*REFUSED_STREAMS, *EXCEL_STREAMS)}
DIRECTORY_ENTRY_SIZE = 128


def identify_zip(data: bytes, limits: Limits) -> Format:
    archive = Archive(data, limits)
    content_types = archive.read("[Content_Types].xml")
    for found, family, _ in OFFICE_FORMATS:
        if re.search(b"(?:%b)%b" % (family, MAIN_PART), content_types):
            return found
    for found, _, main_part in OFFICE_FORMATS:
        if main_part in archive:
            return found
    if archive.read("mimetype").startswith(OPEN_DOCUMENT + b"spreadsheet"):
        return formats.SPREADSHEET
    if "META-INF/container.xml" in archive:
        return formats.EPUB
    for part, kind, remedy in UNREAD_ARCHIVES:
        if part in archive:
            raise ConversionError("unsupported", f"This is {kind}; save or export it as {remedy}.")
    raise ConversionError(
        "unsupported",
        f"This is a ZIP archive but not a document; tabdown reads {formats.SUPPORTED} files.",
    )


def identify_ole2(data: bytes) -> Format:
    stream = _first_stream(data)
    if stream in EXCEL_STREAMS:
        return formats.SPREADSHEET
    if stream in REFUSED_STREAMS:
        raise ConversionError(*REFUSED_STREAMS[stream])
    raise ConversionError(
        "old-office",
        "This is an old Office file, such as a .doc, or an encrypted or damaged one; open it and "
        "save it as .docx, .xlsx or .pptx without a password.",
    )


def _first_stream(data: bytes) -> str:
    """A file's own stream is listed before those of any documents embedded in it."""
    sector_size = 4096 if data[30:31] == b"\x0c" else 512
    directory = min((int.from_bytes(data[48:52], "little") + 1) * sector_size, len(data))
    for start in (directory, 0):
        for match in STREAM_NAME.finditer(data, start):
            name = STREAMS_BY_FOLDED_NAME[match[0].decode("utf-16-le").rstrip("\0").lower()]
            # Excel's names are ordinary words, so they count only at the start of an entry.
            if name in REFUSED_STREAMS or match.start() % DIRECTORY_ENTRY_SIZE == 0:
                return name
    return ""
