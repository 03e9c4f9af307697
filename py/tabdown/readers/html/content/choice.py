"""Turns each leaf's chance of being content into a choice that reads as a whole."""

from collections import defaultdict
from itertools import pairwise

from tabdown.readers.html.content.boxes import Box
from tabdown.readers.html.content.entries import rest_of_entries
from tabdown.readers.html.content.features import Survey, is_price
from tabdown.readers.html.tree import HEADINGS, LISTS, names

# Half, in theory. A little more makes up for what the later steps put back.
_SHARE_OF_EXPECTED_SCORE = 0.6
# A hole is worse than clutter, so these chances are enough between parts that are kept.
_ENOUGH_IN_TEXT = 0.15
_ENOUGH_BETWEEN = 0.35
# A product's price is among this many lines after its name.
_PRICE_REACH = 8
# In bytes. Shorter text, such as a price, is repeated by chance.
_SHORTEST_TWIN = 80
_TEXT_TAGS = LISTS | names("blockquote dd details dl dt figcaption figure li p pre table")


def choose(survey: Survey, chances: list[float]) -> set[Box]:
    """The leaves to keep, with all their ancestors."""
    chance_of = dict(zip(survey.leaves, _pooled(survey, chances), strict=True))
    threshold = _threshold(chance_of)
    kept: set[Box] = set()
    for leaf, chance in chance_of.items():
        if leaf is survey.title or (chance > threshold and leaf.size):
            _keep(leaf, kept)
    for leaf in rest_of_entries(survey, kept) + _price_by_title(survey):
        _keep(leaf, kept)
    for box in survey.boxes:
        if box.children and box in kept:
            _fill_holes(box, chance_of, kept)
    _keep_companions(survey, kept)
    _drop_twins(survey, kept)
    return kept


def _keep(leaf: Box, kept: set[Box]) -> None:
    for box in leaf.lineage():
        if box in kept:
            break
        kept.add(box)


def _pooled(survey: Survey, chances: list[float]) -> list[float]:
    """Move each leaf half way to its likes, such as the other cards of a listing."""
    totals: dict[tuple[str, ...], list[float]] = defaultdict(lambda: [0.0, 0.0])
    groups = [totals[survey.templates[leaf]] for leaf in survey.leaves]
    for leaf, chance, group in zip(survey.leaves, chances, groups, strict=True):
        group[0] += chance * (leaf.size + 1)
        group[1] += leaf.size + 1
    return [
        (chance + mass / size) / 2 for chance, (mass, size) in zip(chances, groups, strict=True)
    ]


def _threshold(chance_of: dict[Box, float]) -> float:
    """The cut with the best expected F1, so that more is kept where the scorer is unsure."""
    ranked = sorted(((chance, leaf.size) for leaf, chance in chance_of.items()), reverse=True)
    sizes = 1.0
    for chance, size in ranked:
        sizes += chance * size
    best = found = 0.0
    for chance, size in ranked:
        found += chance * size
        sizes += size
        best = max(best, 2 * found / sizes)
    return _SHARE_OF_EXPECTED_SCORE * best


def _price_by_title(survey: Survey) -> list[Box]:
    if not survey.title:
        return []
    start = survey.leaves.index(survey.title)
    return [leaf for leaf in survey.leaves[start : start + _PRICE_REACH] if is_price(leaf)][:1]


def _is_text(box: Box) -> bool:
    return not box.elements or box.elements[-1].tag in _TEXT_TAGS


def _fill_holes(parent: Box, chance_of: dict[Box, float], kept: set[Box]) -> None:
    """Running text keeps its short lines, lists and figures."""
    parts = parent.children
    held = [index for index, part in enumerate(parts) if part in kept]
    is_running = any(parts[index].prose and _is_text(parts[index]) for index in held)
    enough = _ENOUGH_IN_TEXT if is_running else _ENOUGH_BETWEEN
    for index, part in enumerate(parts):
        is_between = held[0] < index < held[-1]
        is_whole = is_running and _is_text(part) and (is_between or _is_plain(part))
        if is_running and is_between and _is_figure(part):
            is_whole = True
        if is_whole or (is_between and (is_running or not part.children)):
            for leaf in part.all_leaves():
                if is_whole or (leaf.size and chance_of[leaf] > enough):
                    _keep(leaf, kept)


def _is_plain(box: Box) -> bool:
    return 2 * box.linked <= box.size and not (box.elements and box.elements[-1].classes)


def _is_figure(box: Box) -> bool:
    """An image, with a caption at most."""
    return bool(box.images) and box.leaves <= 2 and not box.linked


def _keep_companions(survey: Survey, kept: set[Box]) -> None:
    """Code and tables stay with the text before them, and a heading with the text it opens."""
    leaves = [leaf for leaf in survey.leaves if leaf.size]
    for previous, leaf in pairwise(leaves):
        if previous in kept and leaf.tag in ("pre", "table") and 2 * leaf.linked < leaf.size:
            _keep(leaf, kept)
    for following, leaf in pairwise(reversed(leaves)):
        opens_kept = following in kept and following is not survey.title
        if leaf.tag in HEADINGS and opens_kept and leaf.parent in set(following.lineage()):
            _keep(leaf, kept)


def _drop_twins(survey: Survey, kept: set[Box]) -> None:
    """Sites repeat a part for each width of screen, and a style sheet shows one of them."""
    for box in survey.boxes:
        for first, second in pairwise(box.children):
            is_alike = first.size == second.size >= _SHORTEST_TWIN and first in kept
            if is_alike and not _is_text(second) and first.all_text() == second.all_text():
                kept.difference_update(second.all_boxes())
