"""Tells a copy of a whole page from a passage that someone selected. Neither has a head."""

from tabdown.readers.html.content.boxes import Box
from tabdown.readers.html.content.rules import marked_parts

# A byline or a row of tags has a few links too. A menu that is not marked as one has more.
_LINKS_OF_A_MENU = 5
# Nobody selects this many by accident on the way to a title.
_LINKS_OF_ALL_MENUS = 30
_MENUS = ("navigation", "site header")


def is_whole_page(root: Box, boxes: list[Box], title: Box | None) -> bool:
    """A selection can stray into the site at one end, so it takes two signs of the site."""
    leaves = [box for box in boxes if not box.children]
    prose = [place for place, leaf in enumerate(leaves) if leaf.prose]
    if not prose:
        prose = [place for place, leaf in enumerate(leaves) if leaf.size > leaf.linked] or [0]
    # A site's name can be its only heading of the first rank.
    start = leaves.index(title) if title in leaves and not title.linked else prose[0]
    before, after = leaves[:start], leaves[prose[-1] + 1 :]
    ahead = set(before)
    marked = list(marked_parts(root, title, only_sure=False))
    menu_links = sum(
        box.links for box, rule in marked if rule.reason in _MENUS and box.all_leaves()[0] in ahead
    )
    has_footer = any(rule.reason == "site footer" for _, rule in marked)
    mains = [box.size for box in boxes if "<main>" in box.name]
    signs = (
        menu_links > 0 or _is_menu(before),
        menu_links >= _LINKS_OF_ALL_MENUS and title is not None,
        has_footer or _is_menu(after),
        0 < max(mains, default=0) < root.size,
    )
    return sum(signs) > 1


def _is_menu(leaves: list[Box]) -> bool:
    linked, size = sum(leaf.linked for leaf in leaves), sum(leaf.size for leaf in leaves)
    return sum(leaf.links for leaf in leaves) >= _LINKS_OF_A_MENU and 2 * linked >= size
