"""Keeps a thread whole: every post, however short, and who wrote it."""

from collections import Counter, defaultdict

from tabdown.readers.html.content.boxes import Box
from tabdown.readers.html.content.features import Survey
from tabdown.readers.html.tree import names

_POST_WORDS = names("answer comment message msg post postbody reply")
_AUTHOR_WORDS = names("author creator nick poster username user")
_LONGEST_NAME = 40


def rest_of_thread(survey: Survey, kept: set[Box]) -> list[Box]:
    """If most of what is kept is the text of posts, the leaves that complete them all."""
    bodies: dict[tuple[str, ...], list[Box]] = defaultdict(list)
    kept_size: Counter[Box | None] = Counter()
    for box in reversed(survey.boxes):
        if not box.children and box in kept:
            kept_size[box] = box.size
        kept_size[box.parent] += kept_size[box]
        if _is_classed(box):
            # Without the box's own tag: a post may be a paragraph, a list or bare text.
            bodies[survey.templates[box][1:3]].append(box)
    threads = [
        group
        for group in bodies.values()
        if sum(box in kept for box in group) > 1
        and 2 * sum(kept_size[box] for box in group) > kept_size[None]
    ]
    # The tightest fit is the posts' text without their signatures and buttons.
    posts = min(threads, key=lambda group: sum(box.size for box in group), default=[])
    records = _records(posts)
    if not all(_is_named_post(survey, post, records[post]) for post in posts):
        return []
    leaves = [leaf for post in posts for leaf in post.all_leaves() if leaf.size]
    return leaves + [name for post in posts if (name := _author(survey, records[post]))]


def _is_classed(box: Box) -> bool:
    return any(element.classes for element in box.elements)


def _records(posts: list[Box]) -> dict[Box, Box]:
    """For each post's text, the largest box that holds no other's."""
    held = Counter(box for post in posts for box in post.lineage())
    return {post: [post, *(box for box in post.lineage() if held[box] == 1)][-1] for post in posts}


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
