"""Keeps the entries of a thread or a listing whole."""

from collections import Counter, defaultdict

from tabdown.readers.html.content.boxes import Box
from tabdown.readers.html.content.features import Survey, is_price
from tabdown.readers.html.content.names import name_words
from tabdown.readers.html.tree import HEADINGS, names

_POST_WORDS = names("answer comment message msg post postbody reply")
_AUTHOR_WORDS = names("author creator nick poster username user")
# In bytes.
_LONGEST_NAME = 40
_SHORTEST_ARTICLE = 1500
# An entry's title and price are among its first few lines.
_CARD_LEAVES = 8


def rest_of_entries(survey: Survey, kept: set[Box]) -> list[Box]:
    """Every post of a thread with its author, or the titles and prices in a listing."""
    bodies = _repeated_bodies(survey, kept)
    records = _records(bodies)
    if all(_is_named_post(survey, body, records[body]) for body in bodies):
        texts = [leaf for body in bodies for leaf in body.all_leaves() if leaf.size]
        return texts + [name for body in bodies if (name := _author(survey, records[body]))]
    return [leaf for body in bodies if body in kept for leaf in _labels(records[body])]


def comments_under(survey: Survey, kept: set[Box]) -> set[Box]:
    """For an article: its readers' comments, unless there is little else, as in a thread."""
    to_title = set(survey.title.lineage()) if survey.title else set()
    comments: set[Box] = set()
    for box, words in survey.names.items():
        is_named = "comments" in words and box not in to_title
        if box.parent in comments or (is_named and _has_comment(survey, box)):
            comments.add(box)
    rest = sum(leaf.prose for leaf in survey.leaves if leaf in kept and leaf not in comments)
    return comments if rest >= _SHORTEST_ARTICLE else set()


def _has_comment(survey: Survey, box: Box) -> bool:
    """A section of a manual can be named "comments" too."""
    return any("comment" in survey.names[inner] for inner in box.all_boxes()[1:])


def _repeated_bodies(survey: Survey, kept: set[Box]) -> list[Box]:
    """The boxes of one template that hold most of what is kept, if there are such."""
    bodies: dict[tuple[str, ...], list[Box]] = defaultdict(list)
    kept_size: Counter[Box | None] = Counter()
    for box in reversed(survey.boxes):
        if not box.children and box in kept:
            kept_size[box] = box.size
        kept_size[box.parent] += kept_size[box]
        if _is_classed(box):
            # Without the box's own tag: a post may be a paragraph, a list or bare text.
            bodies[survey.templates[box][1:3]].append(box)
    groups = [
        group
        for group in bodies.values()
        if sum(box in kept for box in group) > 1
        and 2 * sum(kept_size[box] for box in group) > kept_size[None]
    ]
    # The tightest fit is the posts' text without their signatures and buttons.
    return min(groups, key=lambda group: sum(box.size for box in group), default=[])


def _is_classed(box: Box) -> bool:
    return any(element.classes for element in box.elements)


def _records(bodies: list[Box]) -> dict[Box, Box]:
    """For each entry's text, the largest box that holds no other's."""
    held = Counter(box for body in bodies for box in body.lineage())
    return {body: [body, *(box for box in body.lineage() if held[box] == 1)][-1] for body in bodies}


def _labels(record: Box) -> list[Box]:
    leaves = record.all_leaves()[:_CARD_LEAVES]
    titles = [leaf for leaf in leaves if leaf.size and _is_title(leaf)]
    return titles[:1] + [leaf for leaf in leaves if is_price(leaf)][:1]


def _is_title(leaf: Box) -> bool:
    return leaf.tag in HEADINGS or "title" in name_words(leaf.name)


def _is_named_post(survey: Survey, post: Box, record: Box) -> bool:
    for box in post.lineage():
        if not survey.names[box].isdisjoint(_POST_WORDS):
            return True
        if box is record:
            break
    return False


def _author(survey: Survey, record: Box) -> Box | None:
    for box in record.all_boxes():
        if box is not record and not survey.names[box].isdisjoint(_AUTHOR_WORDS):
            first = next((leaf for leaf in box.all_leaves() if leaf.size > 1), None)
            if first and first.size <= _LONGEST_NAME:
                return first
    return None
