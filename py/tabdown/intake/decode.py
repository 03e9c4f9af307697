"""Turns the bytes of a text file into text with Unix line ends."""

import re

from charset_normalizer import from_bytes

from tabdown.errors import ConversionError
from tabdown.formats import SUPPORTED
from tabdown.limits import Limits

LINE_END = re.compile(r"\r\n?|[\v\f\x85\u2028\u2029]")


def decode_text(data: bytes, limits: Limits) -> str:
    match = from_bytes(data).best()
    if match is None:
        raise ConversionError(
            "not-text",
            f"This file does not hold text in a known encoding; tabdown reads {SUPPORTED} files.",
        )
    text = str(match).removeprefix("\ufeff")
    limits.check_characters(len(text))
    return LINE_END.sub("\n", text)
