"""Tells apart the formats that share a container: ZIP, and the OLE2 of old Office files."""

from typing import NoReturn

from tabdown import formats
from tabdown.errors import ConversionError
from tabdown.formats import Format
from tabdown.intake.archive import Archive
from tabdown.limits import Limits

# The name of a stream in the file's directory, and the refusal that it calls for.
OLE2_STREAMS = (
    (
        "EncryptedPackage",
        "encrypted-office",
        "This is an Office file encrypted with a password; open it, remove the password "
        "(File > Info > Protect) and save a copy.",
    ),
    (
        "WordDocument",
        "old-word",
        "This is an old Word 97-2003 (.doc) file; open it in Word or LibreOffice and "
        "save it as .docx.",
    ),
    (
        "PowerPoint Document",
        "old-powerpoint",
        "This is an old PowerPoint 97-2003 (.ppt) file; save it as a PDF.",
    ),
    ("Workbook", "old-excel", "This is an old Excel 97-2003 (.xls) file; save it as a PDF."),
)


def identify_zip(data: bytes, limits: Limits) -> Format:
    archive = Archive(data, limits)
    if b"wordprocessingml" in archive.read("[Content_Types].xml"):
        return formats.DOCX
    raise ConversionError(
        "unsupported",
        f"This is a ZIP archive but not a Word document; tabdown reads {formats.SUPPORTED} files.",
    )


def refuse_ole2(data: bytes) -> NoReturn:
    for stream, code, message in OLE2_STREAMS:
        if f"{stream}\0".encode("utf-16-le") in data:
            raise ConversionError(code, message)
    raise ConversionError(
        "old-office",
        "This is an old Office file, such as a .doc, or an encrypted one; open it and "
        "save it as .docx without a password.",
    )
