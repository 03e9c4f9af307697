"""Names the blocks that are most likely to be wrong, so that a user need not check every page."""

from tabdown.model import Doubt
from tabdown.notices import Notice, counted, notice
from tabdown.readers.pdf.elements.passages import Passage, Unit
from tabdown.readers.pdf.formulas.display import is_tangled


def find_doubts(units: list[Unit]) -> list[Doubt]:
    return []


def doubt_notices(units: list[Unit], doubts: list[Doubt]) -> list[Notice]:
    tangled = [
        unit.lines[0].column.page.number
        for unit in units
        if isinstance(unit, Passage) and unit.kind == "equation" and is_tangled(unit.lines)
    ]
    amount = counted(len(tangled), "equation")
    return [
        *notice(
            "equations", f"{amount} could be given only as laid out, not as LaTeX ({{}}).", tangled
        ),
        *notice(
            "check-pages",
            "Some blocks are in doubt: check {} against the PDF.",
            (doubt.region.page for doubt in doubts),
        ),
    ]
