"""Turns the bytes of a text file into text with Unix line ends."""

import re
from contextlib import suppress

from charset_normalizer import from_bytes

from tabdown.errors import ConversionError
from tabdown.formats import SUPPORTED
from tabdown.limits import Limits

LINE_END = re.compile(r"\r\n?|[\v\f\x85\u2028\u2029]")


def decode_text(data: bytes, limits: Limits, line_end: re.Pattern[str] = LINE_END) -> str:
    text = _decode(data).removeprefix("\ufeff")
    limits.check_characters(len(text))
    return line_end.sub("\n", text)


def _decode(data: bytes) -> str:
    # The detector takes short UTF-8 with emoji or symbols in it for a legacy code page.
    if b"\0" not in data:
        with suppress(UnicodeDecodeError):
            return data.decode()
    matches = from_bytes(data)
    best = matches.best()
    if best is None:
        raise ConversionError(
            "not-text",
            f"This file does not hold text in a known encoding; tabdown reads {SUPPORTED} files.",
        )
    # It settles a tie alphabetically, but what Excel and Notepad most often write is likelier.
    tied = (
        each for each in matches if (each.chaos, each.coherence) == (best.chaos, best.coherence)
    )
    return str(next((each for each in tied if "cp1252" in each.could_be_from_charset), best))
