"""Says which rule made each passage and table what it is, for `tabdown inspect`."""

from tabdown.model import Decision
from tabdown.readers.pdf.elements.grid import Grid
from tabdown.readers.pdf.elements.passages import Passage, Unit


def explain(units: list[Unit]) -> list[Decision]:
    decisions = []
    for unit in units:
        if isinstance(unit, Passage):
            line = unit.lines[0]
            region = line.column.page.region(line)
            decisions.append(Decision(region, f"new {unit.kind}", unit.start_rule))
            if unit.heading_rule:
                verdict = "heading" if unit.kind == "heading" else "no heading"
                decisions.append(Decision(region, verdict, unit.heading_rule))
        elif isinstance(unit, Grid):
            region = unit.column.page.region(unit)
            decisions.append(Decision(region, "table", unit.rule))
            header = "header" if unit.header_rows else "no header"
            decisions.append(Decision(region, header, unit.header_rule))
    return decisions
