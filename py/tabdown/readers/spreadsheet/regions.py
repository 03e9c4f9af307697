"""Finds the blocks of cells on a sheet: titles, and tables that empty rows and columns divide."""

from bisect import bisect_right
from collections.abc import Iterator
from itertools import islice, pairwise
from typing import NamedTuple

from tabdown.readers.grid import is_quantity
from tabdown.readers.spreadsheet.sheet import Place, Row, Rows, Sheet

# A wider gap than this is never just a spacer inside one table.
WIDEST_SPACER = 2
# A column of up to this many words stands above or below a table as its title or its notes.
MOST_TITLE_LINES = 5
# Cuts across and down alternate; real sheets need no more than this many rounds.
MOST_CUTS = 3


class Region(NamedTuple):
    rows: Rows
    columns: list[int]  # none if each row is a line of text, outside any table


def find_regions(sheet: Sheet) -> list[Region]:
    regions: list[Region] = []
    table = None  # the position of the latest table
    for region in _cut(sheet.rows, sheet.merges, 0):
        if table is not None and region.columns and _continues(regions[table:], region):
            for each in (*regions[table + 1 :], region):
                regions[table].rows.update(each.rows)
            regions[table].columns[:] = sorted({*regions[table].columns, *region.columns})
            del regions[table + 1 :]
        else:
            table = len(regions) if region.columns else table
            regions.append(region)
    return regions


def _cut(rows: Rows, merges: dict[Place, Place], depth: int) -> Iterator[Region]:
    for band in _bands(rows, merges):
        columns = _columns(band)
        if len(columns) == 1:
            is_text = len(band) == 1 or (len(band) <= MOST_TITLE_LINES and not _has_numbers(band))
            yield Region(band, [] if is_text else columns)
            continue
        if titles := _take_titles(band, columns, merges):
            yield Region(titles, [])
        parts = _side_by_side(band, merges) if depth < MOST_CUTS else [band]
        if len(parts) > 1:
            for part in parts:
                yield from _cut(part, merges, depth + 1)
        elif band:
            yield Region(band, _columns(band))


def _columns(rows: Rows) -> list[int]:
    return sorted(set().union(*rows.values()))


def _has_numbers(rows: Rows) -> bool:
    return any(is_quantity(text) for row in rows.values() for text in row.values())


def _bands(rows: Rows, merges: dict[Place, Place]) -> Iterator[Rows]:
    merged_rows = {number for number, _ in merges}
    band: Rows = {}
    reach = 0
    for number, row in rows.items():
        if band and number > reach + 1:
            yield band
            band = {}
        band[number] = row
        reach = max(reach, number)
        if number in merged_rows:
            reach = max(reach, *(merges.get((number, column), (0, 0))[0] for column in row))
    if band:
        yield band


def _take_titles(band: Rows, columns: list[int], merges: dict[Place, Place]) -> Rows:
    titles = {}
    for number, row in band.items():
        column = next(iter(row))
        last_row, last_column = merges.get((number, column), (number, column))
        # Over the second of two columns, a lone cell is a header beside an empty corner.
        is_header = len(columns) == 2 and column == last_column == columns[1]
        if len(row) > 1 or is_header or (last_row > number and last_row in band):
            break
        titles[number] = row
    if len(titles) > MOST_TITLE_LINES * 2:
        return {}  # A list whose later rows have remarks beside them.
    for number in titles:
        del band[number]
    return titles


def _side_by_side(band: Rows, merges: dict[Place, Place]) -> list[Rows]:
    reaches = {column: column for column in _columns(band)}
    if len(reaches) > max(reaches, default=0) - min(reaches, default=0):
        return [band]  # No column is empty.
    for number, row in band.items() if merges else ():
        for column in row:
            reaches[column] = max(reaches[column], merges.get((number, column), (0, 0))[1])
    groups: list[list[int]] = []
    reach = -2
    for column, end in reaches.items():
        if not groups or column > reach + 1:
            groups.append([])
        groups[-1].append(column)
        reach = max(reach, end)
    if len(groups) < 2:
        return [band]
    starts = [group[0] for group in groups]
    pieces: list[Rows] = [{} for _ in groups]
    for number, row in band.items():
        for column, text in row.items():
            pieces[bisect_right(starts, column) - 1].setdefault(number, {})[column] = text
    parts = [Region(pieces[0], groups[0])]
    for part in map(Region, pieces[1:], groups[1:]):
        if _belongs_beside(parts[-1], part):
            for number, row in part.rows.items():
                parts[-1].rows.setdefault(number, {}).update(row)
            parts[-1].columns.extend(part.columns)
        else:
            parts.append(part)
    return [dict(sorted(part.rows.items())) for part in parts]


def _belongs_beside(left: Region, right: Region) -> bool:
    """Whether the empty column between two blocks is only a spacer, as in a balance sheet."""
    if right.columns[0] - left.columns[-1] > WIDEST_SPACER + 1:
        return False
    body = list(islice(right.rows, 1, None)) or list(right.rows)
    if not all(number in left.rows for number in body):
        return False
    if len(left.columns) == 1 or len(right.columns) == 1:
        return True
    # Figures with no labels of their own take those on their left.
    return all(is_quantity(text) for n in body for text in right.rows[n].values()) and not any(
        is_quantity(_first(left.rows[number])) for number in body
    )


def _first(row: Row) -> str:
    return next(iter(row.values()))


def _continues(earlier: list[Region], region: Region) -> bool:
    """Whether a block is more rows of the table above, after a gap or a label."""
    table, *labels = earlier
    number, row = next(iter(region.rows.items()))
    header = next(iter(table.rows.values()))
    numbers = [next(reversed(table.rows)), *(n for each in labels for n in each.rows), number]
    gaps = (after - before - 1 for before, after in pairwise(numbers))
    used = {*region.columns, *(c for each in labels for c in _columns(each.rows))}
    if not all(0 <= gap <= WIDEST_SPACER for gap in gaps) or not used <= set(table.columns):
        return False
    if not labels and (len(region.rows) == 1 or len(table.rows) == 1):
        return len(region.rows) == 1 or region.columns == table.columns
    return any(_is_figure(text) and not _is_figure(header.get(c, "")) for c, text in row.items())


def _is_figure(text: str) -> bool:
    """A year, unlike other numbers, is as likely to head a column."""
    return is_quantity(text) and not (len(text) == 4 and text.startswith(("19", "20")))
