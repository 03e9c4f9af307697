"""The number format and font of each cell style in an Excel workbook."""

from collections.abc import Iterable
from functools import cache, lru_cache

from tabdown.model import Style
from tabdown.readers.ooxml.number_formats import NumberFormat
from tabdown.readers.spreadsheet.sheet import UNSTYLED, CellStyle, Speller

# Formats that a file cites by number alone. Its currency ones follow the reader's own country.
_DATES = (*range(14, 18), 22, *range(27, 32), 36, *range(50, 59), *range(71, 75), 77, 81)
_TIMES = (*range(18, 22), *range(32, 36), 75, 76)
_BUILT_IN = {
    **dict.fromkeys(_DATES, "yyyy-mm-dd"),
    **dict.fromkeys(_TIMES, "h:mm:ss"),
    **dict.fromkeys((45, 47, 78, 80), "mm:ss"),
    **dict.fromkeys((46, 79), "[h]:mm:ss"),
    **dict.fromkeys((2, 4, 7, 8, 39, 40, 43, 44), "0.00"),
    9: "0%",
    10: "0.00%",
}
# Dates, prices and rates repeat down a column.
_REMEMBERED_NUMBERS = 4096


def cell_styles(
    styles: Iterable[tuple[int, Style]], codes: dict[int, str], from_1904: bool
) -> dict[int, CellStyle]:
    """By index, given the number of each style's format and its font; plain ones left out."""
    known = _BUILT_IN | codes

    @cache
    def speller(code: str) -> Speller:
        found = NumberFormat(code, from_1904)
        return UNSTYLED.spell if found.is_plain else lru_cache(_REMEMBERED_NUMBERS)(found.spell)

    made = (CellStyle(speller(known.get(number, "")), font) for number, font in styles)
    return {index: each for index, each in enumerate(made) if each != UNSTYLED}
