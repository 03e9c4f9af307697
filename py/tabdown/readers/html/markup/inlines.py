"""Judgements about images, links and the text of headings."""

from string import digits

from tabdown.model import BOLD, Block, Heading, Image, Inline, LineBreak, Paragraph, Text
from tabdown.readers.html.markup.addresses import image_address
from tabdown.readers.html.tree import Element

_PERMALINK_SIGNS = ("¶", "#", "§", "🔗", "⚓", "\uf0c1")
_SPACED_TAGS = ("a", "span", "time", "label", "small")
_MOST_ITEMS = 20
_SPACER_SIZES = ("0", "1")
# Past this many characters, what follows in a heading is text under a tag left open.
_LONGEST_HEADING = 200


def read_image(image: Element, base: str, link: str | None) -> Image | None:
    if image.get("width") in _SPACER_SIZES and image.get("height") in _SPACER_SIZES:
        return None
    if image.get("aria-roledescription") == "checkbox":  # Its list item has the tick.
        return None
    return Image(" ".join(image.get("alt").split()), image_address(image, base), link)


def is_permalink(link: Element, address: str) -> bool:
    return "#" in address and link.text().strip("\u200b") in _PERMALINK_SIGNS


def stand_apart(first: Element, second: Element) -> bool:
    """Whether a site's style sheet is likely to put space between two touching elements."""
    if first.tag not in _SPACED_TAGS or second.tag not in _SPACED_TAGS:
        return False
    if first.tag == second.tag == "a":
        return first.get("href") != second.get("href")
    if _is_row_of_items(first.parent) and not (first.get("style") or second.get("style")):
        return True
    # Editors number the classes of runs, as in c1 and c2, and may end a run within a word.
    return first.classes.rstrip(digits) != second.classes.rstrip(digits) or first.tag != second.tag


def _is_row_of_items(holder: Element | None) -> bool:
    """Whether it has a class, and only a few elements that it could lay out side by side."""
    if not (holder and holder.classes and holder.tag in ("a", "div", "li")):
        return False
    nodes = holder.children
    return len(nodes) <= _MOST_ITEMS and not any(isinstance(n, str) and n.strip() for n in nodes)


def is_drop_capital(element: Element) -> bool:
    """Or has no words at all."""
    text = element.text()
    return not any(map(str.isdigit, text)) and sum(map(str.isalpha, text)) <= 1 and len(text) <= 2


def link_once(blocks: list[Block], address: str) -> None:
    """Of the blocks in one link, such as a card, leave it on the title alone."""
    lines = [
        block
        for block in blocks
        if isinstance(block, Heading | Paragraph)
        and any(isinstance(each, Text) and each.link == address for each in block.inlines)
    ]
    title = next((line for line in lines if isinstance(line, Heading)), lines[0] if lines else None)
    for block in blocks:
        if title and block is not title and isinstance(block, Heading | Paragraph):
            for inline in block.inlines:
                if isinstance(inline, Text | Image) and inline.link == address:
                    inline.link = None


def as_heading(level: int, blocks: list[Block]) -> list[Block]:
    """Join the leading paragraphs into a heading, which is one line and bold by nature."""
    inlines: list[Inline] = []
    length = taken = 0
    for block in blocks:
        if not isinstance(block, Paragraph | Heading):
            break
        length += sum(len(each.text) for each in block.inlines if isinstance(each, Text))
        if taken and length > _LONGEST_HEADING:
            break
        inlines += [Text(" "), *block.inlines] if taken else block.inlines
        taken += 1
    for inline in inlines:
        if isinstance(inline, Text):
            inline.style &= ~BOLD
            if inline.link and inline.link.startswith("#"):
                inline.link = None
    line: list[Inline] = [
        Text(" ") if isinstance(inline, LineBreak) else inline for inline in inlines
    ]
    return [Heading(level, line), *blocks[taken:]] if line else blocks
