"""Decides which rows of text make one row of a table, since cells wrap."""

from dataclasses import dataclass
from itertools import accumulate, pairwise

from tabdown.model import BOLD
from tabdown.readers.pdf.layout.lines import Line, by_size
from tabdown.readers.pdf.tables.grid import is_figure
from tabdown.readers.pdf.tables.rules import Rule, between

# In ems: closer baselines are cells centred beside each other, not one line below another.
_INTERLEAVED = 0.85
# How much more than the spacing of wrapped lines sets two rows apart.
_PADDING = 0.13
_MAX_PARAGRAPH_PITCH = 2.4
_OPEN_ENDS = (",", " and", " of", " or")


@dataclass(slots=True)
class Piece:
    """A line of text in its first and last column."""

    line: Line
    first: int
    last: int


class TextRow:
    def __init__(self, pieces: list[Piece]) -> None:
        self.pieces = pieces
        self.lines = {piece.first: piece.line for piece in reversed(pieces)}
        self.figures = {
            column for column, line in self.lines.items() if column and is_figure(line.text)
        }
        self.baseline = pieces[0].line.baseline
        self.size = max(map(by_size, self.lines.values()))


def find_dividers(
    rows: list[TextRow], horizontals: list[Rule], edges: list[float]
) -> list[list[Rule]]:
    """The rules above each row of text. One that is shorter than a column underlines words."""
    cores = [(a + 0.15 * (b - a), b - 0.15 * (b - a)) for a, b in pairwise(edges)]
    crossing = [
        rule
        for rule in horizontals
        if any(rule.start < left and rule.end > right for left, right in cores)
    ]
    levels = [row.baseline - 0.3 * row.size for row in rows]
    return [[]] + [
        [rule for rule in between(crossing, *ends) if not _underlines(rule, upper)]
        for upper, ends in zip(rows, pairwise(levels), strict=False)
    ]


def _underlines(rule: Rule, row: TextRow) -> bool:
    return rule.at < row.baseline + 0.3 * row.size and any(
        piece.line.left - 2 < rule.start and rule.end < piece.line.right + 4 for piece in row.pieces
    )


def number_records(rows: list[TextRow], dividers: list[list[Rule]]) -> list[int]:
    """For each row of text below the header, the number of its row in the table."""
    starts = [index for index, rules in enumerate(dividers) if rules or not index]
    bands = [rows[start:end] for start, end in pairwise([*starts, len(rows)])]
    if len(bands) == len(rows):
        return list(range(len(rows)))
    longest = max(map(len, bands))
    ruled = len(bands) > 3 or (len(bands) > 1 and longest < 0.75 * len(rows))
    spacing = _wrap_spacing(rows)
    margins: dict[int, float] = {}
    for row in rows:
        for piece in row.pieces:
            if piece.first == piece.last and piece.line.right > margins.get(piece.first, 0):
                margins[piece.first] = piece.line.right
    breaks = []
    for band in bands:
        if not ruled or _holds_records(band):
            breaks += _join_paragraphs(band, _break_by_text(band, spacing, margins))
        elif _holds_fields(band, margins):
            breaks += [True, *map(_is_field, band[1:])]
        else:
            breaks += [True] + [False] * (len(band) - 1)
    return [count - 1 for count in accumulate(breaks)]


def _holds_records(rows: list[TextRow]) -> bool:
    """Whether the text between two rules is several rows of labelled figures."""
    records = [row for row in rows if row.figures and len(row.lines) > 1]
    labelled = [row for row in records if 0 in row.lines and not goes_on(row.lines[0])]
    alike = (
        len(records) > 1
        and len(records[0].figures & records[-1].figures) > 1
        and not any(line.text[0] in "([" for line in records[-1].lines.values())
    )
    return len(labelled) > 1 or alike or len(records) > max(2, 0.7 * len(rows))


def _holds_fields(rows: list[TextRow], margins: dict[int, float]) -> bool:
    """Whether the text between two rules is several bold labels, each with its plain value."""
    count = sum(_is_field(row) and _had_room(upper, row, margins) for upper, row in pairwise(rows))
    return count >= max(2, len(rows) / 2)


def _is_field(row: TextRow) -> bool:
    labelled = any(a.line.style & ~b.line.style & BOLD for a, b in pairwise(row.pieces))
    return labelled and not any(map(goes_on, row.lines.values()))


