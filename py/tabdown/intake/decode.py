"""Turns the bytes of a text file into text with Unix line ends."""

import re
from contextlib import suppress

from charset_normalizer import from_bytes

from tabdown.errors import ConversionError
from tabdown.formats import SUPPORTED
from tabdown.limits import Limits
from tabdown.model import LINE_END
from tabdown.notices import Notice

# What people's programs write. Rarer encodings only win by accident.
ENCODINGS = [
    *("utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "utf_32_le", "utf_32_be"),
    *(f"cp{page}" for page in (*range(1250, 1259), 850, 866, 874, 932, 949)),
    *("gb18030", "big5", "euc_jp", "koi8_r", "iso8859_2", "mac_roman"),
]
# Scores for likeness to a language that differ by less than this are a tie.
COHERENCE_NOISE = 0.1


def decode_text(data: bytes, limits: Limits) -> str:
    return decode_file(data, limits)[0]


def decode_file(
    data: bytes, limits: Limits, line_end: re.Pattern[str] = LINE_END
) -> tuple[str, list[Notice]]:
    """The text, and a notice if its encoding had to be guessed."""
    text, encoding = _decode(data)
    limits.check_characters(len(text))
    guess = Notice(
        "guessed-encoding",
        f"Read this file as {encoding}; if letters look wrong, save it as UTF-8.",
    )
    notices = [] if encoding.startswith("utf") else [guess]
    return line_end.sub("\n", text.removeprefix("\ufeff")), notices


def _decode(data: bytes) -> tuple[str, str]:
    # No arguments make the detector alone right: it takes short UTF-8 for a legacy code page,
    # and reads Western text as Central European, with "Ł5" for "£5".
    if b"\0" not in data:
        with suppress(UnicodeDecodeError):
            return data.decode(), "utf_8"
    matches = from_bytes(data, cp_isolation=ENCODINGS)
    best = matches.best()
    if best is None:
        raise ConversionError(
            "not-text",
            f"This file does not hold text in a known encoding; tabdown reads {SUPPORTED} files.",
        )
    for each in matches:
        is_tied = each.chaos <= best.chaos and each.coherence >= best.coherence - COHERENCE_NOISE
        if is_tied and "cp1252" in each.could_be_from_charset:
            return str(each), "cp1252"
    return str(best), best.encoding
