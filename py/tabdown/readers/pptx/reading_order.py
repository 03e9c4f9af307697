"""Orders the shapes of a slide as they are read, rather than as they are stacked."""

from typing import NamedTuple, TypeVar

Item = TypeVar("Item")

# Boxes are wider than their text, so neighbours that overlap by less than this are still apart.
OVERLAP_SHARE = 0.05
# Slides have a few rows and columns; past this many cuts, order is by position alone.
MOST_CUTS = 8


class Box(NamedTuple):
    left: int
    top: int
    width: int
    height: int


def in_reading_order(placed: list[tuple[Box, Item]], depth: int = 0) -> list[Item]:
    """Cut at the widest gaps between rows or between columns, and order each piece likewise."""
    by_top = sorted(placed, key=lambda each: (each[0].top, each[0].left))
    if len(placed) < 2 or depth == MOST_CUTS:
        return [item for _, item in by_top]
    by_left = sorted(by_top, key=lambda each: each[0].left)
    row_gaps = _gaps([(box.top, box.height) for box, _ in by_top])
    column_gaps = _gaps([(box.left, box.width) for box, _ in by_left])
    if not row_gaps and not column_gaps:
        return [item for _, item in by_top]
    by_columns = not row_gaps or (column_gaps and _are_columns(by_left, column_gaps, row_gaps))
    ordered, gaps = (by_left, column_gaps) if by_columns else (by_top, row_gaps)
    widest = max(gaps.values())
    cuts = [index for index, gap in gaps.items() if 2 * gap >= widest]
    return [
        item
        for start, end in zip([0, *cuts], [*cuts, len(ordered)], strict=True)
        for item in in_reading_order(ordered[start:end], depth + 1)
    ]


def _gaps(extents: list[tuple[int, int]]) -> dict[int, int]:
    """The size of each clear gap along one axis, by the index of the box after it."""
    gaps = {}
    reach = firm_reach = 0.0
    for index, (start, size) in enumerate(extents):
        margin = OVERLAP_SHARE * size
        if index and start + margin > firm_reach:
            gaps[index] = max(int(start - reach), 0)
        reach = max(reach, start + size) if index else start + size
        firm_reach = max(firm_reach, start + size - margin) if index else start + size - margin
    return gaps


def _are_columns(
    by_left: list[tuple[Box, Item]], column_gaps: dict[int, int], row_gaps: dict[int, int]
) -> bool:
    """Columns stand side by side, and further apart than the rows within them."""
    cut = max(column_gaps, key=column_gaps.__getitem__)
    left_top = min(box.top for box, _ in by_left[:cut])
    right_top, right_height = min((box.top, box.height) for box, _ in by_left[cut:])
    return left_top < right_top + right_height and column_gaps[cut] > max(row_gaps.values())
