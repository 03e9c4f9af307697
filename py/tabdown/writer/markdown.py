"""Assembles the Markdown of a whole document, and records where each block landed in it."""

import json
import re
from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from typing import NamedTuple

from tabdown.model import Document, Metadata, Region
from tabdown.options import Options
from tabdown.writer.blocks import BlockWriter, Part
from tabdown.writer.sanitize import clean_text

# Harmless in YAML, but markup to a parser that does not know front matter.
MARKUP_IN_YAML = re.compile(r"[<\[*`]")
# Readers limit a file's text. Markdown far longer than that comes from repeated cells or addresses.
MARKUP_GROWTH = 3


class SourceSpan(NamedTuple):
    """Character offsets into the Markdown, and where on the pages that text stood."""

    start: int
    end: int
    regions: tuple[Region, ...]


class Written(NamedTuple):
    markdown: str
    spans: list[SourceSpan]


def write_markdown(
    document: Document, options: Options, pulse: Callable[[], None] = lambda: None
) -> Written:
    """`pulse` is called as the work goes on, to show that it has not stalled."""
    writer = BlockWriter(options, pulse)
    body: Iterable[Part] = writer.parts(document.blocks)
    if options.page_markers:
        body = _mark_pages(body)
    head = _front_matter(document.metadata) if options.front_matter else []
    output: list[str] = []
    spans = []
    length = 0
    for separator, text, regions, _ in chain(head, body, writer.note_parts()):
        output.append(separator + text if output else text)
        length += len(output[-1])
        options.limits.check_characters(length // MARKUP_GROWTH)
        if regions:
            spans.append(SourceSpan(length - len(text), length, regions))
    return Written("".join(output) + "\n" if output else "", spans)


def _mark_pages(parts: Iterable[Part]) -> Iterator[Part]:
    """A marker goes before the first block that starts on its page."""
    page = 0
    for part in parts:
        if part.regions and not part.continues and part.regions[0].page > page:
            page = part.regions[0].page
            yield Part("\n\n", f"<!-- page {page} -->", ())
            part = part._replace(separator="\n\n")
        yield part


def _front_matter(metadata: Metadata) -> list[Part]:
    texts = {"title": metadata.title, "author": metadata.author, "date": metadata.date}
    lines = [f"{key}: {_yaml_string(text)}" for key, text in texts.items() if text.strip()]
    if metadata.page_count:
        lines.append(f"pages: {metadata.page_count}")
    return [Part("", "\n".join(["---", *lines, "---"]), ())] if lines else []


def _yaml_string(text: str) -> str:
    quoted = json.dumps(" ".join(clean_text(text).split()), ensure_ascii=False)
    return MARKUP_IN_YAML.sub(lambda match: f"\\u{ord(match[0]):04x}", quoted)
