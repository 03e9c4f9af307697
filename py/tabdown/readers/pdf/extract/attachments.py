"""Reads the files that a PDF carries."""

import re
from typing import NamedTuple

import pypdfium2

from tabdown.limits import Limits
from tabdown.readers.pdf.extract.dictionaries import mentions
from tabdown.readers.pdf.extract.inflation import check_streams

_PORTFOLIO = re.compile(rb"/Collection\s*(?:<<|\d+\s+\d+\s+R)")


class Attachment(NamedTuple):
    name: str
    data: bytes | None = None  # only of the files of a portfolio, which are its content


def read_attachments(
    document: pypdfium2.PdfDocument, data: bytes, limits: Limits
) -> list[Attachment]:
    """`data` is the file without its encryption."""
    files = list(map(document.get_attachment, range(document.count_attachments())))
    if not (files and mentions(data, _PORTFOLIO)):
        return [Attachment(file.get_name()) for file in files]
    check_streams(data, limits, with_attachments=True)
    members, size = [], 0
    for file in files:
        try:
            members.append(Attachment(file.get_name(), bytes(file.get_data())))
        except pypdfium2.PdfiumError:
            members.append(Attachment(file.get_name(), b""))
        size += len(members[-1].data or b"")
        limits.check_file_size(size)
    return members
