"""OpenDocument spreadsheets.

calamine gives no merged cells for these, and expands every repeated cell as it opens the file,
so that a few hundred bytes could take gigabytes.
"""

from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from xml.etree.ElementTree import Element

from tabdown.intake.archive import Archive
from tabdown.model import Paragraph
from tabdown.readers.dublin_core import read_metadata
from tabdown.readers.grid import check_cells, text_inlines
from tabdown.readers.ooxml.cell_values import spell_moment, spell_plain
from tabdown.readers.ooxml.markup import integer, outermost
from tabdown.readers.spreadsheet.sheet import HIDDEN_SHEET, Row, Sheet, Workbook, encrypted

_OFFICE, _TABLE, _TEXT, _STYLE, _DRAW = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}"
    for name in ("office", "table", "text", "style", "drawing")
)
_CELL, _PARAGRAPH, _COMMENT = _TABLE + "table-cell", _TEXT + "p", _OFFICE + "annotation"
_SPACES = {_TEXT + "s": " ", _TEXT + "tab": " ", _TEXT + "line-break": "\n"}
_ADDRESS = "{http://www.w3.org/1999/xlink}href"


def read_ods(archive: Archive, workbook: Workbook) -> Iterator[Sheet]:
    if b"encryption-data" in archive.read("META-INF/manifest.xml"):
        raise encrypted()
    workbook.metadata = read_metadata(archive.xml("meta.xml"))
    content = archive.xml("content.xml")
    hidden = {
        style.get(_STYLE + "name")
        for style in content.iter(_STYLE + "style")
        if any(each.get(_TABLE + "display") == "false" for each in style)
    }
    tables = list(outermost(content, (_TABLE + "table",)))
    workbook.sheets_in_all = len(tables)
    for workbook.sheets_done, table in enumerate(tables):
        name = table.get(_TABLE + "name", "")
        if table.get(_TABLE + "style-name", "") in hidden:
            workbook.losses.add(HIDDEN_SHEET, name)
        else:
            yield _read_sheet(Sheet(name), table, workbook)


def _read_sheet(sheet: Sheet, table: Element, workbook: Workbook) -> Sheet:
    number = 0
    for element in outermost(table, (_TABLE + "table-row", _TABLE + "shapes")):
        if element.tag == _TABLE + "shapes":
            _add_text_box(sheet, element)
            continue
        row = _read_row(sheet, element, number, workbook)
        repeats = _count(element, "number-rows-repeated")
        if row:
            check_cells(repeats * len(row), workbook.options.limits)
            for repeat in range(repeats):
                workbook.add_row(sheet, number + repeat, row)
        number += repeats
    return sheet


def _read_row(sheet: Sheet, element: Element, number: int, workbook: Workbook) -> Row:
    row: Row = {}
    column = 0
    for cell in element:
        repeats = _count(cell, "number-columns-repeated")
        if cell.tag == _CELL and (text := _value(cell)):
            check_cells(len(row) + repeats, workbook.options.limits)
            row.update(dict.fromkeys(range(column, column + repeats), text))
            down, across = (_count(cell, f"number-{way}-spanned") for way in ("rows", "columns"))
            if down > 1 or across > 1:
                sheet.merges[number, column] = number + down - 1, column + across - 1
        for child in cell:
            if child.tag == _COMMENT:
                notes = workbook.losses.plain_comment(_text(child), workbook.options.comments)
                sheet.notes.update({(number, column): notes} if notes else {})
            elif child.tag.startswith(_DRAW):
                _add_text_box(sheet, child)
            elif (link := child.find(_TEXT + "a")) is not None:
                sheet.links[number, column] = link.get(_ADDRESS, "")
        column += repeats
    return row


def _add_text_box(sheet: Sheet, shape: Element) -> None:
    if text := "\n".join(map(_line, outermost(shape, (_PARAGRAPH,)))).strip():
        sheet.text_boxes.append(Paragraph(text_inlines(text)))


def _count(element: Element, name: str) -> int:
    return max(integer(element.get(_TABLE + name)), 1)


def _value(cell: Element) -> str:
    """Numbers and dates from their stored values, and anything else as it is shown."""
    kind = cell.get(_OFFICE + "value-type")
    shown = _text(cell)
    with suppress(ValueError):
        if kind in ("float", "currency") and not shown.startswith("#"):
            return spell_plain(float(cell.get(_OFFICE + "value", "")))
        if kind == "percentage" and not shown:
            return spell_plain(100 * float(cell.get(_OFFICE + "value", ""))) + "%"
        if kind == "date":
            return spell_moment(datetime.fromisoformat(cell.get(_OFFICE + "date-value", "")))
    if kind == "boolean":
        return cell.get(_OFFICE + "boolean-value", shown).upper()
    return shown or cell.get(f"{_OFFICE}{kind}-value", "")


def _text(parent: Element) -> str:
    return "\n".join(map(_line, parent.findall(_PARAGRAPH))).strip()


def _line(paragraph: Element) -> str:
    if not len(paragraph):
        return paragraph.text or ""
    pieces = []
    pending: list[Element | str] = [paragraph]
    while pending:
        each = pending.pop()
        if isinstance(each, str):
            pieces.append(each)
        else:
            pieces.append(_SPACES.get(each.tag) or each.text or "")
            for child in reversed(each):
                pending += child.tail or "", child
    return "".join(pieces)
