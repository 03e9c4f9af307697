"""The number format of each cell style in an Excel workbook."""

from collections.abc import Iterable

from tabdown.readers.ooxml.number_formats import NumberFormat, number_format

# Formats that a file cites by number alone. Its currency ones follow the reader's own country.
_DATES = (*range(14, 18), 22, *range(27, 32), 36, *range(50, 59), *range(71, 75), 77, 81)
_TIMES = (*range(18, 22), *range(32, 36), 45, 47, 75, 76, 78, 80)
_BUILT_IN = {
    **dict.fromkeys(_DATES, "yyyy-mm-dd"),
    **dict.fromkeys(_TIMES, "h:mm:ss"),
    **dict.fromkeys((46, 79), "[h]:mm:ss"),
    **dict.fromkeys((2, 4, 7, 8, 39, 40, 43, 44), "0.00"),
    9: "0%",
    10: "0.00%",
}


def style_formats(
    styles: Iterable[int], codes: dict[int, str], from_1904: bool
) -> dict[int, NumberFormat]:
    """By the index of the style, given the number of each style's format; plain ones left out."""
    known = _BUILT_IN | codes
    formats = (number_format(known.get(number, ""), from_1904) for number in styles)
    return {index: each for index, each in enumerate(formats) if not each.is_plain}
