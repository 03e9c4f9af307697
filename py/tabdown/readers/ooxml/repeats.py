"""Parses each distinct formatting of a Word part once.

Most of a part's markup is the properties of its runs, paragraphs and cells, and a few dozen sets
of them repeat thousands of times. Repeats are cut out before parsing, and their owners are given
the element of the first. The reader can then remember what each element means.
"""

import re
from codecs import BOM_UTF8
from xml.etree.ElementTree import Element

from tabdown.intake.safe_xml import parse_xml

_FORMATTED = re.compile(
    rb"""<w:(r|p|tc) (?:\ w(?:14)?:\w+="[0-9A-F]{8}")* >  # These attributes only record edits.
    ( <w:\1Pr>
        (?: <(?!/?w:\1Pr\b) [^>]*+ > ){1,60}  # No text, and no properties from before a change.
      </w:\1Pr> )""",
    re.VERBOSE,
)
# An attribute of the first of some equal properties, and of the owners of the rest.
_NUMBER = "tabdown-properties"
# Looking for the rarer sign first is three times as quick.
_COMMENT_OR_SECTION, _INSTRUCTION = re.compile(rb"!(?<=<!)"), re.compile(rb"\?(?<=<\?)")
_DECLARATION_START = len(BOM_UTF8 + b"<?")
SHORTEST_PART = 50_000  # bytes: more than the usual styles, which repeat too little to gain


def parse_with_repeats(content: bytes) -> Element:
    if len(content) < SHORTEST_PART or not _is_literal(content):
        return parse_xml(content)
    root = parse_xml(_without_repeats(content))
    firsts: dict[str | None, Element] = {}
    for element in [each for each in root.iter() if each.get(_NUMBER)]:
        first = firsts.setdefault(element.get(_NUMBER), element)
        if first is not element:
            element.insert(0, first)
    return root


def _is_literal(content: bytes) -> bool:
    """Whether equal bytes are equal elements: the prefix has one meaning, and no markup is quoted
    in a comment, a CDATA section or an instruction."""
    return (
        len(re.findall(rb"xmlns:w\b", content)) == 1
        and not _COMMENT_OR_SECTION.search(content)
        and not _INSTRUCTION.search(content, _DECLARATION_START)
        and _NUMBER.encode() not in content
    )


def _without_repeats(content: bytes) -> bytes:
    start, *pieces = _FORMATTED.split(content)
    kept = [start]
    openings: dict[bytes, bytes] = {}
    for name, properties, after in zip(pieces[::3], pieces[1::3], pieces[2::3], strict=True):
        if opening := openings.get(properties):
            kept += opening, after
        else:
            numbered = b' %b="%d">' % (_NUMBER.encode(), len(openings))
            openings[properties] = b"<w:" + name + numbered
            kept += b"<w:%b>" % name, properties.replace(b">", numbered, 1), after
    # Spaces are kept either way, and an attribute costs as much as an element.
    return b"".join(kept).replace(b'<w:t xml:space="preserve">', b"<w:t>")
