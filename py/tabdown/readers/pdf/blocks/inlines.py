"""Turns lines into runs of styled text, with their links and footnotes."""

from dataclasses import dataclass, field

from tabdown.model import CODE, PLAIN, Inline, Math, Note, Style, Text
from tabdown.readers.pdf.blocks.hyphens import HYPHENS, Spelling
from tabdown.readers.pdf.formulas.inline import fold_inline
from tabdown.readers.pdf.layout.lines import IDEOGRAPH, Line


@dataclass(slots=True)
class Composer:
    spelling: Spelling | None  # None keeps every hyphen
    ignored: Style = PLAIN  # the styles of the body text, which emphasise nothing
    notes: dict[int, list[Note]] = field(default_factory=dict)  # by the id of their marker's span

    def compose(self, lines: list[Line], ignored: Style = PLAIN) -> list[Inline]:
        inlines: list[Inline] = []
        mask = ~(ignored | self.ignored)
        notes = self.notes
        first = lines[0].main
        if len(lines) == 1 == len(lines[0].spans) and not first.formula:
            return [Text(first.text, first.font.style & mask, first.link)]
        run = _Run(inlines)
        previous = None
        for line in lines:
            space = self._joint(previous, line, run) if previous else ""
            for index, span in enumerate(fold_inline(line, notes) if line.has_math else line.spans):
                if index:
                    space = " " if span.spaced else ""
                if notes and id(span) in notes:
                    run.close()
                    inlines += notes[id(span)]
                    continue
                if notes and span.text == "," and not run.parts and inlines and line.script(span):
                    continue  # between two markers
                if span.formula:
                    run.restart(space, PLAIN, None)
                    run.close()
                    inlines.append(Math(span.formula.latex))
                    continue
                style = span.font.style & mask
                if span.baseline != line.baseline:
                    style |= line.script(span)
                if style == run.style and span.link == run.link:
                    run.parts.append(space + span.text)
                else:
                    run.restart(space, style, span.link)
                    run.parts.append(span.text)
            previous = line
        run.close()
        return inlines

    def _joint(self, before: Line, after: Line, run: "_Run") -> str:
        """What joins two lines. It takes the hyphen from the end of the run, if that must go."""
        end, start = before.text[-1], after.text[0]
        if end in HYPHENS and run.parts and len(before.text) > 1:
            if self.spelling is None:
                return "" if before.text[-2] != " " else " "
            joint = self.spelling.joint(before.text, after.text)
            if run.style & CODE and end == "-" and not joint and not self.ignored & CODE:
                joint = "-"
            run.parts[-1] = run.parts[-1][:-1] + joint[:1]
            return joint[1:]
        if not (end.isascii() and start.isascii()) and _needs_no_space(end, start, before.text):
            return ""
        word = before.text.rpartition(" ")[2]
        address = "://" in word or word.startswith("www.")
        if (end in "/_" and len(word) > 1) or (
            address and (end in "=?&#" or (end == "." and start.islower()))
        ):
            return ""
        return " "


def _needs_no_space(end: str, start: str, text: str) -> bool:
    if end in "–—" and text[-2:-1] != " ":
        return True
    unspaced = "\u0e00" <= end <= "\u0eff" and "\u0e00" <= start <= "\u0eff"  # Thai and Lao
    return unspaced or bool(IDEOGRAPH.match(end) or IDEOGRAPH.match(start))


class _Run:
    """The text being gathered in one style."""

    __slots__ = ("inlines", "link", "parts", "style")

    def __init__(self, inlines: list[Inline]) -> None:
        self.inlines = inlines
        self.parts: list[str] = []
        self.style = PLAIN
        self.link: str | None = None

    def close(self) -> None:
        if self.parts:
            self.inlines.append(Text("".join(self.parts), self.style, self.link))
            self.parts = []

    def restart(self, space: str, style: Style, link: str | None) -> None:
        """The space between two runs has only what they have in common."""
        common = (self.style & style, link if link == self.link else None)
        if space and common == (self.style, self.link):
            self.parts.append(space)
            space = ""
        self.close()
        if space and common == (style, link):
            self.parts.append(space)
        elif space:
            self.inlines.append(Text(space, *common))
        self.style, self.link = style, link
