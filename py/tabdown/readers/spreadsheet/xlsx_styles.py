"""The formats and fonts of an .xlsx workbook's cells, and of the runs within their text."""

import re
from functools import lru_cache

from tabdown.model import BOLD, ITALIC, PLAIN, STRIKE, SUBSCRIPT, SUPERSCRIPT, Style
from tabdown.readers.ooxml.markup import OFF, S, integer, local_name
from tabdown.readers.ooxml.package import Part
from tabdown.readers.spreadsheet.formats import cell_styles
from tabdown.readers.spreadsheet.rich_text import in_font, join_runs
from tabdown.readers.spreadsheet.sheet import CellStyle

_SWITCHES = {"b": BOLD, "i": ITALIC, "strike": STRIKE}
_POSITIONS = {"superscript": SUPERSCRIPT, "subscript": SUBSCRIPT}
_RUN = re.compile(
    rb"(<(?:\w++:)?r>\s*+(?:<(?:\w++:)?rPr\s*+/>|<(?:\w++:)?rPr>(.{0,2000}?)</(?:\w++:)?rPr>)?+"
    rb"\s*+<(?:\w++:)?t(?:\s[^<>/]*+)?>)",
    re.DOTALL,
)
_SETTING = re.compile(r"""<(?:\w++:)?(\w++)(?:\s++val\s*+=\s*+["'](\w++))?""")
# calamine joins a cell's runs, so each is marked with its style in the text that calamine gets.
# The marks are among the code points that Unicode reserves for a program's own use.
_FIRST_MARK, _CELLS_FONT = 0xFDD0, 0xFDEF
_MARKED_RUN = re.compile("([\ufdd0-\ufdef]?)([^\ufdd0-\ufdef]++)")
_MARK = re.compile("[\ufdd0-\ufdef]")


def read_styles(main: Part) -> dict[bytes, CellStyle]:
    """Those that are not plain, by their index as a cell cites it."""
    root = main.related("styles").root
    codes = {
        integer(each.get("numFmtId")): each.get("formatCode", "")
        for each in root.iterfind(f"{S}numFmts/{S}numFmt")
    }
    fonts = {
        index: sum({_setting(local_name(each.tag), each.get("val")) for each in font})
        for index, font in enumerate(root.iterfind(f"{S}fonts/{S}font"))
    }
    styles = (
        (integer(each.get("numFmtId")), fonts.get(integer(each.get("fontId")), PLAIN))
        for each in root.iterfind(f"{S}cellXfs/{S}xf")
    )
    settings = main.root.find(S + "workbookPr")
    from_1904 = settings is not None and settings.get("date1904") in ("1", "true")
    return {b"%d" % index: each for index, each in cell_styles(styles, codes, from_1904).items()}


def mark_runs(xml: bytes) -> bytes:
    return _RUN.sub(lambda run: run[1] + _mark(run[2]), xml) if b"rPr" in xml else xml


def read_marked(text: str, font: Style) -> str:
    """The text of a cell in this font, from what calamine gives for it."""
    if text.isascii() or not _MARK.search(text):
        return in_font(text.strip(), font)
    return join_runs(
        (run, font if mark in ("", chr(_CELLS_FONT)) else ord(mark) - _FIRST_MARK)
        for mark, run in _MARKED_RUN.findall(text)
    )


@lru_cache(maxsize=256)
def _mark(properties: bytes | None) -> bytes:
    if properties is None:
        return chr(_CELLS_FONT).encode()
    settings = _SETTING.findall(properties.decode("latin-1"))
    return chr(_FIRST_MARK + sum({_setting(*each) for each in settings})).encode()


def _setting(name: str, value: str | None) -> Style:
    if name == "vertAlign":
        return _POSITIONS.get(value or "", PLAIN)
    return PLAIN if value in OFF else _SWITCHES.get(name, PLAIN)
