"""Parts of a site that a page marks as such."""

from tabdown.notices import Omission
from tabdown.readers.html.tree import Element, Page

_REASONS = {"nav": "navigation", "aside": "aside", "header": "site header", "footer": "site footer"}


def keep_main_content(page: Page) -> list[Omission]:
    omissions: list[Omission] = []
    if main := page.root.find(("main",)):
        inner = Element("div", {}, None)
        inner.children = main.children
        main.remove()
        omissions.append(Omission("outside the main content", page.root.text()))
        page.root = inner
    for element in page.root.descendants():
        if element.tag not in _REASONS:
            continue
        is_owned = any(
            each.tag in ("article", "section") or each is main for each in element.ancestors()
        )
        if element.tag == "nav" or not (is_owned or element.find(("h1",))):
            omissions.append(Omission(_REASONS[element.tag], element.text()))
            element.remove()
    return [omission for omission in omissions if omission.text]
