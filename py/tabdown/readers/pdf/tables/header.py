"""Builds the cells of a table's header, whose names wrap, span and stand at any height."""

from bisect import bisect_left
from itertools import count, pairwise, takewhile

from tabdown.readers.pdf.elements.grid import GridCell
from tabdown.readers.pdf.elements.lines import Line, group_rows, join_row
from tabdown.readers.pdf.elements.measures import MID_LETTER, NEARLY_ALIGNED, TAB
from tabdown.readers.pdf.elements.rulings import REACH, Rulings, between
from tabdown.readers.pdf.tables.text_rows import Piece, TextRow

_OFF_CENTRE = 1.5  # ems by which a name may miss the middle of its group


def header_cells(
    rows: list[TextRow], body: list[TextRow], rulings: Rulings, edges: list[float]
) -> list[GridCell]:
    """A line joins the cell right above it if both have the same columns and no ruling between."""
    cores = _cores(rows[-1:] + body, edges)
    cells: list[GridCell] = []
    lowest: dict[int, int] = {}  # for each column, an index in `cells`
    for index, row in enumerate(rows):
        for line, first, last in _widen_row(row, rows[index + 1 :], rulings, edges, cores):
            above = cells[lowest[first]] if first in lowest else None
            span = last - first + 1
            if (
                above
                and (above.column, above.column_span) == (first, span)
                and not _is_ruled_off(above.lines[-1], line, rulings)
            ):
                cells[lowest[first]] = above._replace(lines=[*above.lines, line])
                continue
            over = [cells[lowest[column]] for column in range(first, last + 1) if column in lowest]
            depth = max((cell.row + 1 for cell in over), default=0)
            lowest.update(dict.fromkeys(range(first, last + 1), len(cells)))
            cells.append(GridCell(depth, first, [line], column_span=span))
    height = max(cell.row for cell in cells) + 1
    return [
        cell._replace(
            lines=[join_row(row) for row in group_rows(cell.lines)],
            row_span=height - cell.row
            if all(lowest[cell.column + step] == index for step in range(cell.column_span))
            else 1,
        )
        for index, cell in enumerate(cells)
    ]


def _cores(rows: list[TextRow], edges: list[float]) -> list[tuple[float, float]]:
    """The stretch of each column's text."""
    found: dict[int, tuple[float, float]] = {}
    for row in rows:
        for line, first, last in row.pieces:
            if first == last:
                left, right = found.get(first, (line.left, line.right))
                found[first] = min(left, line.left), max(right, line.right)
    return [found.get(column, sides) for column, sides in enumerate(pairwise(edges))]


def _is_ruled_off(upper: Line, line: Line, rulings: Rulings) -> bool:
    return any(
        ruling.drawn
        and ruling.covers(line.centre)
        and ruling.end - ruling.start > upper.right - upper.left + 2 * REACH
        for ruling in between(rulings.horizontals, upper.baseline, line.top + NEARLY_ALIGNED)
    )


def _widen_row(
    row: TextRow,
    lower: list[TextRow],
    rulings: Rulings,
    edges: list[float],
    cores: list[tuple[float, float]],
) -> list[Piece]:
    """Each name with all the columns of its group. A group has names of its own below it."""
    if not lower:
        return row.pieces
    if even := _even_groups(row, lower[-1]):
        return even
    widened: list[Piece] = []
    for piece, after in zip(row.pieces, [*row.pieces[1:], None], strict=True):
        start = widened[-1].last + 1 if widened else 0
        free = range(
            min(start, piece.first), max(after.first if after else len(cores), piece.last + 1)
        )
        marked = _marked_group(piece.line, row, lower, rulings, cores)
        group = [column for column in marked if column in free and (column or not piece.first)]
        if not group and not _has_wall_beside(piece, rulings, edges):
            group = _centred_group(piece, free, lower, cores) or _hanging_group(piece, row, lower)
        first, last = (group[0], group[-1]) if group else piece[1:]
        widened.append(Piece(piece.line, first, last))
    return widened


