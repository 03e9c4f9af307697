"""OpenDocument spreadsheets.

calamine gives no merged cells for these, and expands every repeated cell as it opens the file,
so that a few hundred bytes could take gigabytes.
"""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import datetime
from xml.etree.ElementTree import Element

from tabdown.intake.archive import Archive
from tabdown.model import Image, Paragraph, text_inlines
from tabdown.readers.dublin_core import read_metadata
from tabdown.readers.grid import Figure, check_cells
from tabdown.readers.losses import PICTURE, Loss
from tabdown.readers.ooxml.cell_values import spell_moment, spell_plain
from tabdown.readers.ooxml.markup import integer, outermost
from tabdown.readers.ooxml.number_formats import SIGNS
from tabdown.readers.spreadsheet.sheet import HIDDEN_SHEET, Row, Sheet, Workbook, encrypted

CHART_OR_OBJECT = Loss(
    "embedded-objects",
    "embedded object",
    "Left out {}, such as a chart; save the workbook as .xlsx to keep charts.",
)
_OFFICE, _TABLE, _TEXT, _STYLE, _DRAW = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}"
    for name in ("office", "table", "text", "style", "drawing")
)
_CELL, _PARAGRAPH, _COMMENT = _TABLE + "table-cell", _TEXT + "p", _OFFICE + "annotation"
_SPACES = {_TEXT + "s": " ", _TEXT + "tab": " ", _TEXT + "line-break": "\n"}
_PICTURE, _OBJECTS = _DRAW + "image", (_DRAW + "object", _DRAW + "object-ole")
_SVG = "{urn:oasis:names:tc:opendocument:xmlns:svg-compatible:1.0}"
# A unit, the digits with the separators of any country, and a unit.
_SHOWN = re.compile(r"(\D*)(\d{1,30}(?:[.,'’\s]\d{1,30}){0,10})(\D*)")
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
            _add_drawings(sheet, element, workbook)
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
                workbook.add_note(sheet, (number, column), _text(child))
            elif child.tag.startswith(_DRAW):
                _add_drawings(sheet, [child], workbook)
            elif (link := child.find(_TEXT + "a")) is not None:
                sheet.links[number, column] = link.get(_ADDRESS, "")
        column += repeats
    return row


def _add_drawings(sheet: Sheet, shapes: Iterable[Element], workbook: Workbook) -> None:
    for shape in shapes:
        alt = shape.findtext(_SVG + "desc") or shape.findtext(_SVG + "title")
        if text := "\n".join(map(_line, outermost(shape, (_PARAGRAPH,)))).strip():
            sheet.drawings.append(Paragraph(text_inlines(text)))
        if alt:
            sheet.drawings.append(Paragraph([Image(alt)]))
        if objects := len(list(outermost(shape, _OBJECTS))):
            workbook.losses.add(CHART_OR_OBJECT, count=objects)
        elif not alt and any(True for _ in outermost(shape, (_PICTURE,))):
            workbook.losses.add(PICTURE)


def _count(element: Element, name: str) -> int:
    return max(integer(element.get(_TABLE + name)), 1)


def _value(cell: Element) -> str:
    """Numbers and dates from their stored values, and anything else as it is shown."""
    kind = cell.get(_OFFICE + "value-type")
    shown = _text(cell)
    with suppress(ValueError):
        if kind in ("float", "currency") and not shown.startswith("#"):
            return _number(float(cell.get(_OFFICE + "value", "")), shown)
        if kind == "percentage" and not shown:
            return spell_plain(100 * float(cell.get(_OFFICE + "value", ""))) + "%"
        if kind == "date":
            return spell_moment(datetime.fromisoformat(cell.get(_OFFICE + "date-value", "")))
    if kind == "boolean":
        return cell.get(_OFFICE + "boolean-value", shown).upper()
    return shown or cell.get(f"{_OFFICE}{kind}-value", "")


def _number(value: float, shown: str) -> str:
    """The stored digits with the unit that is shown; a code or a scaled number stays as shown."""
    plain = spell_plain(value)
    if shown == plain or not any(map(str.isalnum, shown)) or "E+" in shown or "E-" in shown:
        return plain
    match = _SHOWN.fullmatch(shown)
    if not match:
        return Figure(shown) if any(map(str.isdigit, shown)) else shown
    groups = re.findall(r"\d+", match[2])
    digits = int("".join(groups))
    for decimals in (0, len(groups[-1])) if len(groups) > 1 else (0,):
        is_padded = groups[0].startswith("0") and len(groups[0]) > 1
        if abs(abs(value) * 10**decimals - digits) < 1 and not is_padded:
            before, after = (SIGNS.sub("", each) for each in (match[1], match[3]))
            if not (before + after).strip():
                return plain
            whole, _, fraction = plain.lstrip("-").partition(".")
            number = f"{whole}.{fraction:0<{decimals}}".rstrip(".") if "e" not in plain else plain
            return Figure(f"{'-' * (value < 0)}{before.lstrip()}{number}{after}".strip())
    return Figure(shown)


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
