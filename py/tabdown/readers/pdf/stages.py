"""The stages from pages of plain data to a document, in order.

Each takes a `Draft` and returns another. None changes what it is given, and so the memo can
keep what the page stages make of a page.
"""

from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain
from typing import NamedTuple, TypeAlias, TypeVar

from tabdown.memo import Memo
from tabdown.model import BOLD, CODE, Block, Decision, Document, Paging
from tabdown.notices import Omission
from tabdown.options import Options, Progress
from tabdown.readers.pdf.blocks.algorithms import gather_algorithms
from tabdown.readers.pdf.blocks.assembly import assemble, notes_by_marker
from tabdown.readers.pdf.blocks.comments import tie_comments
from tabdown.readers.pdf.blocks.doubts import doubt_notices, find_doubts
from tabdown.readers.pdf.blocks.footnotes import take_footnotes
from tabdown.readers.pdf.blocks.headings import mark_headings
from tabdown.readers.pdf.blocks.hyphens import Spelling
from tabdown.readers.pdf.blocks.inlines import Composer
from tabdown.readers.pdf.blocks.page_labels import page_labels
from tabdown.readers.pdf.blocks.paragraphs import split_passages
from tabdown.readers.pdf.blocks.reasons import explain
from tabdown.readers.pdf.elements.habits import Habits, body_size, study
from tabdown.readers.pdf.elements.lines import Line
from tabdown.readers.pdf.elements.passages import Footnote, Passage, Unit, lines_in
from tabdown.readers.pdf.elements.rulings import collect_rulings, with_picture_rulings
from tabdown.readers.pdf.elements.sheet import Sheet
from tabdown.readers.pdf.figures.finding import Found, find_figures
from tabdown.readers.pdf.formulas.display import gather_equations
from tabdown.readers.pdf.formulas.stacks import fold_stacks
from tabdown.readers.pdf.layout.chart_labels import take_chart_labels
from tabdown.readers.pdf.layout.columns import find_columns
from tabdown.readers.pdf.layout.direction import orient
from tabdown.readers.pdf.layout.flow import read_sheet
from tabdown.readers.pdf.layout.letters import lower_drop_caps, spell_underscores
from tabdown.readers.pdf.layout.lining import build_lines
from tabdown.readers.pdf.layout.omitting import drop_furniture, drop_overprints
from tabdown.readers.pdf.layout.turning import split_off_sideways, stand_columns_upright
from tabdown.readers.pdf.page import Page
from tabdown.readers.pdf.tables.ruled import take_ruled_tables, take_walled_tables
from tabdown.readers.pdf.tables.schematics import mark_schematic
from tabdown.readers.pdf.tables.tagged import take_tagged_tables

_PAGES_PER_BEAT = 10  # a few hundredths of a second in the tab
_Item = TypeVar("_Item")


class Draft(NamedTuple):
    options: Options
    beat: Callable[[], None]  # says that a long file is still being worked on
    memo: Memo
    sheets: list[Sheet]
    units: list[Unit]  # in reading order
    habits: Habits
    footnotes: list[Footnote]
    figures: list[Found]
    blocks: list[Block]
    omissions: list[Omission]
    decisions: list[Decision]

    def paced(self, items: Sequence[_Item] | Iterator[_Item]) -> Iterator[_Item]:
        for index, item in enumerate(items):
            if not index % _PAGES_PER_BEAT:
                self.beat()
            yield item

    def of_sheets(self, step: Callable[..., _Item], *facts: Hashable) -> list[_Item]:
        recall = self.memo.recall
        return [recall(step, sheet, *facts) for sheet in self.paced(self.sheets)]


Stage: TypeAlias = Callable[[Draft], Draft]


def each_sheet(step: Callable[[Sheet], Sheet]) -> Stage:
    return lambda draft: draft._replace(sheets=draft.of_sheets(step))


def each_page(step: Callable[[Page], Page]) -> Stage:
    return each_sheet(lambda sheet: Sheet(step(sheet.page)))


def make_lines(sheet: Sheet) -> Sheet:
    return sheet._replace(lines=build_lines(sheet.page))


def measure_body(draft: Draft) -> Draft:
    em = body_size(line for sheet in draft.sheets for line in sheet.lines)
    return draft._replace(sheets=draft.of_sheets(_with_em, em))


def _with_em(sheet: Sheet, em: float) -> Sheet:
    return sheet._replace(em=em)


def leave_out_furniture(draft: Draft) -> Draft:
    if draft.options.keep_headers:
        return draft
    return draft._replace(sheets=drop_furniture(draft.sheets, draft.memo))


def turn_sideways_text(draft: Draft) -> Draft:
    return draft._replace(sheets=list(chain.from_iterable(draft.of_sheets(_one_for_each_way))))


