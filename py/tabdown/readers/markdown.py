"""Markdown, which keeps its markup."""

from tabdown.intake.decode import decode_file
from tabdown.model import Document, Verbatim
from tabdown.options import Options, Progress


def read(data: bytes, options: Options, progress: Progress) -> Document:
    text, notices = decode_file(data, options)
    return Document([Verbatim(text)], notices, source_text=text)
