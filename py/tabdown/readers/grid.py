"""Tables of plain text, as charts, spreadsheets and CSV files hold them."""

import re
from collections.abc import Iterable

from tabdown.errors import ConversionError
from tabdown.limits import Limits
from tabdown.model import PLAIN, Cell, Inline, LineBreak, Paragraph, Table, Text

# A cell takes far more memory than its text, so the limit on characters also bounds cells.
CHARACTERS_PER_CELL = 8
_QUANTITY = re.compile(r"[-+(]?[$€£¥]? ?\d[\d.,:/ -]*[%)]?")


def is_quantity(text: str) -> bool:
    """Whether a cell holds a number, a date or a time, which headers seldom do."""
    return bool(_QUANTITY.fullmatch(text))


def check_cells(count: int, limits: Limits) -> None:
    most = limits.characters // CHARACTERS_PER_CELL
    if count > most:
        raise ConversionError(
            "too-many-cells",
            f"This has more table cells than the limit of {most:,}; convert it in parts.",
        )


def text_inlines(text: str, link: str | None = None) -> list[Inline]:
    if text.isprintable():
        return [Text(text, PLAIN, link)]
    inlines: list[Inline] = []
    for line in text.splitlines():
        inlines += LineBreak(), Text(line, link=link)
    return inlines[1:]


def text_cell(text: str, link: str | None = None) -> Cell:
    return Cell([Paragraph(text_inlines(text, link))] if text else [])


def text_table(rows: Iterable[Iterable[str]]) -> Table:
    return Table([[text_cell(text) for text in row] for row in rows])
