"""Reads a story: the body, a note or a text box, each a run of paragraphs and tables."""

from xml.etree.ElementTree import Element

from tabdown.model import BOLD, ITALIC, MAX_NESTING, Block, Heading, Inline, Paragraph, Text
from tabdown.readers.docx.context import REMOVED, TRACKED_CHANGE, Context, plain_text
from tabdown.readers.docx.imports import read_import
from tabdown.readers.docx.inlines import InlineReader
from tabdown.readers.docx.numbering import LEVELS
from tabdown.readers.docx.properties import (
    HIDDEN,
    MONOSPACE,
    NO_LAYOUT,
    Layout,
    is_on,
    read_paragraph_properties,
)
from tabdown.readers.docx.styles import Style
from tabdown.readers.docx.tables import read_table
from tabdown.readers.ooxml.flow import Flow
from tabdown.readers.ooxml.lists import Marker
from tabdown.readers.ooxml.markup import M, W, attribute, outermost
from tabdown.readers.ooxml.package import Part
from tabdown.readers.ooxml.paragraphs import code_line, heading_inlines, split_at_equations, tidy

_PARAGRAPH, _TABLE, _PROPERTIES = W + "p", W + "tbl", W + "pPr"
_MARK, _FRAME = W + "rPr", W + "framePr"
# Content that belongs in a paragraph, but that Word also accepts between paragraphs.
_STRAYS = (W + "r", W + "hyperlink", W + "bookmarkStart", M + "oMath", M + "oMathPara")
_BLOCKS = frozenset({_PARAGRAPH, _TABLE, W + "altChunk", *_STRAYS, *REMOVED})
_DEEPEST_HEADING = 6
# Contracts put whole clauses in heading styles, to have them numbered.
_LONGEST_HEADING = 400


def read_story(context: Context, part: Part, container: Element, depth: int) -> list[Block]:
    if depth > 2 * MAX_NESTING:
        return [Paragraph([Text(plain_text(container))])]  # Text boxes within text boxes.
    return _Story(context, part).blocks(container, depth)


