"""Gathers lines into passages: paragraphs, items and listings."""

from dataclasses import dataclass, replace

from tabdown.model import CODE
from tabdown.readers.pdf.blocks.seams import (
    CODE_GOES_ON,
    GOES_ON,
    Seam,
    follows_inline_code,
    is_code_line,
    item_label,
    leaves_room,
)
from tabdown.readers.pdf.elements.habits import Habits
from tabdown.readers.pdf.elements.lines import Line, pitch
from tabdown.readers.pdf.elements.measures import NEARLY_ALIGNED, SAME_SIZE, SMALLER, TIGHT_PITCH
from tabdown.readers.pdf.elements.passages import Aside, Kind, Passage, Unit
from tabdown.readers.pdf.elements.wording import CAPTION, LIST_LABEL, ends_sentence

_MAX_INTERRUPTIONS = 60  # of a paragraph: each label of a chart may be one
# An item's neighbour in its list is within so many items, and within so many passages.
_NEAR_ITEMS, _NEAR_PASSAGES = 8, 12


@dataclass(slots=True)
class _Open:
    """A passage that may still grow."""

    kind: Kind
    lines: list[Line]
    rule: str
    text_indent: float = 0


def split_passages(units: list[Unit], habits: Habits) -> list[Unit]:
    """A paragraph that a table or figure interrupts is joined up, and comes before it."""
    found: list[Unit | _Open] = []
    current: _Open | None = None
    for unit, following in zip(units, [*units[1:], None], strict=False):
        if not isinstance(unit, Line):
            found.append(unit)
            if not (isinstance(unit, Aside) and current and _is_unfinished(current.lines[-1])):
                current = None
            continue
        goes_on, rule = False, "is the first of its kind"
        if current:
            below = following if isinstance(following, Line) else None
            seam = Seam(current.kind, current.lines, current.text_indent, unit, below, habits)
            if current.kind == "code" and follows_inline_code(seam):
                current.kind, goes_on = "paragraph", True
            else:
                goes_on, rule = (CODE_GOES_ON if current.kind == "code" else GOES_ON).decide(seam)
        current = current if goes_on else _interrupted(found, unit)
        if current:
            current.lines.append(unit)
        else:
            found.append(current := _begin(unit, rule, habits))
    return _without_lone_items(
        [
            Passage(each.kind, each.lines, each.rule, text_indent=each.text_indent)
            if isinstance(each, _Open)
            else each
            for each in found
        ]
    )


def _is_unfinished(line: Line) -> bool:
    return line.is_prose and not ends_sentence(line.text)


def _begin(line: Line, rule: str, habits: Habits) -> _Open:
    label = item_label(line, habits)
    if label and (rest := line.after(label.end())):
        return _Open("item", [line], rule, rest.indent)
    return _Open("code" if is_code_line(line, habits) else "paragraph", [line], rule)


def _interrupted(found: list[Unit | _Open], line: Line) -> _Open | None:
    """The unfinished paragraph that a line resumes, after a table, a figure or a sidebar."""
    goes_on = line.text[0].islower()
    if " " not in line.text or line.style & CODE or not (goes_on or _follows_a_float(found, line)):
        return None
    for distance, each in enumerate(found[: -_MAX_INTERRUPTIONS - 1 : -1]):
        if isinstance(each, Passage):  # an equation, which text goes on from in lower case
            return None
        if not isinstance(each, _Open) or CAPTION.match(each.lines[0].text):
            continue
        last = each.lines[-1]
        if each.kind == "code" or line.column.page.number - last.column.page.number > 2:
            return None
        alike = abs(last.size - line.size) < SAME_SIZE * line.size
        if alike and last.is_prose and last.main.font.name in {s.font.name for s in line.spans}:
            below = (
                abs(last.left - line.left) < NEARLY_ALIGNED and 0 < pitch(last, line) < TIGHT_PITCH
            )
            resumes = (
                (goes_on or below)
                and distance
                and _is_unfinished(last)
                and not LIST_LABEL.match(line.text)
            )
            full = len(each.lines) > 1 or not leaves_room(last, line, last.column.right)
            return each if resumes and full else None
        if last.column is line.column and last.size >= SMALLER * line.size:
            return None
    return None


def _follows_a_float(found: list[Unit | _Open], line: Line) -> bool:
    """Text that has flowed round a figure takes up the whole width again below it."""
    last = found[-1] if found else None
    return not isinstance(last, _Open) or last.lines[-1].column is not line.column


def _are_speakers(one: str, other: str) -> bool:
    """The letters of a list follow each other, unlike the "Q." and "A." of a transcript."""
    capitals = all(len(label) == 2 and label[0].isupper() for label in (one, other))
    return capitals and abs(ord(one[0]) - ord(other[0])) != 1


def _without_lone_items(units: list[Unit]) -> list[Unit]:
    """A dash, a star or a letter starts an item only if another like it is near."""
    items = [
        (place, unit, label)
        for place, unit in enumerate(units)
        if isinstance(unit, Passage)
        and unit.kind == "item"
        and (label := LIST_LABEL.match(unit.lines[0].text))
    ]
    units = list(units)
    for index, (place, item, label) in enumerate(items):
        if label["bullet"] or label["number"]:
            continue
        near = items[max(index - _NEAR_ITEMS, 0) : index] + items[index + 1 :][:_NEAR_ITEMS]
        if not any(
            (
                abs(other_place - place) < _NEAR_PASSAGES
                and other["dash"] == label["dash"]
                and not other["number"]
                and other[0][-1] == label[0][-1]
                and not _are_speakers(label[0], other[0])
            )
            or (
                other_place == place - 1
                and item.lines[0].indent > parent.lines[0].indent + NEARLY_ALIGNED
            )
            for other_place, parent, other in near
        ):
            units[place] = replace(item, kind="paragraph")
    return units
