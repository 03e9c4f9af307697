"""Markdown, which keeps its markup."""

from tabdown.intake.decode import decode_text
from tabdown.model import Document, Verbatim
from tabdown.options import Options, Progress


def read(data: bytes, options: Options, progress: Progress) -> Document:
    text = decode_text(data, options.limits)
    return Document([Verbatim(text)], source_text=text)
