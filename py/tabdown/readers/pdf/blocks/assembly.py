"""Builds the document's blocks from its passages and grids."""

from tabdown.model import (
    BOLD,
    ITALIC,
    Block,
    CodeBlock,
    Heading,
    Image,
    MathBlock,
    Note,
    Paragraph,
    Text,
)
from tabdown.readers.pdf.blocks.code import code_text
from tabdown.readers.pdf.blocks.footnotes import Footnote
from tabdown.readers.pdf.blocks.inlines import Composer
from tabdown.readers.pdf.blocks.lists import Outline
from tabdown.readers.pdf.blocks.passages import Aside, Habits, Part, Passage, regions_of
from tabdown.readers.pdf.blocks.tables import build_table, runs_on
from tabdown.readers.pdf.formulas.display import equation_latex
from tabdown.readers.pdf.layout.lines import LIST_LABEL
from tabdown.readers.pdf.tables.grid import Grid


def register_notes(footnotes: list[Footnote], composer: Composer) -> None:
    # Composed before any marker is known, so that no note can contain another.
    notes = [
        Note([Paragraph(composer.compose(note.lines), regions=regions_of(note.lines))])
        for note in footnotes
    ]
    for footnote, note in zip(footnotes, notes, strict=True):
        for marker in footnote.markers:
            composer.notes.setdefault(id(marker), []).append(note)


def assemble(parts: list[Part], composer: Composer, habits: Habits) -> list[Block]:
    outline = Outline(habits)
    grids: list[Grid] = []
    for part in [*parts, None]:
        if grids and not (isinstance(part, Grid) and runs_on(grids[-1], part)):
            outline.add(build_table(grids, composer))
            grids = []
        if isinstance(part, Grid):
            grids.append(part)
        elif isinstance(part, Aside):
            inline = (
                Image(part.label.text) if part.label.describes_picture else Text(part.label.text)
            )
            outline.add(Paragraph([inline], regions=(part.region,)))
        elif part:
            _add_passage(outline, part, composer)
    return outline.blocks


def _add_passage(outline: Outline, passage: Passage, composer: Composer) -> None:
    lines = passage.lines
    regions = regions_of(lines)
    if passage.kind == "item" and (label := LIST_LABEL.match(lines[0].text)):
        # Markdown has bullets and numbers of its own; other labels stay in the text.
        if label["bullet"] or label["dash"] or label["number"]:
            lines = [lines[0].after(label.end()) or lines[0], *lines[1:]]
        outline.add_item(passage, label, Paragraph(composer.compose(lines), regions=regions))
        return
    block: Block
    if passage.kind == "heading":
        block = Heading(passage.level, composer.compose(lines, BOLD | (lines[0].style & ITALIC)))
    elif passage.kind == "equation":
        block = MathBlock(equation_latex(lines))
    elif passage.kind == "code":
        block = CodeBlock(code_text(lines))
    else:
        block = Paragraph(composer.compose(lines))
    block.regions = regions
    outline.add(block, passage)
