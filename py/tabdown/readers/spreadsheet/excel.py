"""Excel workbooks, through calamine."""

import io
import zipfile
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date, time, timedelta

from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    CellError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from tabdown.intake.archive import Archive
from tabdown.intake.damage import damaged
from tabdown.intake.zip_directory import part_key
from tabdown.model import Paragraph, Text
from tabdown.readers.losses import Loss
from tabdown.readers.ooxml.cell_values import spell_formatted, spell_moment, spell_plain
from tabdown.readers.ooxml.markup import R, S, drawing_text, outermost
from tabdown.readers.ooxml.package import Part, open_package
from tabdown.readers.spreadsheet.sheet import HIDDEN_SHEET, Place, Row, Sheet, Workbook
from tabdown.readers.spreadsheet.sheet_xml import (
    PACKED_WIDTH,
    cited_bytes,
    meaningful_formats,
    place_of,
    shared_string_sizes,
    survey,
)
from tabdown.readers.spreadsheet.xls_records import survey_xls

UNCALCULATED = Loss(
    "uncalculated-formulas",
    "formula",
    "Left out {} with no stored value; open the workbook in a spreadsheet program and save it.",
)
_MOST_BYTES_PER_CHARACTER = 4
_SHAPE = "{http://schemas.openxmlformats.org/drawingml/2006/spreadsheetDrawing}sp"


def read_xls(data: bytes, workbook: Workbook) -> Iterator[Sheet]:
    surveyed = survey_xls(data)
    with _refusing():
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        formats = dict(zip(book.sheet_names, surveyed, strict=False))
        for name in _visible_sheets(book, workbook):
            cells = book.get_sheet_by_name(name, load_merged_cells=True)
            yield _read_sheet(cells, workbook, formats.get(name, {}))


def read_xlsx(archive: Archive, workbook: Workbook) -> Iterator[Sheet]:
    parts = archive.markup()
    main, workbook.metadata = open_package(archive, "xl/workbook.xml")
    codes = meaningful_formats(main.related("styles").root)
    listed = main.root.findall("{*}sheets/{*}sheet")
    sources = {each.get("name", ""): main.follow(each.get(R + "id")) for each in listed}
    if len(sources) < len(listed):
        raise damaged("two of its sheets have the same name")
    sizes = shared_string_sizes(parts.get("xl/sharedstrings.xml", b""))
    surveys = {}
    for name, source in sources.items():
        xml = archive.read(source.name)
        workbook.options.limits.check_characters(
            cited_bytes(xml, sizes) // _MOST_BYTES_PER_CHARACTER
        )
        surveys[name] = survey(xml, codes, workbook.pulse)
        if xml and source.name:
            parts[part_key(source.name)] = surveys[name].xml
    with _refusing():
        book = CalamineWorkbook.from_filelike(_repacked(parts))
        for name in _visible_sheets(book, workbook):
            if name not in surveys:
                raise damaged("its list of sheets cannot be read")
            cells = book.get_sheet_by_name(name, load_merged_cells=True, load_hyperlinks=True)
            sheet = _read_sheet(cells, workbook, surveys[name].formats, surveys[name].places)
            sheet.links = {link.range[0]: link.target for link in cells.hyperlinks if link.target}
            workbook.losses.add(UNCALCULATED, count=surveys[name].uncalculated)
            _add_annotations(sheet, sources[name], workbook)
            yield sheet


def _repacked(parts: dict[str, bytes]) -> io.BytesIO:
    """calamine unpacks for itself, so it gets only parts that the archive guard has measured."""
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    packed.seek(0)
    return packed


@contextmanager
def _refusing() -> Iterator[None]:
    try:
        yield
    except BaseException as error:
        # A panic in calamine arrives as an exception whose class cannot be imported.
        if isinstance(error, CalamineError | OSError) or type(error).__name__ == "PanicException":
            raise damaged("its sheets cannot be read") from None
        raise


def _visible_sheets(book: CalamineWorkbook, workbook: Workbook) -> Iterator[str]:
    workbook.sheets_in_all = len(book.sheets_metadata)
    for workbook.sheets_done, each in enumerate(book.sheets_metadata):
        if each.visible != SheetVisibleEnum.Visible:
            workbook.losses.add(HIDDEN_SHEET, each.name)
        elif each.typ == SheetTypeEnum.WorkSheet:
            yield each.name


def _read_sheet(
    cells: CalamineSheet,
    workbook: Workbook,
    formats: dict[Place, str],
    places: list[Place] | None = None,
) -> Sheet:
    sheet = Sheet(cells.name, merges=dict(cells.merged_cell_ranges))
    rows = _restored(cells, places) if places else _values(cells)
    for number, values in rows:
        row: Row = {}
        for column, value in values:
            if isinstance(value, str):
                if value := value.strip():
                    row[column] = value
            else:
                row[column] = _spell(value, formats.get((number, column)))
        workbook.add_row(sheet, number, row)
    return sheet


def _values(cells: CalamineSheet) -> Iterator[tuple[int, list[tuple[int, object]]]]:
    """Each row's number, and its values with their columns."""
    if cells.start is None:
        return
    # Rows come from the top of the sheet, but columns from the first one in use.
    for number, row in enumerate(cells.iter_rows(preserve_errors=True, empty_as_none=True)):
        if row.count(None) < len(row):
            yield number, [each for each in enumerate(row, cells.start[1]) if each[1] is not None]


def _restored(
    cells: CalamineSheet, places: list[Place]
) -> Iterator[tuple[int, list[tuple[int, object]]]]:
    rows: defaultdict[int, dict[int, object]] = defaultdict(dict)
    for number, values in _values(cells):
        for column, value in values:
            if (index := number * PACKED_WIDTH + column) >= len(places):
                raise damaged("a sheet's cells cannot be placed")
            rows[places[index][0]][places[index][1]] = value
    for number in sorted(rows):
        yield number, sorted(rows[number].items())


def _spell(value: object, code: str | None) -> str:
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, (float, int)):
        return spell_formatted(value, code) if code else spell_plain(value)
    if isinstance(value, date | time | timedelta):
        return spell_moment(value)
    return value.value if isinstance(value, CellError) else str(value)


def _add_annotations(sheet: Sheet, source: Part, workbook: Workbook) -> None:
    for comment in outermost(source.related("comments").root, (S + "comment",)):
        text = "".join(each.text or "" for each in comment.iter(S + "t"))
        if notes := workbook.losses.plain_comment(text, workbook.options.comments):
            sheet.notes[place_of(comment.get("ref", ""))] = notes
    shapes = outermost(source.related("drawing").root, (_SHAPE,))
    sheet.text_boxes = [Paragraph([Text(text)]) for text in map(drawing_text, shapes) if text]