def _even_groups(row: TextRow, lowest: TextRow) -> list[Piece]:
    """Names that repeat, as "Min Max Min Max" do, show their groups however those are set."""
    below = [piece for piece in lowest.pieces if piece.first]
    names = [
        name
        for name in row.pieces
        if below and below[0].first <= name.last and name.first <= below[-1].last
    ]
    if len(names) < 2 or len(below) % len(names) or len(below) == len(names):
        return []
    size = len(below) // len(names)
    texts = [piece.line.text for piece in below]
    groups = {
        name: Piece(name.line, below[n * size].first, below[(n + 1) * size - 1].last)
        for n, name in enumerate(names)
    }
    inside = all(own.first <= name.first and name.last <= own.last for name, own in groups.items())
    if texts != texts[:size] * len(names) or len(set(texts)) == 1 or not inside:
        return []
    return [groups.get(piece, piece) for piece in row.pieces]


def _marked_group(
    line: Line,
    row: TextRow,
    lower: list[TextRow],
    rulings: Rulings,
    cores: list[tuple[float, float]],
) -> list[int]:
    """The columns between the walls beside a name, or over a short ruling beneath it."""
    y = line.baseline - MID_LETTER * line.size
    walls = [wall.at for wall in rulings.verticals if wall.start < y < wall.end]
    place = bisect_left(walls, line.centre)
    reach = min(lower[-1].baseline, line.baseline + 2 * line.size)
    stretches = [
        (ruling.start, ruling.end)
        for ruling in between(rulings.horizontals, line.baseline, reach)
        if ruling.start > cores[0][0] + REACH
    ]
    if walls:
        stretches.append(([-1, *walls][place], [*walls, cores[-1][1] + 1][place]))
    centres = [piece.line.centre for piece in row.pieces]
    alone = [(a, b) for a, b in stretches if [x for x in centres if a < x < b] == [line.centre]]
    if not alone:
        return []
    start, end = min(alone, key=lambda stretch: stretch[1] - stretch[0])
    return [n for n, (left, right) in enumerate(cores) if start < (left + right) / 2 < end]


def _hanging_group(piece: Piece, row: TextRow, lower: list[TextRow]) -> list[int]:
    """Where names hang from the top, one that starts lower is under the name to its left."""
    named = {column for each in lower for column in each.lines}
    hangs = any(column not in named for column in row.lines)
    if not hangs or piece.first not in named or piece.line.text[-1].isdigit():
        return []
    below = count(piece.last + 1)
    under = list(takewhile(lambda column: column in named and column not in row.lines, below))
    return [piece.first, *under] if under else []


def _has_wall_beside(piece: Piece, rulings: Rulings, edges: list[float]) -> bool:
    y = piece.line.baseline - MID_LETTER * piece.line.size
    return any(
        wall.drawn and wall.start < y < wall.end
        for x in (edges[piece.first], edges[piece.last + 1])
        if edges[0] < x < edges[-1]
        for wall in between(rulings.verticals, x - REACH, x + REACH)
    )


def _centred_group(
    piece: Piece, free: range, lower: list[TextRow], cores: list[tuple[float, float]]
) -> list[int]:
    """The columns over whose middle a name stands, unless it lines up with one name below."""
    line = piece.line
    below = [
        each.line for row in lower for each in row.pieces if each.first == each.last == piece.first
    ]
    if not piece.first or (
        piece.first == piece.last
        and any(
            o.left < line.centre < o.right
            or abs(line.left - o.left) < NEARLY_ALIGNED
            or abs(line.right - o.right) < NEARLY_ALIGNED
            for o in below
        )
    ):
        return []
    named = {column for row in lower for column in row.lines}
    groups = [
        (abs((cores[first][0] + cores[last][1]) / 2 - line.centre), first, last)
        for first in range(max(free.start, 1), piece.first + 1)
        for last in range(piece.last, free.stop)
        if first in named and last in named
    ]
    if not groups:
        return []
    least = min(groups)[0]
    near = [group for group in groups if group[0] <= least + _OFF_CENTRE * line.size]
    _, first, last = max(near, key=lambda group: group[2] - group[1])
    return list(range(first, last + 1)) if least < TAB * line.size else []
