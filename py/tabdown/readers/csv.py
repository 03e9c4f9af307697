"""CSV and TSV: tables of values exactly as they were typed."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import groupby, islice
from typing import TypeAlias

from tabdown.intake.decode import decode_text
from tabdown.model import Block, Document, Paragraph
from tabdown.options import Options, Progress
from tabdown.readers.grid import check_cells, is_quantity, text_inlines, text_table

Row: TypeAlias = list[str]

# In order of preference: a file that uses another one often has commas in its values too.
DELIMITERS = "\t;|,"
DECLARED_DELIMITER = re.compile(r'"?sep=(.)"?[,;\t]*(?:\n|\Z)', re.IGNORECASE)
ROW_END = re.compile(r"\r\n?")  # Any other kind of line end is inside a value.
SAMPLED_ROWS = 200
SAMPLED_CHARACTERS = 500_000
ROWS_PER_REPORT = 10_000


def read(data: bytes, options: Options, progress: Progress) -> Document:
    text = decode_text(data, options.limits, ROW_END)
    declared = DECLARED_DELIMITER.match(text)
    body = text[declared.end() :] if declared else text
    sample = body[:SAMPLED_CHARACTERS]
    delimiter = declared[1] if declared else max(DELIMITERS, key=lambda each: _fit(sample, each))
    lines = body.count("\n") + 1
    check_cells(lines + body.count(delimiter), options.limits)
    rows = []
    for number, row in enumerate(_records(body, delimiter)):
        if not number % ROWS_PER_REPORT:
            progress(number, lines)
        rows.append(row)
    return Document(_blocks(rows, delimiter), source_text=text)


def _records(text: str, delimiter: str) -> Iterator[Row]:
    """The csv module drops a stray quote, or lets it swallow the rest; here it stays as typed."""
    stop = re.escape(delimiter)
    field = re.compile(rf'(?: *+"((?:[^"]++|"")*+)" *+|([^{stop}\n]*+))({stop}|\n|\Z)')
    row = []
    for match in field.finditer(text):
        quoted, bare, end = match.groups()
        row.append(bare if quoted is None else quoted.replace('""', '"'))
        if end != delimiter:
            yield row
            row = []


def _fit(sample: str, delimiter: str) -> int:
    """How well a delimiter explains the text: rows that it splits, and splits equally."""
    rows = [row for row in islice(_records(sample, delimiter), SAMPLED_ROWS) if any(row)]
    widths = Counter(len(row) for row in rows if len(row) > 1)
    if delimiter != "," and widths.total() < min(len(rows), 2):
        return -1
    return widths.total() + max(widths.values(), default=0)


def _blocks(rows: list[Row], delimiter: str) -> list[Block]:
    bands = [list(band) for filled, band in groupby(rows, _is_filled) if filled]
    if not any(_is_filled(row[1:]) for band in bands for row in band):
        return [text_table(row[:1] for band in bands for row in band)]
    parts: list[tuple[list[Row], list[Row]]] = []  # titles, and the table under them
    pending: list[Row] = []
    for band in bands:
        count = _count_titles(band)
        pending += band[:count]
        if body := band[count:]:
            if parts and _continues(parts[-1][1], body[0], bool(pending)):
                parts[-1][1].extend(pending + body)
            else:
                parts.append((pending, body))
            pending = []
    blocks: list[Block] = []
    for titles, table in parts:
        blocks += _paragraphs(titles, delimiter)
        blocks.append(text_table(_without_padding(table)))
    return blocks + _paragraphs(pending, delimiter)


def _is_filled(row: Row) -> bool:
    return any(map(str.strip, row))


def _width(row: Row) -> int:
    """Without the empty fields that pad it out."""
    width = len(row)
    while width and not row[width - 1].strip():
        width -= 1
    return width


def _count_titles(band: list[Row]) -> int:
    """Leading rows of one value, or far narrower than a header of words under them."""
    usual = Counter(map(_width, band[:SAMPLED_ROWS])).most_common(1)[0][0]
    wide = next((i for i, row in enumerate(band) if 2 * _width(row) >= usual), 0)
    if not all(map(str.strip, band[wide][:usual])) or any(map(is_quantity, band[wide])):
        wide = 0
    return next((i for i in range(wide, len(band)) if _width(band[i]) > 1), len(band))


def _continues(table: list[Row], row: Row, has_title: bool) -> bool:
    """Whether blank rows were only a gap in a table, rather than the end of it."""
    header = table[0]
    if len(table) == 1 and _width(row) > _width(header) + 1:
        return False  # That one row was a line about the file.
    is_data = any(map(is_quantity, row)) and not any(map(is_quantity, header))
    return is_data or (not has_title and (_width(row) == _width(header) or not all(row)))


def _without_padding(table: list[Row]) -> Iterable[Row]:
    width = max(map(_width, table))
    return (row[:width] for row in table)


def _paragraphs(rows: list[Row], delimiter: str) -> list[Block]:
    separator = " " if delimiter == "\t" else delimiter
    return [Paragraph(text_inlines(separator.join(row[: _width(row)]))) for row in rows]
