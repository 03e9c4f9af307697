"""Reads what a page says about itself."""

import re
from collections.abc import Sequence

from justhtml import Element as Source

from tabdown.model import Metadata
from tabdown.readers.html.markup.addresses import resolve
from tabdown.readers.html.tree import Page

_DATE = re.compile(r"\d{4}-\d\d-\d\d")
_AUTHOR_NAMES = ("author", "citation_author", "dc.creator", "article:author")
_DATE_NAMES = ("article:published_time", "datepublished", "date", "dc.date", "dcterms.date")
_TYPESETTER = re.compile(r"mathjax|katex", re.IGNORECASE)


def raw_text(source: Source) -> str:
    return "".join(child.data for child in source.children if child.name == "#text")


def read_head(page: Page, unrendered: Sequence[Source]) -> None:
    """Fill in the page from its unrendered elements, which need not all be in the head."""
    said: dict[str, str] = {}
    for source in unrendered:
        name, value = _statement(source)
        if value:
            said.setdefault(name.lower(), " ".join(value.split()))
    authors = (said.get(name, "") for name in _AUTHOR_NAMES)
    dates = (_DATE.match(said.get(name, "")) for name in _DATE_NAMES)
    page.metadata = Metadata(
        title=said.get("<title>") or said.get("og:title", ""),
        author=next((author for author in authors if author and "://" not in author), ""),
        date=next((date[0] for date in dates if date), ""),
    )
    page.base = resolve(page.base, said.get("<base>", ""))
    page.is_published = any(name.startswith(("og:", "<link canonical")) for name in said)
    page.has_scripts = any(source.name == "script" for source in unrendered)
    page.typesets_tex = "<typesetter>" in said


def _statement(source: Source) -> tuple[str, str | None]:
    get = source.attrs.get
    match source.name:
        case "meta":
            return get("name") or get("property") or get("itemprop") or "", get("content")
        case "title":
            return "<title>", raw_text(source)
        case "base":
            return "<base>", get("href")
        case "link":
            return f"<link {get('rel')}>", get("href")
        case "script" if _TYPESETTER.search(get("src") or get("type") or ""):
            return "<typesetter>", "present"
    return "", None
