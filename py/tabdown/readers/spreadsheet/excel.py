"""Excel workbooks, through calamine."""

import io
import re
import zipfile
from collections import defaultdict
from collections.abc import Iterable, Iterator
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
from tabdown.model import Paragraph, text_inlines
from tabdown.readers.losses import Loss
from tabdown.readers.ooxml.cell_values import spell_moment, spell_plain
from tabdown.readers.ooxml.markup import R, S, outermost
from tabdown.readers.ooxml.package import Part, open_package
from tabdown.readers.spreadsheet.drawings import drawing_blocks
from tabdown.readers.spreadsheet.sheet import (
    CHART,
    HIDDEN_SHEET,
    Formats,
    Place,
    Row,
    Sheet,
    Workbook,
)
from tabdown.readers.spreadsheet.sheet_xml import (
    PACKED_WIDTH,
    Survey,
    cited_bytes,
    place_of,
    read_styles,
    shared_string_sizes,
    survey,
)
from tabdown.readers.spreadsheet.xls_records import survey_xls
from tabdown.readers.spreadsheet.xls_text import CHART_SHAPE, PICTURE_SHAPE, Shapes

UNCALCULATED = Loss(
    "uncalculated-formulas",
    "formula",
    "Left out {} with no stored value; open the workbook in a spreadsheet program and save it.",
)
XLS_PICTURE = Loss("images-without-text", "picture", "Left out {}.")
_MOST_BYTES_PER_CHARACTER = 4
# Excel puts a notice for its old versions before the text of a threaded comment.
_THREAD_NOTICE = re.compile(r"\A\[Threaded comment\].*?\nComment:\s*", re.DOTALL)


def read_xls(data: bytes, workbook: Workbook) -> Iterator[Sheet]:
    surveyed = survey_xls(data, workbook)
    with _refusing():
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        if len(book.sheet_names) != len(surveyed):
            raise damaged("its list of sheets cannot be read")
        surveys = dict(zip(book.sheet_names, surveyed, strict=True))
        for name, kind in _visible_sheets(book, workbook):
            if kind == SheetTypeEnum.ChartSheet:
                workbook.losses.add(CHART)
                continue
            found = surveys[name]
            cells = book.get_sheet_by_name(name, load_merged_cells=True)
            sheet = _read_sheet(cells, workbook, found.formats)
            sheet.merges = dict(cells.merged_cell_ranges)
            for (number, column), text in found.moments.items():
                if column in sheet.rows.get(number, ()):
                    sheet.rows[number][column] = text
            _add_shapes(sheet, found.shapes, workbook)
            yield sheet


def read_xlsx(archive: Archive, workbook: Workbook) -> Iterator[Sheet]:
    parts = archive.markup()
    main, workbook.metadata = open_package(archive, "xl/workbook.xml")
    codes = read_styles(main)
    # Without styles calamine gives dates as numbers. It would make any before 1900 midnight.
    parts.pop(part_key(main.related("styles").name), None)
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
        visible = {
            each.name for each in book.sheets_metadata if each.visible == SheetVisibleEnum.Visible
        }
        for name, kind in _visible_sheets(book, workbook):
            if name not in surveys:
                raise damaged("its list of sheets cannot be read")
            sheet = Sheet(name)
            if kind == SheetTypeEnum.WorkSheet:
                sheet = _read_worksheet(book, name, surveys[name], workbook)
            _add_notes(sheet, sources[name], workbook)
            sheet.drawings = drawing_blocks(sources[name], visible, workbook)
            yield sheet