def _one_for_each_way(sheet: Sheet) -> list[Sheet]:
    upright, *turned = split_off_sideways(sheet.page)
    return [sheet._replace(page=upright), *(make_lines(Sheet(p, em=sheet.em)) for p in turned)]


def find_rulings(sheet: Sheet) -> Sheet:
    return sheet._replace(rulings=collect_rulings(sheet.page.graphics, sheet.em))


def cut_columns(draft: Draft) -> Draft:
    return draft._replace(sheets=list(draft.paced(find_columns(draft.sheets, draft.memo))))


def read_in_order(draft: Draft) -> Draft:
    """Tables without rulings are found here, inside each column."""
    read = draft.of_sheets(read_sheet)
    return draft._replace(
        units=[unit for units, _ in read for unit in units],
        decisions=[decision for _, decisions in read for decision in decisions],
        omissions=[omission for sheet in draft.sheets for omission in sheet.omissions],
    )


def study_habits(draft: Draft) -> Draft:
    return draft._replace(habits=study([unit for unit in draft.units if isinstance(unit, Line)]))


def tie_footnotes(draft: Draft) -> Draft:
    units, footnotes = take_footnotes(draft.units, draft.habits)
    return draft._replace(units=units, footnotes=footnotes)


def each_unit(step: Callable[[list[Unit], Habits], list[Unit]]) -> Stage:
    return lambda draft: draft._replace(units=step(draft.units, draft.habits))


def mark_figures(draft: Draft) -> Draft:
    figures, decisions = find_figures(draft.paced(draft.sheets), draft.units)
    return draft._replace(figures=figures, decisions=draft.decisions + decisions)


def _is_verbatim(unit: Unit) -> bool:
    return isinstance(unit, Passage) and unit.kind in ("code", "equation")


def build_blocks(draft: Draft) -> Draft:
    habits = draft.habits
    lines = [line for unit in draft.units for line in lines_in(unit)]
    lines += [line for note in draft.footnotes for line in note.lines]
    composer = Composer(
        None if draft.options.keep_hyphens else Spelling(lines),
        ignored=BOLD * habits.bold | CODE * habits.typewritten,
    )
    # Code and equations cannot carry a note.
    worded = [line for unit in draft.units if not _is_verbatim(unit) for line in lines_in(unit)]
    comments, loose = tie_comments([sheet.page for sheet in draft.sheets], worded)
    composer = replace(composer, comments=comments)
    composer = replace(composer, notes=notes_by_marker(draft.footnotes, composer))
    return draft._replace(blocks=assemble(draft.units, draft.figures, composer, habits) + loose)


# A page needs little of the others for these, so they can start before the last page is read.
PAGE_STAGES: tuple[Stage, ...] = (
    each_page(stand_columns_upright),
    each_page(orient),
    each_page(with_picture_rulings),
    each_page(fold_stacks),
    each_page(lower_drop_caps),
    each_page(spell_underscores),
    each_sheet(make_lines),
    measure_body,
    each_sheet(drop_overprints),
    leave_out_furniture,
    turn_sideways_text,
    each_sheet(find_rulings),
    each_sheet(mark_schematic),
    each_sheet(take_walled_tables),
    each_sheet(take_ruled_tables),
    each_sheet(take_tagged_tables),
    each_sheet(take_chart_labels),
    cut_columns,
    read_in_order,
)
STAGES: tuple[Stage, ...] = (
    *PAGE_STAGES,
    study_habits,
    tie_footnotes,
    each_unit(gather_algorithms),
    each_unit(gather_equations),
    each_unit(split_passages),
    each_unit(mark_headings),
    mark_figures,
    build_blocks,
)


def start_draft(pages: list[Page], options: Options, beat: Callable[[], None]) -> Draft:
    memo = options.stock.memo if options.stock else Memo()
    sheets = [memo.recall(Sheet, page) for page in pages]
    return Draft(options, beat, memo, sheets, [], Habits(), [], [], [], [], [])


def run_stages(stages: Sequence[Stage], draft: Draft) -> Draft:
    for stage in stages:
        draft = stage(draft)
        draft.beat()
    return draft


def build_document(pages: list[Page], options: Options, progress: Progress) -> Document:
    """Pages from PDFium and from OCR are alike here."""
    beat = partial(progress, len(pages), len(pages))
    draft = run_stages(STAGES, start_draft(pages, options, beat))
    doubts = find_doubts(pages, draft.units, draft.decisions)
    return Document(
        draft.blocks,
        doubt_notices(draft.units, doubts),
        draft.omissions,
        doubts=doubts,
        decisions=draft.decisions + explain(draft.units),
        paging=Paging("page", page_labels(pages, draft.omissions)),
    )
