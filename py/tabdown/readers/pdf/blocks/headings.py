"""Finds the headings: those that the file states, and those that look the part."""

from dataclasses import replace
from itertools import takewhile

from tabdown.readers.pdf.blocks.candidates import Candidate, candidates, is_centred
from tabdown.readers.pdf.blocks.heading_rules import IS_HEADING
from tabdown.readers.pdf.blocks.levels import heading_levels, look_of
from tabdown.readers.pdf.elements.grid import Grid
from tabdown.readers.pdf.elements.habits import Habits
from tabdown.readers.pdf.elements.passages import Passage, Unit


def mark_headings(units: list[Unit], habits: Habits) -> list[Unit]:
    cases = candidates(units, habits)
    outcomes = {index: IS_HEADING.decide(case) for index, case in cases.items()}
    rules = {index: rule for index, (_, rule) in outcomes.items()}
    found = {index: cases[index] for index, (verdict, _) in outcomes.items() if verdict}
    for index in _byline(found):
        del found[index]
        rules[index] = "is in the byline"
    levels = heading_levels(
        [(case.passage, case.stated_level) for case in found.values()], habits.size
    )
    marked = list(units)
    for index, rule in rules.items():
        passage = cases[index].passage
        marked[index] = Passage(
            passage.kind, passage.lines, passage.start_rule, rule, 0, passage.text_indent
        )
    for index, level in zip(found, levels, strict=True):
        marked[index] = replace(
            cases[index].passage, kind="heading", heading_rule=rules[index], level=level
        )
    return marked


def _byline(found: dict[int, Candidate]) -> list[int]:
    """Authors, addresses and dates follow a title in large type, but head nothing."""
    page = next((case.line.column.page for case in found.values()), None)
    if page is None or page.number > 1:
        return []
    opening = [index for index, case in found.items() if case.line.column.page is page]
    title = max(opening, key=lambda index: look_of(found[index].passage))
    front = list(takewhile(found.__contains__, range(title + 1, max(found) + 1)))
    later = {
        look_of(case.passage)
        for index, case in found.items()
        if index != title and index not in front
    }
    return [
        index
        for index in front
        if not (case := found[index]).stated_level
        and not case.labelled
        and case.line.size < found[title].line.size
        and (index != front[-1] or not _opens_the_text(case))
        and (look_of(case.passage) not in later or "," in case.text or is_centred(case))
    ]


def _opens_the_text(case: Candidate) -> bool:
    is_names = case.is_titled and ("," in case.text or case.line.shifted)
    return (
        len(case.passage.lines) == 1
        and not is_names
        and (case.leads_text or case.bold or isinstance(case.after, Grid))
    )
