"""The whole path: bytes, intake, reader, Document, writer, Markdown."""

import os
from dataclasses import dataclass, field
from importlib import import_module
from pathlib import Path
from typing import Any

from tabdown.formats import DOCX, Format
from tabdown.intake.sniff import identify
from tabdown.model import Document
from tabdown.notices import Notice
from tabdown.options import Options, Progress
from tabdown.writer.markdown import write_markdown
from tabdown.writer.plain_html import write_html

NO_TEXT = Notice("no-text", "No text was found in this file.")


@dataclass(frozen=True, slots=True)
class Result:
    markdown: str
    document: Document = field(repr=False)
    format: Format

    @property
    def notices(self) -> list[Notice]:
        return self.document.notices

    def baseline(self) -> str:
        """The text whose tokens count as "before"; `format.baseline` says what it is."""
        return write_html(self.document) if self.format == DOCX else self.document.source_text


def convert(
    source: str | os.PathLike[str] | bytes | bytearray | memoryview,
    *,
    name: str = "",
    progress: Progress | None = None,
    **options: Any,
) -> Result:
    """Convert a file, given as a path or as bytes, or raise ConversionError.

    The extension of `name` tells text formats apart when `source` is bytes.
    Other keywords are the fields of `tabdown.options.Options`.
    """
    chosen = Options(**options)
    if isinstance(source, str | os.PathLike):
        path = Path(source)
        chosen.limits.check_file_size(path.stat().st_size)
        data, name = path.read_bytes(), name or path.name
    else:
        data = bytes(source)
    chosen.limits.check_file_size(len(data))
    found = identify(data, name, chosen.limits)
    # Imported on demand: a text file should not wait for PDFium and numpy.
    reader = import_module(f"tabdown.readers.{found.name}")
    document: Document = reader.read(data, chosen, progress or _ignore_progress)
    markdown = write_markdown(document, chosen)
    if not markdown:
        document.notices.append(NO_TEXT)
    return Result(markdown, document, found)


def _ignore_progress(done: int, total: int) -> None:
    pass
