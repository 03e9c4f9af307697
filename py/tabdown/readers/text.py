"""Plain text: paragraphs at blank lines, with their line ends and alignment kept."""

import re
import textwrap

from tabdown.intake.decode import decode_text
from tabdown.model import Document, Paragraph, Text
from tabdown.options import Options, Progress

BLANK_LINES = re.compile(r"\n\s*\n")


def read(data: bytes, options: Options, progress: Progress) -> Document:
    text = decode_text(data, options.limits)
    paragraphs = (textwrap.dedent(part) for part in BLANK_LINES.split(text))
    return Document([Paragraph([Text(part)]) for part in paragraphs], source_text=text)
