"""Chooses a page's character set as the HTML and Encoding Standards do."""

import codecs
import re

from tabdown.limits import Limits

_MARKS = (
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)
# Browsers read a label as the character set that pages so labelled are really in.
_READ_AS = {
    "ascii": "cp1252",
    "iso8859-1": "cp1252",
    "iso8859-9": "cp1254",
    "iso8859-11": "cp874",
    "tis-620": "cp874",
    "shift_jis": "cp932",
    "gb2312": "gb18030",
    "gbk": "gb18030",
    "big5": "big5hkscs",
    "euc_kr": "cp949",
    # A label that could be read as ASCII is not in UTF-16.
    **dict.fromkeys(("utf-16", "utf-16-le", "utf-16-be"), "utf-8"),
}
_WEB_CODECS = re.compile(
    r"utf-8|cp(125\d|866|874|932|949)|iso8859-\d+|koi8-[ru]|mac-(roman|cyrillic)"
    r"|gb18030|big5hkscs|euc_jp|iso2022_jp"
)
# The web's names for character sets that Python knows by another.
_ALIASES = {
    "windows-874": "cp874",
    "windows-949": "cp949",
    "windows-31j": "cp932",
    "iso-8859-8-i": "iso8859-8",
    "unicode": "utf-8",
    "user-defined": "cp1252",
}
# Comments and scripts are matched only to be passed over.
_DECLARATION = re.compile(
    rb"<!--.*?(?:-->|\Z)|<script\b.*?(?:</script|\Z)|<meta[\s/][^<>]*|<body\b",
    re.IGNORECASE | re.DOTALL,
)
_META_LABEL = re.compile(rb"charset\s*=[\s\"']*([\w.:-]{1,40})", re.IGNORECASE)
_XML_LABEL = re.compile(rb"<\?xml[^>]{0,100}encoding\s*=[\s\"']*([\w.:-]{1,40})")
# A declaration counts anywhere in the head, and outside it within this many bytes.
_PRESCAN_BYTES = 1024


def decode_html(data: bytes, limits: Limits) -> str:
    for mark, marked in _MARKS:
        if data.startswith(mark):
            return data[len(mark) :].decode(marked, "replace")
    if codec := _declared_codec(data):
        return data.decode(codec, "replace")
    if b"\0" not in data[:_PRESCAN_BYTES]:
        try:
            # Not final, because a truncated file can end inside a character.
            return codecs.utf_8_decode(data, "strict", False)[0]
        except UnicodeDecodeError:
            pass
    # Imported here, because few pages need the detector and it is slow to load.
    from tabdown.intake.decode import decode_text

    return decode_text(data, limits)


def _declared_codec(data: bytes) -> str | None:
    in_body = False
    for match in _DECLARATION.finditer(data):
        if in_body and match.start() > _PRESCAN_BYTES:
            break
        start = match[0][:5].lower()
        in_body = in_body or start == b"<body"
        label = _META_LABEL.search(match[0]) if start == b"<meta" else None
        if label and (codec := _codec(label[1])):
            return codec
    label = _XML_LABEL.match(data)
    return _codec(label[1]) if label else None


def _codec(label: bytes) -> str | None:
    name = label.decode("ascii").lower().removeprefix("x-")
    try:
        codec = codecs.lookup(_ALIASES.get(name, name)).name
    except LookupError:
        return None
    codec = _READ_AS.get(codec, codec)
    return codec if _WEB_CODECS.fullmatch(codec) else None
