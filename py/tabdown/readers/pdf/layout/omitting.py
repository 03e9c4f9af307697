"""Takes furniture and overprints off their sheets, and keeps a record of each."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from tabdown.memo import Memo
from tabdown.model import Decision
from tabdown.notices import Omission
from tabdown.readers.pdf.elements.lines import Line, by_baseline, line_of
from tabdown.readers.pdf.elements.sheet import Sheet
from tabdown.readers.pdf.layout import overprints
from tabdown.readers.pdf.layout.furniture import find_furniture


def _leave_out(sheet: Sheet, lines: Sequence[Line], reason: str, rule: str) -> Sheet:
    if not lines:
        return sheet
    page, dropped = sheet.page, set(lines)
    omission = Omission(reason, " ".join(line.text for line in lines), (page.number,))
    decisions = [Decision(page.region(line), reason, rule) for line in lines]
    return sheet._replace(
        lines=[line for line in sheet.lines if line not in dropped],
        omissions=(*sheet.omissions, omission),
        decisions=(*sheet.decisions, *decisions),
    )


def _without_listing_numbers(sheet: Sheet) -> Sheet:
    numbered = overprints.find_listing_numbers(sheet.lines)
    if not numbered:
        return sheet
    parts = {
        line: [line_of(spans) for spans in (line.spans[:1], line.spans[1:]) if spans]
        for line in numbered
    }
    lines = [part for line in sheet.lines for part in parts.get(line, [line])]
    numbers = [own[0] for own in parts.values()]
    sheet = sheet._replace(lines=sorted(lines, key=by_baseline))
    return _leave_out(sheet, numbers, "line numbers", "counts the lines of a listing")


def drop_overprints(sheet: Sheet) -> Sheet:
    sheet = _without_listing_numbers(sheet)
    numbers = overprints.find_line_numbers(sheet.lines)
    sheet = _leave_out(sheet, numbers, "line numbers", "counts the lines")
    marks = overprints.find_watermarks(sheet.lines, sheet.em)
    return _leave_out(sheet, marks, "watermark", "is huge, pale and across other text")


def drop_furniture(sheets: list[Sheet], memo: Memo) -> list[Sheet]:
    sheets = list(sheets)
    for (index, kind, rule), found in groupby(
        list(find_furniture(sheets, memo)), lambda each: (each.sheet, each.kind, each.rule)
    ):
        lines = tuple(each.line for each in found)
        sheets[index] = memo.recall(_leave_out, sheets[index], lines, kind, rule)
    pages = [sheet.page for sheet in sheets]
    running = [omission.text for sheet in sheets for omission in sheet.omissions]
    labels = zip(
        overprints.find_margin_text(pages, running), overprints.find_logos(pages), strict=True
    )
    return [
        memo.recall(_without_labels, sheet, frozenset(map(id, a + b))) if a or b else sheet
        for sheet, (a, b) in zip(sheets, labels, strict=True)
    ]


def _without_labels(sheet: Sheet, ids: frozenset[int]) -> Sheet:
    page, reason = sheet.page, "margin text"
    labels = [label for label in page.turned_text + page.descriptions if id(label) in ids]
    turned, described = (
        [label for label in own if id(label) not in ids]
        for own in (page.turned_text, page.descriptions)
    )
    return sheet._replace(
        page=replace(page, turned_text=turned, descriptions=described),
        omissions=(
            *sheet.omissions,
            *(Omission(reason, label.text, (page.number,)) for label in labels),
        ),
        decisions=(
            *sheet.decisions,
            *(Decision(page.region(label), reason, "repeats") for label in labels),
        ),
    )
