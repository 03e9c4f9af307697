"""Decides how many rows of text are a table's header."""

from collections import Counter
from functools import cached_property
from itertools import takewhile
from typing import NamedTuple

from tabdown.model import BOLD
from tabdown.readers.pdf.elements.decisions import Rules
from tabdown.readers.pdf.elements.lines import Line
from tabdown.readers.pdf.elements.measures import MAJORITY, MOST, TIGHT_PITCH
from tabdown.readers.pdf.elements.wording import DIGIT, is_amount, is_period
from tabdown.readers.pdf.tables.text_rows import TextRow

_MAX_LINES = 9  # of a header: narrow columns wrap their names word by word
_MAX_NAME = 30  # characters in the name of a column that nothing else marks as one


class Header(NamedTuple):
    lines: int
    rule: str
    is_plain: bool  # only its place makes it a header


class _Table:
    def __init__(self, rows: list[TextRow], width: int, first_record: int) -> None:
        self.rows, self.width, self.first_record = rows, width, first_record

    @cached_property
    def numeric(self) -> set[int]:
        """The columns that are mostly amounts, judged by the lower rows."""
        lower = self.rows[min(len(self.rows) // 2, _MAX_LINES) :]
        filled = Counter(column for row in lower for column in row.lines)
        amounts = Counter(column for row in lower for column in row.amounts)
        return {column for column, count in amounts.items() if count > MAJORITY * filled[column]}

    @cached_property
    def body_look(self) -> tuple[int, int]:
        lower = self.rows[max(len(self.rows) // 2, 1) :]
        looks = Counter(
            _look(line) for row in lower for column, line in row.lines.items() if column
        )
        return max(looks, key=looks.__getitem__, default=(0, 0))

    @cached_property
    def dated(self) -> set[int]:
        """The columns that have years or dates as their values."""
        last = [row for row in self.rows[1:] if len(row.lines) > 1][-2:]
        return {column for row in last for column in _periods(row)}

    def has_data(self, row: TextRow) -> bool:
        """Whether it has a number that could not be the name of its column."""
        values = row.amounts - (_periods(row) - self.dated)
        return any(DIGIT.search(row.lines[column].text) for column in values)

    def stands_out(self, row: TextRow) -> bool:
        names = [line for column, line in row.lines.items() if column] or [row.lines[0]]
        return all(_look(line) != self.body_look for line in names)

    @cached_property
    def ruled_off(self) -> int:
        """The number of rows above the first ruling that runs below all the names."""
        for index, row in enumerate(self.rows[: _MAX_LINES + 1]):
            if len(row.ruled - {0}) >= MOST * (self.width - 1) and not all(
                each.is_label for each in self.rows[:index]
            ):
                above = self.rows[:index]
                return (
                    index
                    if sum(0 in each.lines and self.has_data(each) for each in above) < 2
                    else 0
                )
        return 0

    @cached_property
    def first_lines(self) -> list[TextRow]:
        return self.rows[: self.ruled_off or self.first_record]


def _look(line: Line) -> tuple[int, int]:
    return line.style & BOLD, line.main.colour


def _is_set_differently(table: _Table) -> bool:
    row = ([row for row in table.first_lines if not row.is_label] or table.first_lines)[-1]
    is_total = table.has_data(row) and 0 in row.lines and not table.ruled_off
    return table.stands_out(row) and not is_total


def _has_an_empty_corner(table: _Table) -> bool:
    rows = table.first_lines
    labelled = sum(0 in row.lines for row in table.rows) > len(table.rows) / 2
    return (
        labelled
        and not any(0 in row.lines for row in rows)
        and (bool(table.ruled_off) or not any(map(table.has_data, rows)) or len(rows[-1].lines) > 2)
    )


def _holds_amounts(table: _Table) -> bool:
    rows = table.first_lines
    names = sum(
        not is_amount(line.text) for row in rows for column, line in row.lines.items() if column
    )
    amounts = sum(len(row.amounts) for row in rows if table.has_data(row))
    return amounts > 0 and (amounts >= names or not table.ruled_off or len(rows) == 1)


def _is_a_field_and_its_value(table: _Table) -> bool:
    label = table.rows[0].lines.get(0)
    return label is not None and label.text.endswith(":") and not table.numeric


def _names_columns_of_amounts(table: _Table) -> bool:
    return any(not table.numeric.isdisjoint(row.lines) for row in table.first_lines)


def _is_ruled_off_alone(table: _Table) -> bool:
    rest = table.rows[table.ruled_off + 1 :]
    return bool(table.ruled_off and rest) and not any(row.ruled for row in rest[:-1])


def _has_short_names(table: _Table) -> bool:
    lines = [line for row in table.first_lines for line in row.lines.values()]
    short = all(len(line.text) < _MAX_NAME and not is_amount(line.text) for line in lines)
    below = {
        line.text for row in table.rows[len(table.first_lines) :] for line in row.lines.values()
    }
    recur = sum(line.text in below for line in lines)
    return table.width > 2 and short and len(lines) > 1 and 2 * recur < len(lines)


# The verdict is None for a header that may as well be data.
_HAS_HEADER: Rules[_Table, bool | None] = Rules(
    (_is_set_differently, True),
    (_has_an_empty_corner, True),
    (_holds_amounts, False),
    (_is_a_field_and_its_value, False),
    (_names_columns_of_amounts, True),
    (_is_ruled_off_alone, True),
    (_has_short_names, None),
    otherwise=("looks like the other rows", False),
)


class _Next(NamedTuple):
    """The row of text below what is known to be header."""

    table: _Table
    above: list[TextRow]
    row: TextRow


def _is_a_section_name(case: _Next) -> bool:
    return case.row.is_label


def _divides_a_group(case: _Next) -> bool:
    """Whether it has several names under one, and leaves the label to the row above or has none."""
    row = case.row
    lowest = {
        c: p for each in case.above for p in each.pieces for c in range(max(p.first, 1), p.last + 1)
    }
    groups = Counter(lowest[column] for column in row.lines if column in lowest)
    fewer_names = len(set(lowest.values())) < len(row.lines.keys() - {0})
    if not (fewer_names or any(count > 1 for count in groups.values())):
        return False
    if 0 not in row.lines:
        return (
            not case.table.has_data(row)
            or case.table.stands_out(row)
            or (len(row.amounts) > 2 and 0 in case.table.rows[-1].lines)
        )
    unnamed = not any(0 in each.lines for each in case.above)
    return not case.table.has_data(row) and (
        case.table.stands_out(row) or (unnamed and not row.amounts - _periods(row))
    )


def _periods(row: TextRow) -> set[int]:
    return {column for column in row.amounts if is_period(row.lines[column].text)}


def _has_amounts(case: _Next) -> bool:
    return case.table.has_data(case.row)


def _is_set_like_the_header(case: _Next) -> bool:
    line, above = case.row.pieces[-1].line, case.above[-1].pieces[-1].line
    return case.table.stands_out(case.row) and _look(line) == _look(above)


def _names_amounts_further(case: _Next) -> bool:
    row, upper = case.row, case.above[-1]
    named = [
        piece.line.text
        for piece in row.pieces
        if not case.table.numeric.isdisjoint(range(piece.first, piece.last + 1))
    ]
    if not named or any(
        (is_amount(text) or DIGIT.match(text)) and not is_period(text) for text in named
    ):
        return False
    if 0 not in row.lines or all(map(is_period, named)):
        return True
    alike = _look(row.pieces[-1].line) == _look(upper.pieces[-1].line)
    wraps = not row.ruled and row.baseline - upper.baseline < TIGHT_PITCH * row.size
    unnamed = not any(0 in each.lines for each in case.above)
    return (
        alike
        and len(named) > len(case.table.numeric) / 2
        and (unnamed or (wraps and not case.table.ruled_off))
    )


_IS_MORE_HEADER: Rules[_Next, bool] = Rules(
    (_is_a_section_name, False),
    (_divides_a_group, True),
    (_has_amounts, False),
    (_is_set_like_the_header, True),
    (_names_amounts_further, True),
    otherwise=("is a row like the others", False),
)


def _rest_of_band(table: _Table, rows: list[TextRow]) -> int:
    """The lines of names that are left before the next ruling."""
    band = list(takewhile(lambda row: not row.ruled, rows[:_MAX_LINES]))
    closed = len(band) < min(len(rows), _MAX_LINES)
    return (
        len(band) if closed and not any(table.has_data(row) or row.is_label for row in band) else 0
    )


def find_header(rows: list[TextRow], width: int, first_record: int) -> Header:
    """`first_record` is the number of lines that the first row would have as data."""
    table = _Table(rows, width, first_record)
    verdict, rule = _HAS_HEADER.decide(table)
    if verdict is False:
        return Header(0, rule, False)
    count = len(table.first_lines)
    while count < min(len(rows) - 1, _MAX_LINES):
        # The name of the first column may stand on a line of its own, among the others.
        step = 1 + (rows[count].is_label and not rows[count].ruled and count + 2 < len(rows))
        if not _IS_MORE_HEADER.decide(_Next(table, rows[:count], rows[count + step - 1])).verdict:
            break
        count += step
        count += _rest_of_band(table, rows[count:]) if rows[count - step].ruled else 0
    while count > 1 and rows[count - 1].is_label and not table.ruled_off:
        count -= 1
    return Header(count, rule, verdict is None and count == len(table.first_lines))
