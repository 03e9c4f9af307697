"""Finds the cells that run down several rows."""

from itertools import pairwise

from tabdown.readers.pdf.elements.grid import GridCell
from tabdown.readers.pdf.elements.wording import goes_on, is_amount

_LEVEL = 0.15  # ems between baselines that were set as one
_OFF_CENTRE = 0.7  # ems by which a label may miss the middle of its group


def merge_down(
    cells: list[GridCell], ruled: dict[int, frozenset[int]], width: int, walled: bool
) -> list[GridCell]:
    """`ruled` has, for each row of the body, the columns in which a ruling is above it."""
    numbers = sorted(ruled)
    by_row: dict[int, list[GridCell]] = {number: [] for number in numbers}
    for cell in cells:
        by_row[cell.row].append(cell)
    if not any(ruled.values()):
        return cells
    merged: dict[tuple[int, int], GridCell | None] = {}
    for column in range(width):
        starts = [number for number in numbers[1:] if column in ruled[number]]
        for start, end in pairwise([numbers[0], *starts, numbers[-1] + 1]):
            if end - start > 1:
                rows = [by_row[number] for number in range(start, end)]
                parted = [len(ruled[number]) > (width > 2) for number in range(start + 1, end)]
                merged.update(
                    _merge_stretch(
                        rows, start, column, parted, walled and bool(starts), len(starts) > 1
                    )
                )
    kept = (merged.get((cell.row, cell.column), cell) for cell in cells)
    return [cell for cell in kept if cell]


def _merge_stretch(
    rows: list[list[GridCell]],
    start: int,
    column: int,
    parted: list[bool],
    walled: bool,
    banded: bool,
) -> dict[tuple[int, int], GridCell | None]:
    """What becomes of the cells of one column between two of its rulings."""
    own = [
        cell
        for row in rows
        for cell in row
        if cell.column <= column < cell.column + cell.column_span
    ]
    if not own or any(
        (cell.column, cell.column_span) != (column, own[0].column_span) for cell in own
    ):
        return {}
    span = range(column, column + own[0].column_span)
    if any(cell.column in span[1:] for row in rows for cell in row):
        return {}
    boxed = walled or all(parted)
    if not (walled and all(parted)) and any(is_amount(cell.text) for cell in own) and column:
        return {}
    groups: list[list[GridCell]] = []
    for cell in own:
        if groups and (
            (goes_on(cell.text) and not goes_on(own[0].text))
            or not _is_level(cell, rows[cell.row - start])
        ):
            groups[-1].append(cell)
        else:
            groups.append([cell])
    if (
        len(groups) == 1
        and _is_centred(groups[0], rows)
        and (boxed or len(groups[0]) == 1 or not column)
    ):
        return _span(groups[0], start, start + len(rows))
    # A name beside several conditions, each with its values, holds for them all.
    qualified = all(
        any(c.column > column and not is_amount(c.text) for c in row) for row in rows[1:]
    )
    leads = own[0].row == start and all(
        cell.column >= column or cell.row == start for row in rows for cell in row
    )
    boxed = boxed or (banded and qualified and leads and len(groups) == 1)
    if not boxed or any(len(rows[group[0].row - start]) == 1 for group in groups):
        return {}
    ends = [group[0].row for group in groups[1:]] + [start + len(rows)]
    changes: dict[tuple[int, int], GridCell | None] = {}
    for group, end in zip(groups, ends, strict=True):
        if all(parted[group[0].row - start : end - start - 1]) or len(groups) == 1:
            changes.update(_span(group, group[0].row, end))
    return changes


def _span(group: list[GridCell], start: int, end: int) -> dict[tuple[int, int], GridCell | None]:
    lines = [line for cell in group for line in cell.lines]
    first, *rest = group
    whole = first._replace(row=start, row_span=end - start, lines=lines)
    return {(first.row, first.column): whole} | {(cell.row, cell.column): None for cell in rest}


def _is_level(cell: GridCell, row: list[GridCell]) -> bool:
    """Whether its text starts level with that of another cell, or it is alone in its row."""
    line = cell.lines[0]
    return len(row) == 1 or any(
        other is not cell and abs(other.lines[0].baseline - line.baseline) < _LEVEL * line.size
        for other in row
    )


def _is_centred(group: list[GridCell], rows: list[list[GridCell]]) -> bool:
    others = [line for row in rows for cell in row if cell not in group for line in cell.lines]
    if not others:
        return False
    top, bottom = min(line.baseline for line in others), max(line.baseline for line in others)
    first, last = group[0].lines[0], group[-1].lines[-1]
    off_centre = abs(first.baseline + last.baseline - top - bottom) / 2
    return off_centre < _OFF_CENTRE * first.size and first.baseline > top + _LEVEL * first.size
