"""Parts a written table where it goes on to another page, so that each row cites its own."""

import re
from collections.abc import Iterator
from itertools import pairwise

from tabdown.model import Region, Table

ROW_START = re.compile(r"\n(?=\||<tr>)")


def split_by_page(text: str, table: Table) -> Iterator[tuple[str, tuple[Region, ...]]]:
    """Pieces that newlines join into `text` again, each with the regions on its page."""
    if len(set(table.row_pages)) < 2:
        yield text, table.regions
        return
    # Counted from the last row, since a header may be joined, added or given a title.
    row_starts = [match.start() for match in ROW_START.finditer(text)]
    turns = zip(reversed(row_starts), pairwise(reversed(table.row_pages)), strict=False)
    starts = {page: at for at, (page, page_before) in turns if page != page_before}
    starts[table.row_pages[0]] = -1
    pages = sorted(starts)
    for page, end in zip(pages, [*map(starts.get, pages[1:]), len(text)], strict=True):
        regions = tuple(region for region in table.regions if region.page == page)
        yield text[starts[page] + 1 : end], regions