def _read_worksheet(book: CalamineWorkbook, name: str, found: Survey, workbook: Workbook) -> Sheet:
    # Each of these costs calamine another pass over the whole sheet.
    merged, linked = b"mergeCell" in found.xml, b"hyperlink" in found.xml
    cells = book.get_sheet_by_name(name, load_merged_cells=merged, load_hyperlinks=linked)
    sheet = _read_sheet(cells, workbook, found.formats, found.places)
    sheet.merges = dict(cells.merged_cell_ranges) if merged else {}
    sheet.links = found.links | {
        link.range[0]: f"{link.target}#{link.location}" if link.location else link.target
        for link in (cells.hyperlinks if linked else ())
        if link.target
    }
    workbook.losses.add(UNCALCULATED, count=found.uncalculated)
    return sheet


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
        is_panic = type(error).__name__ == "PanicException"
        if is_panic or isinstance(error, CalamineError | OSError | OverflowError):
            raise damaged("its sheets cannot be read") from None
        raise


def _visible_sheets(
    book: CalamineWorkbook, workbook: Workbook
) -> Iterator[tuple[str, SheetTypeEnum]]:
    workbook.sheets_in_all = len(book.sheets_metadata)
    for workbook.sheets_done, each in enumerate(book.sheets_metadata):
        workbook.progress(workbook.sheets_done, workbook.sheets_in_all)
        if each.visible != SheetVisibleEnum.Visible:
            workbook.losses.add(HIDDEN_SHEET, each.name)
        elif each.typ in (SheetTypeEnum.WorkSheet, SheetTypeEnum.ChartSheet):
            yield each.name, each.typ


def _read_sheet(
    cells: CalamineSheet, workbook: Workbook, formats: Formats, places: list[Place] | None = None
) -> Sheet:
    sheet = Sheet(cells.name)
    for number, values in _restored(cells, places) if places else _values(cells):
        row: Row = {}
        styled = formats.get(number, {})
        for column, value in values:
            if type(value) is str:
                if value := value.strip():
                    row[column] = value
            elif type(value) is float or type(value) is int:
                row[column] = styled.get(column, spell_plain)(value)
            elif value is not None:
                row[column] = _spell(value)
        workbook.add_row(sheet, number, row)
    return sheet


def _values(cells: CalamineSheet) -> Iterator[tuple[int, Iterable[tuple[int, object]]]]:
    """Each row's number, and its values with their columns."""
    if (start := cells.start) is None:
        return
    # Rows come from the top of the sheet, but columns from the first one in use.
    for number, row in enumerate(cells.iter_rows(preserve_errors=True, empty_as_none=True)):
        if row.count(None) < len(row):
            yield number, enumerate(row, start[1])


def _restored(
    cells: CalamineSheet, places: list[Place]
) -> Iterator[tuple[int, list[tuple[int, object]]]]:
    rows: defaultdict[int, dict[int, object]] = defaultdict(dict)
    for number, values in _values(cells):
        for column, value in values:
            if value is None:
                continue
            if (index := number * PACKED_WIDTH + column) >= len(places):
                raise damaged("a sheet's cells cannot be placed")
            rows[places[index][0]][places[index][1]] = value
    for number in sorted(rows):
        yield number, sorted(rows[number].items())


def _spell(value: object) -> str:
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, date | time | timedelta):
        return spell_moment(value)
    return value.value if isinstance(value, CellError) else str(value)


def _add_notes(sheet: Sheet, source: Part, workbook: Workbook) -> None:
    for comment in outermost(source.related("comments").root, (S + "comment",)):
        text = "".join(each.text or "" for each in comment.iter(S + "t"))
        workbook.add_note(sheet, place_of(comment.get("ref", "")), _THREAD_NOTICE.sub("", text))


def _add_shapes(sheet: Sheet, shapes: Shapes, workbook: Workbook) -> None:
    for place, text in shapes.notes.items():
        workbook.add_note(sheet, place, text)
    sheet.links = shapes.links
    sheet.drawings = [Paragraph(text_inlines(text)) for text in shapes.text_boxes if text]
    workbook.losses.add(CHART, count=shapes.kinds.count(CHART_SHAPE))
    workbook.losses.add(XLS_PICTURE, count=shapes.kinds.count(PICTURE_SHAPE))
