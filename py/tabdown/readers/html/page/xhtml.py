"""Rewrites what XML has and HTML lacks, so that one parser reads both, faults and all."""

import re
from html import escape

from tabdown.intake.safe_xml import is_well_formed

_DECLARATION = re.compile(r"\s*<\?xml\s")
_XHTML = "http://www.w3.org/1999/xhtml"
# The root element comes within this many characters.
_PROLOGUE_LENGTH = 2000
_PREFIX = re.compile(
    r"""xmlns:([\w.-]{1,40})\s*=\s*["']http://www\.w3\.org/(?:1998/Math/MathML|2000/svg|1999/xhtml)"""
)
_ATTRIBUTES = r"""(?:[^<>"'/]++|"[^<"]*+"|'[^<']*+'|/(?!>))*+"""
# Comments are matched only to be passed over.
_XML_ONLY = re.compile(
    r"<!--.*?(?:-->|\Z)|</br\s*>|<!\[CDATA\[(?P<text>.*?)(?:\]\]>|\Z)"
    rf"|<(?P<empty>[A-Za-z][\w:.-]*+)(?P<attributes>{_ATTRIBUTES})/>",
    re.DOTALL,
)


def is_xhtml(html: str) -> bool:
    """Many pages name the namespace but are written as HTML."""
    is_declared = bool(_DECLARATION.match(html))
    return is_declared or (_XHTML in html[:_PROLOGUE_LENGTH] and is_well_formed(html))


def xhtml_as_html(xhtml: str) -> str:
    return _XML_ONLY.sub(_as_html, xhtml)


def without_prefixes(html: str) -> str:
    """HTML knows MathML and SVG by their bare names."""
    prefixes = "|".join(map(re.escape, set(_PREFIX.findall(html))))
    return re.sub(f"<(/?)(?:{prefixes}):", r"<\1", html) if prefixes else html


def _as_html(match: re.Match[str]) -> str:
    if match["text"] is not None:
        return escape(match["text"], quote=False)
    if (name := match["empty"]) and name != "br":
        return f"<{name}{match['attributes']}></{name}>"
    return "" if match[0].startswith("</br") else match[0]