class _Story:
    def __init__(self, context: Context, part: Part) -> None:
        self._context = context
        self._part = part
        # The style, heading level and look of each kind of paragraph met so far.
        self._kinds: dict[tuple[str | None, Layout], tuple[Style, int, int]] = {}
        self._line = InlineReader(context, part)

    def blocks(self, container: Element, depth: int, in_cell: bool = False) -> list[Block]:
        flow = Flow(depth)
        # Tables below the nesting limit are walked through, which leaves their paragraphs.
        wanted = _BLOCKS if depth < MAX_NESTING - 1 else _BLOCKS - {_TABLE}
        for element in outermost(container, wanted):
            tag = element.tag
            if tag == _PARAGRAPH:
                self._paragraph(element, flow, depth, in_cell)
            elif tag == _TABLE:
                self._flush(flow)
                flow.add(
                    read_table(
                        element,
                        lambda cell: self.blocks(cell, depth + 1, in_cell=True),
                        self._context.losses,
                    )
                )
            elif tag in REMOVED:
                self._context.losses.add(TRACKED_CHANGE, plain_text(element))
            elif tag in _STRAYS:
                self._line.read((element,), 0, depth)
            else:
                flow.add(read_import(self._context, self._part, element))
        self._flush(flow)
        return flow.finish()

    def _paragraph(self, element: Element, flow: Flow, depth: int, in_cell: bool) -> None:
        context, line = self._context, self._line
        context.count_paragraph()
        style_id, direct, may_run_on = None, NO_LAYOUT, False
        properties = element.find(_PROPERTIES)
        if properties is not None and len(properties):
            style_id, direct, may_run_on = read_paragraph_properties(properties)
        style, level, look = self._kinds.get((style_id, direct)) or self._add_kind(style_id, direct)
        line.read(element, look, depth)
        if (may_run_on or look & HIDDEN) and self._runs_on(properties, look, bool(level)):
            return
        is_listed = (direct.list_id or style.layout.list_id) and not self._is_break(properties)
        marker = context.numbering.advance(direct, style) if is_listed else None
        indent = style.layout.indent if direct.indent is None else direct.indent
        if marker and not marker.label:
            indent, marker = marker.position.indent, None
        if marker:
            context.characters += len(marker.label)
        if level and _length(line.inlines) <= _LONGEST_HEADING:
            self._heading(flow, level, marker)
        elif marker:
            self._item(flow, marker, style, in_cell)
        else:
            self._body(flow, style, indent or 0, in_cell)
        if line.floating:
            # A text box has lists of its own, so it joins an item only at the top level.
            indent = marker.position.indent if marker else indent
            flow.add(line.floating, 0 if depth else indent or 0)
        if line.inlines or line.floating or marker:
            line.clear()  # The bookmarks of an empty paragraph pass to the next.

    def _is_break(self, properties: Element | None) -> bool:
        """Word gives no number to a paragraph that only ends a section."""
        ends_section = properties is not None and properties.find(W + "sectPr") is not None
        return ends_section and not self._line.inlines

    def _add_kind(self, style_id: str | None, direct: Layout) -> tuple[Style, int, int]:
        style = self._context.styles.get(style_id)
        level = _heading_level(direct, style)
        look = self._context.styles.paragraph_look(style)
        if level or style.role:
            look &= ~(BOLD | ITALIC | MONOSPACE)  # The look of the role, not emphasis within it.
        kind = self._kinds[style_id, direct] = style, level, look
        return kind

    def _runs_on(self, properties: Element | None, look: int, is_heading: bool) -> bool:
        """Whether the paragraph's mark is not shown, so that it joins the next one."""
        if attribute(properties, _FRAME, W + "dropCap") in ("drop", "margin"):
            return True
        mark = None if properties is None else properties.find(_MARK)
        if mark is not None:
            if any(each.tag in REMOVED for each in mark):
                self._context.losses.add(TRACKED_CHANGE, count=int(bool(self._line.inlines)))
                return True
            look = self._context.styles.run_look(mark, look)
        if not look & HIDDEN:
            return False
        # A run-in heading is still a heading.
        return not self._line.inlines or not (is_heading or is_on(mark, "specVanish"))

    def _heading(self, flow: Flow, level: int, marker: Marker | None) -> None:
        inlines = heading_inlines(self._line.inlines)
        # With no text, "Appendix A" is still a heading, but a bare number is a leftover.
        if marker and not marker.is_bullet and (inlines or any(map(str.isalpha, marker.label))):
            inlines = tidy([Text(f"{marker.label} "), *inlines])
        if inlines:
            self._context.bookmarks.add_heading(inlines, self._line.bookmarks)
            flow.add([Heading(level, inlines)])

    def _item(self, flow: Flow, marker: Marker, style: Style, in_cell: bool) -> None:
        blocks = split_at_equations(self._line.inlines, self._line.display_math)
        if blocks:
            flow.add_item(blocks, marker, style.role == "quote")
        elif in_cell and not marker.is_bullet:
            flow.add([Paragraph([Text(marker.label)])])  # A column of row numbers.

    def _body(self, flow: Flow, style: Style, indent: int, in_cell: bool) -> None:
        inlines = self._line.inlines
        is_code = style.role == "code"
        if (is_code or not in_cell) and (code := code_line(inlines, is_code)) and code.strip():
            flow.add_code(code, indent)
        elif not (blocks := split_at_equations(inlines, self._line.display_math)):
            flow.add_blank_line()
        elif in_cell or not flow.add_if_task(blocks, indent):
            flow.add(blocks, indent, style.role == "quote")

    def _flush(self, flow: Flow) -> None:
        """Place content that has no paragraph left to join."""
        line = self._line
        if line.inlines or line.floating:
            flow.add(split_at_equations(line.inlines, line.display_math) + line.floating)
            line.clear()


def _length(inlines: list[Inline]) -> int:
    return sum(len(each.text) for each in inlines if isinstance(each, Text))


def _heading_level(direct: Layout, style: Style) -> int:
    """From 1, or 0 for body text."""
    outline = style.layout.outline_level if direct.outline_level is None else direct.outline_level
    if outline is not None and 0 <= outline < LEVELS:
        return min(outline + 1, _DEEPEST_HEADING)
    return int(style.role == "title")