def _wrap_spacing(rows: list[TextRow]) -> float | None:
    """The spacing of lines within a cell, in ems, if rows are set further apart than that."""
    above: dict[int, float] = {}
    steps = []
    for row in rows:
        for column, line in row.lines.items():
            if column in above and line.baseline - above[column] > _INTERLEAVED * line.size:
                steps.append(((line.baseline - above[column]) / line.size, line.size))
            above[column] = line.baseline
    if not steps:
        return None
    tight, size = min(steps)
    pitches = [(b.baseline - a.baseline) / max(b.size, size) for a, b in pairwise(rows)]
    close = [
        (a, b)
        for (a, b), pitch in zip(pairwise(rows), pitches, strict=True)
        if _INTERLEAVED < pitch < tight + _PADDING
    ]
    stacked = sum(bool(a.figures & b.figures) for a, b in close)
    padded = sum(pitch >= tight + _PADDING for pitch in pitches)
    return tight if padded and tight < 1.7 and stacked <= 0.3 * len(close) else None


def _break_by_text(
    rows: list[TextRow], spacing: float | None, margins: dict[int, float]
) -> list[bool]:
    breaks = [True]
    figures, columns = set(rows[0].figures), set(rows[0].lines)
    for upper, row in pairwise(rows):
        pitch = (row.baseline - upper.baseline) / row.size
        if figures & row.figures:
            is_break = True
        elif pitch < _INTERLEAVED:
            is_break = False
        elif spacing is not None:
            is_break = pitch >= spacing + _PADDING or _starts_record(upper, row, columns, margins)
        else:
            is_break = pitch > 1.9 or not _continues(upper, row, columns, figures)
        if is_break:
            figures, columns = set(), set()
        figures |= row.figures
        columns |= set(row.lines)
        breaks.append(is_break)
    return breaks


def _join_paragraphs(rows: list[TextRow], breaks: list[bool]) -> list[bool]:
    """Sentences that follow those of a cell, with nothing beside them, are more of that cell."""
    starts = [index for index, is_break in enumerate(breaks) if is_break]
    for start, end in pairwise([*starts[1:], len(rows)]):
        line, column = rows[start].pieces[0].line, rows[start].pieces[0].first
        above = rows[start - 1].lines.get(column)
        if (
            column
            and line.is_prose
            and above
            and above.text[-1] in ".:"
            and above.style == line.style
            and line.baseline - above.baseline < _MAX_PARAGRAPH_PITCH * line.size
            and all(row.lines.keys() == {column} for row in rows[start:end])
        ):
            breaks[start] = False
    return breaks


def _starts_record(
    upper: TextRow, row: TextRow, columns: set[int], margins: dict[int, float]
) -> bool:
    """Whether a row starts anew in every way but its spacing."""
    label = row.lines.get(0)
    if label is None or goes_on(label) or 0 not in columns:
        return False
    if 0 in upper.lines and (upper.lines[0].style ^ label.style) & BOLD:
        return True
    if any(_runs_on(upper.lines.get(column), line) for column, line in row.lines.items()):
        return False
    return len(row.lines) > 1 and (0 not in upper.lines or _had_room(upper, row, margins))


def _had_room(upper: TextRow, row: TextRow, margins: dict[int, float]) -> bool:
    """Text wraps only where its next word would not have fitted."""
    return any(
        margins.get(column, 0) - upper.lines[column].right > line.first_word_width() + line.size
        for column, line in row.lines.items()
        if column in upper.lines
    )


def _runs_on(above: Line | None, line: Line) -> bool:
    """Whether the words of a cell plainly go on in the next line."""
    if above is None:
        return False
    begun = above.is_prose and not goes_on(above) and above.text[-1] != "."
    return above.text.endswith(_OPEN_ENDS) or (begun and line.text[0].islower())


def _continues(upper: TextRow, row: TextRow, columns: set[int], figures: set[int]) -> bool:
    label = row.lines.get(0)
    if label is None:
        # A statement sets its amounts level with the last line of their description.
        awaits_figures = not figures and columns == {0, 1} and 1 in row.lines.keys() - row.figures
        return not row.figures or columns.isdisjoint(row.lines) or awaits_figures
    if 0 not in upper.lines:
        return 0 not in columns and columns.isdisjoint(row.lines)
    above = upper.lines[0]
    if above.text.endswith(("-", "/", *_OPEN_ENDS)) and len(above.text) > 3:
        return True
    return (
        goes_on(label)
        and not goes_on(above)
        and (columns == {0} or all(map(goes_on, row.lines.values())))
    ) or (goes_on(label) and len(row.lines) == 1 and len(columns) > 1 and " " in above.text)


def goes_on(line: Line) -> bool:
    return line.text[0].islower() or line.text[0] == "("
