"""Makes a document's strings safe to write: text, addresses and formulas."""

import re
import unicodedata
from urllib.parse import quote

from tabdown.model import LINE_END

# Terminal controls, lone surrogates, and marks that only guide a typesetter or a decoder.
UNPRINTABLE = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\xad\ud800-\udfff\ufeff\ufffe\uffff]")

SAFE_SCHEMES = frozenset({"http", "https", "mailto", "tel"})
SCHEME = re.compile(r"([a-zA-Z][a-zA-Z0-9+.-]*):")
ORDINARY_ADDRESS = re.compile(r"(?:https?://|[/#])[\w./#?=%~+:,-]*", re.ASCII)
ENDS_ADDRESS = re.compile(r"[\s<>\\`|]")
SIMPLE_PARENTHESES = re.compile(r"\([^()]*\)")
ENTITY_START = re.compile(r"&(?=#?[0-9A-Za-z]+;)")

LATEX_COMMENT = re.compile(r"(?<!\\)%[^\n]*\n")
LATEX_DOLLAR_OR_ESCAPE = re.compile(r"\\.|\$|\\$")
# What a parser that knows no math would take for a tag, a link or a footnote.
MARKUP_IN_LATEX = re.compile(r"(?<=<)(?=\S)|(?<=\])(?=\()|(?<=\[)(?=\^)")


def clean_text(text: str) -> str:
    if not text.isprintable():
        text = UNPRINTABLE.sub("", LINE_END.sub("\n", text))
    return unicodedata.normalize("NFC", text)


def safe_address(address: str | None) -> str | None:
    """The address as a link destination, or None if it may not stay a link."""
    if not address:
        return None
    if ORDINARY_ADDRESS.fullmatch(address):
        return address
    # Browsers ignore tabs and line ends inside an address, so they cannot hide a scheme.
    address = clean_text(address).replace("\t", "").replace("\n", "").strip()
    scheme = SCHEME.match(address)
    if scheme and scheme[1].lower() not in SAFE_SCHEMES:
        return None
    address = ENDS_ADDRESS.sub(lambda match: quote(match[0]), address)
    if set(SIMPLE_PARENTHESES.sub("", address)) & {"(", ")"}:
        address = address.replace("(", "%28").replace(")", "%29")
    return ENTITY_START.sub("&amp;", address) or None


def clean_latex(latex: str) -> str:
    """The formula on one line, unable to close its own delimiters. LaTeX ignores added spaces."""
    latex = " ".join(LATEX_COMMENT.sub(" ", clean_text(latex)).split()).replace("`", "‘")
    latex = LATEX_DOLLAR_OR_ESCAPE.sub(
        lambda match: {"$": r"\$", "\\": ""}.get(match[0], match[0]), latex
    )
    return MARKUP_IN_LATEX.sub(" ", latex).strip()
