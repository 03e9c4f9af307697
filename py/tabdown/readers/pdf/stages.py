"""The stages from pages of plain data to a document, in order."""

from collections.abc import Iterator
from itertools import chain

from tabdown.model import BOLD, CODE, Document
from tabdown.notices import Omission
from tabdown.options import Options, Progress
from tabdown.readers.pdf.blocks.assembly import assemble, register_notes
from tabdown.readers.pdf.blocks.footnotes import take_footnotes
from tabdown.readers.pdf.blocks.headings import mark_headings
from tabdown.readers.pdf.blocks.hyphens import Spelling
from tabdown.readers.pdf.blocks.inlines import Composer
from tabdown.readers.pdf.blocks.paragraphs import split_passages
from tabdown.readers.pdf.blocks.passages import Flow, study
from tabdown.readers.pdf.formulas.display import equation_notices, gather_equations
from tabdown.readers.pdf.formulas.stacks import fold_stacks
from tabdown.readers.pdf.layout import furniture
from tabdown.readers.pdf.layout.chains import build_lines
from tabdown.readers.pdf.layout.columns import find_columns
from tabdown.readers.pdf.layout.direction import orient
from tabdown.readers.pdf.layout.figures import gather_labels
from tabdown.readers.pdf.layout.flow import read_column, read_turned_text, text_areas
from tabdown.readers.pdf.layout.gutters import Item
from tabdown.readers.pdf.layout.lines import Line, attach_labels, body_size
from tabdown.readers.pdf.page import Page
from tabdown.readers.pdf.tables.outlines import find_lattices, find_stacks
from tabdown.readers.pdf.tables.ruled import find_ruled_tables
from tabdown.readers.pdf.tables.rules import collect_rules
from tabdown.readers.pdf.tables.tagged import find_tagged_tables

_PAGES_PER_BEAT = 10


def build_document(pages: list[Page], options: Options, progress: Progress) -> Document:
    """Pages from PDFium and from OCR are alike here. The spans in them are used up."""
    pages = [fold_stacks(orient(page)) for page in _with_heartbeat(pages, progress)]
    page_lines = [build_lines(page) for page in _with_heartbeat(pages, progress)]
    em = body_size(chain.from_iterable(page_lines))
    page_lines, dropped = _drop_furniture(pages, page_lines, em, options)
    flow = _order(pages, page_lines, em, progress)
    document = _compose(flow, options)
    document.omissions = dropped
    return document


def _with_heartbeat(pages: list[Page], progress: Progress) -> Iterator[Page]:
    """The pages are all read by now, but a long file must keep saying that it is alive."""
    for index, page in enumerate(pages):
        if not index % _PAGES_PER_BEAT:
            progress(len(pages), len(pages))
        yield page


def _drop_furniture(
    pages: list[Page], page_lines: list[list[Line]], em: float, options: Options
) -> tuple[list[list[Line]], list[Omission]]:
    found = [] if options.keep_headers else list(furniture.find_running_text(pages, page_lines, em))
    for page, lines in zip(pages, page_lines, strict=True):
        found.append((page, "line numbers", furniture.find_line_numbers(lines)))
        found.append((page, "watermark", furniture.find_watermarks(lines, em)))
    dropped = {line for _, _, lines in found for line in lines}
    omissions = [
        Omission(reason, " ".join(line.text for line in lines), (page.number,))
        for page, reason, lines in found
        if lines
    ]
    margins = [] if options.keep_headers else furniture.find_margin_text(pages)
    for page in pages:
        omissions += [
            Omission("margin text", label.text, (page.number,))
            for label in page.turned_text
            if label in margins
        ]
        page.turned_text = [label for label in page.turned_text if label not in margins]
    return [[line for line in lines if line not in dropped] for lines in page_lines], omissions


def _order(pages: list[Page], page_lines: list[list[Line]], em: float, progress: Progress) -> Flow:
    """Tables with rules are found before the columns, and those without inside each column."""
    page_items: list[list[Item]] = []
    page_rules = [collect_rules(page.graphics, em) for page in pages]
    for page, lines, rules in zip(
        _with_heartbeat(pages, progress), page_lines, page_rules, strict=True
    ):
        lattices, rest = find_ruled_tables(lines, page.graphics, rules, em, find_lattices)
        stated, rest = find_tagged_tables(rest)
        stacks, rest = find_ruled_tables(rest, page.graphics, rules, em, find_stacks)
        labels, rest = gather_labels(page, rest, em)
        page_items.append(
            [*attach_labels(rest), *lattices, *stated, *stacks, *labels, *page.descriptions]
        )
    flow: Flow = []
    gutters: set[int] = set()
    for page, area, rules in zip(
        _with_heartbeat(pages, progress), text_areas(pages, page_items, em), page_rules, strict=True
    ):
        for column in find_columns(area, em, gutters):
            flow += read_column(page, column, rules)
        flow += read_turned_text(page)
    return flow


def _compose(flow: Flow, options: Options) -> Document:
    lines = [item for item in flow if isinstance(item, Line)]
    habits = study(lines)
    flow, footnotes = take_footnotes(flow, habits)
    parts = split_passages(gather_equations(flow), habits)
    mark_headings(parts, habits)
    composer = Composer(
        None if options.keep_hyphens else Spelling(lines),
        ignored=BOLD * habits.bold | CODE * habits.typewritten,
    )
    register_notes(footnotes, composer)
    return Document(assemble(parts, composer, habits), equation_notices(parts))
