"""Tells which formulas of an .xlsx workbook were never calculated."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from tabdown.readers.ooxml.markup import OFF, S, attribute
from tabdown.readers.ooxml.package import Part
from tabdown.readers.spreadsheet.sheet import UNCALCULATED, UNSURE_ZERO, Workbook

# The end of a formula, and the result that follows it.
_RESULT = re.compile(
    rb"(</(?:\w++:)?f>|<(?:\w++:)?f\s[^<>]*/>)\s*+"
    rb"(?:<(?:\w++:)?v>([^<]*+)</(?:\w++:)?v>|<(?:\w++:)?v ?/>)?+(?=\s*+</(?:\w++:)?c>)"
)
_EMPTY_TEXT_RESULT = re.compile(
    rb't="str"[^<>]*+><(?:\w++:)?f(?:[^<>]*/>|[^<>]*+>[^<]*+<[^<>]*+>)\s*+<(?:\w++:)?v(?: ?/>|></)'
)
_ZEROS = (b"0", b"0.0")


class Results(NamedTuple):
    missing: int
    zeros: int
    others: int


def count_results(xml: bytes) -> Results:
    if b"f>" not in xml:
        return Results(0, 0, 0)
    values = [value for _, value in _RESULT.findall(xml)]
    empty, zeros = values.count(b""), sum(map(values.count, _ZEROS))
    missing = max(empty - len(_EMPTY_TEXT_RESULT.findall(xml)), 0) if empty else 0
    return Results(missing, zeros, len(values) - empty - zeros)


class Formulas:
    """A program that cannot calculate stores 0 for each, and asks for the work to be done."""

    def __init__(self, main: Part, sheets: Iterable[Results]) -> None:
        self._is_stale = (attribute(main.root, S + "calcPr", "fullCalcOnLoad") or "0") not in OFF
        self._zeros_are_fillers = self._is_stale and not any(each.others for each in sheets)

    def without_fillers(self, xml: bytes) -> bytes:
        return _RESULT.sub(rb"\1", xml) if self._zeros_are_fillers else xml

    def report(self, results: Results, workbook: Workbook) -> None:
        workbook.losses.add(UNCALCULATED, count=results.missing)
        if self._is_stale:
            loss = UNCALCULATED if self._zeros_are_fillers else UNSURE_ZERO
            workbook.losses.add(loss, count=results.zeros)
