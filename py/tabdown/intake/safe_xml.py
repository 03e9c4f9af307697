"""Parses XML that cannot define entities, and so cannot expand or name other files."""

from contextlib import suppress
from typing import NoReturn
from xml.etree.ElementTree import Element, ParseError, fromstring
from xml.parsers import expat

from tabdown.errors import ConversionError
from tabdown.intake.damage import damaged

# What the parser raises, beside its own error, for an encoding that it does not have.
ENCODING_ERRORS = (LookupError, ValueError)
UTF32_STARTS = (b"\xff\xfe\0\0", b"\0\0\xfe\xff", b"<\0\0\0", b"\0\0\0<")


class _PrologEnded(Exception):
    pass


def refuse_entities(content: bytes) -> None:
    """Ask the parser itself, so that no encoding shows it a declaration that this check misses."""
    if content[:4] in UTF32_STARTS and b"<!ENTITY" in content.replace(b"\0", b""):
        _refuse()  # The parser cannot read this encoding, but other programs can.
    parser = expat.ParserCreate()
    # A default attribute is copied into every element, which expands just as an entity does.
    parser.EntityDeclHandler = parser.AttlistDeclHandler = _refuse
    parser.StartElementHandler = _stop
    with suppress(_PrologEnded, expat.ExpatError, *ENCODING_ERRORS):
        parser.Parse(content, True)


def parse_xml(content: bytes) -> Element:
    """Parse content that `refuse_entities` has passed."""
    try:
        return fromstring(content)
    except (ParseError, *ENCODING_ERRORS):
        raise damaged("a part is not well-formed XML") from None


def _refuse(*_: object) -> NoReturn:
    raise ConversionError(
        "xml-entities",
        "This file declares XML entities, which can be used to attack a reader; "
        "open it and save a fresh copy.",
    )


def _stop(*_: object) -> NoReturn:
    raise _PrologEnded
