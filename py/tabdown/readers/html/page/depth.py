"""Makes a very deep tree shallow, keeping its text in order."""

from typing import Any

from justhtml import Element as Source

from tabdown.readers.html.tree import BLOCKS

# Below this depth, only the last few levels above the text keep their tags. Such depth comes
# from wrappers that were never closed, and the real structure is near the leaves.
FLATTEN_DEPTH = 100
_KEPT_LEVELS = 12


def flatten(source: Source, unrendered: frozenset[str]) -> None:
    """Replace each tall descendant by its children."""
    tall = _tall_descendants(source)
    flat: list[Any] = []
    pending = source.children[::-1]
    while pending:
        node = pending.pop()
        if node not in tall:
            flat.append(node)
        elif _is_shadow(node) or not (node.name in unrendered or "hidden" in node.attrs):
            edge = [Source("div", None, "html")] if node.name in BLOCKS else []
            pending += edge + _children(node)[::-1] + edge
    source.children = flat


def _is_shadow(node: Any) -> bool:
    return bool(
        node.name == "template" and node.template_content and "shadowrootmode" in node.attrs
    )


def _children(node: Any) -> list[Any]:
    return (node.template_content if _is_shadow(node) else node).children or []


def _tall_descendants(source: Source) -> set[Source]:
    nodes = [(source, 0)]  # each with the index of its parent
    for index, (node, _) in enumerate(nodes):
        nodes += [(child, index) for child in _children(node) if _children(child)]
    heights = [0] * len(nodes)
    for index in range(len(nodes) - 1, 0, -1):
        parent = nodes[index][1]
        heights[parent] = max(heights[parent], heights[index] + 1)
    return {node for (node, _), height in zip(nodes, heights, strict=True) if height > _KEPT_LEVELS}
