"""Tables of plain text, as charts, spreadsheets and CSV files hold them."""

import re
from collections.abc import Iterable

from tabdown.errors import ConversionError
from tabdown.limits import Limits
from tabdown.model import PLAIN, Cell, Inline, LineBreak, Paragraph, Table, Text

# A cell takes far more memory than its text, so the limit on characters also bounds cells.
CHARACTERS_PER_CELL = 8
_QUANTITY = re.compile(r"[-+(]?[$€£¥]? ?-?\d[\d.,:/ \xa0-]*[%$€£¥]?\)?")


class Figure(str):
    """The text of a number, with a unit or in a pattern that could hide that it is one."""

    __slots__ = ()


def is_quantity(text: str) -> bool:
    """Whether a cell holds a number, a date or a time, which headers seldom do."""
    return isinstance(text, Figure) or bool(_QUANTITY.fullmatch(text))


def check_cells(count: int, limits: Limits) -> None:
    most = limits.characters // CHARACTERS_PER_CELL
    if count > most:
        raise ConversionError(
            "too-many-cells",
            f"This has more table cells than the limit of {most:,}; convert it in parts.",
        )


def text_inlines(text: str, link: str | None = None) -> list[Inline]:
    if text.isprintable():
        return [Text(str(text), PLAIN, link)]
    inlines: list[Inline] = []
    for line in text.splitlines():
        inlines += LineBreak(), Text(line, link=link)
    return inlines[1:]


class _Cells(dict[str, Cell]):
    """Building cells is most of a large table's cost, so equal ones are built once."""

    def __missing__(self, text: str) -> Cell:
        cell = self[text] = Cell([Paragraph(text_inlines(text))] if text else [])
        return cell


def text_table(rows: Iterable[Iterable[str]]) -> Table:
    cell_of = _Cells().__getitem__
    return Table([list(map(cell_of, row)) for row in rows])
