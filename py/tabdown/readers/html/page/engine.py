"""justhtml's parser, with a short cut for the commonest tags and a sign of progress.

Most tags on a page are well nested, and the HTML Standard's answer to them is to push or pop.
justhtml reaches that answer after ruling out every other case, which is half of a conversion's
time. This leans on its internals: its version is pinned, and a test holds the trees equal.
"""

import re

from justhtml import Element as Source
from justhtml import Node
from justhtml.core.entities import decode_entities_in_text
from justhtml.parser.engine import ParseEngine, compile_raw_engine_plan

from tabdown.readers.html.tree import HEADINGS, Pulse, names

_METADATA = names("link meta")
_VOID = _METADATA | names("br img")
_PHRASES = names("abbr label picture span sub sup time")
_FORMATTING = names("a b code em i small strong u")
# These close an open paragraph.
_BLOCKS = HEADINGS | names("article aside div figure footer header li main nav ol p section ul")
_PAIRED = _PHRASES | _FORMATTING | _BLOCKS
_SIMPLE = _PAIRED | _VOID
_ORDINARY_PARENTS = _PAIRED | names("blockquote body button dd dt figcaption form pre td th")

_TAG_REST = r'((?:[ \t\n]++[-a-z0-9_:]++(?:="[^"]*+")?+)*+)[ \t\n]*+(/?)>'
_PLAIN_ATTRIBUTES = re.compile(_TAG_REST)
_START_TAG = re.compile(f"([a-z][a-z1-6]*+){_TAG_REST}")
_ATTRIBUTE = re.compile(r'([-a-z0-9_:]++)(?:="([^"]*+)")?+')


def parse_document(html: str, pulse: Pulse) -> Node:
    """Parse as a browser with scripts off does."""
    engine = _Engine(
        html.replace("\r\n", "\n").replace("\r", "\n"),
        fragment=False,
        scripting_enabled=False,
        plan=compile_raw_engine_plan(False, False),
    )
    engine.pulse = pulse
    return engine.parse()


class _Engine(ParseEngine):
    __slots__ = ("pulse",)
    pulse: Pulse

    def _parse_start_tag(self, pos: int, end: int) -> int:
        self.pulse()
        parent = self._stack[-1]
        tag = _START_TAG.match(self._html_input, pos)
        if not tag or not self._only_inserts(name := tag[1], parent):
            return super()._parse_start_tag(pos, end)
        attrs = _attributes(tag[2]) if tag[2] else {}
        if name in _FORMATTING:
            return self._parse_formatting_start(name, attrs, tag.end())
        node = Source(name, attrs, "html")
        node.parent = parent
        parent.children.append(node)  # type: ignore[union-attr]
        if name not in _VOID:
            self._stack.append(node)
        return tag.end()

    def _parse_end_tag(self, pos: int, end: int) -> int:
        current = self._stack[-1]
        name = current.name
        if not (
            name in _PAIRED
            and self._html_input.startswith(f"{name}>", pos)
            and self._is_ordinary(current)
        ):
            self.pulse()
            return super()._parse_end_tag(pos, end)
        if name in _FORMATTING:
            self._adoption_agency(name)
        else:
            if self._stack[-2].name not in _FORMATTING:
                self._mark_active_formatting_dirty()
            self._stack.pop()
        return pos + len(name) + 1

    def _parse_all_attrs(self, pos: int, end: int) -> tuple[dict[str, str | None], bool, int, bool]:
        rest = None if self._has_null else _PLAIN_ATTRIBUTES.match(self._html_input, pos)
        if not rest:
            return super()._parse_all_attrs(pos, end)
        return _attributes(rest[1]) if rest[1] else {}, bool(rest[2]), rest.end(), True

    def _is_ordinary(self, current: Node) -> bool:
        """In the body, with no table, template or foreign content under way."""
        return (
            self._body_explicit
            and current.name in _ORDINARY_PARENTS
            and current.namespace == "html"
            and not (self._mode_flags or self._template_modes or self._has_null)
        )

    def _only_inserts(self, name: str, parent: Node) -> bool:
        """Whether a start tag closes and reopens nothing."""
        if parent is self._head:
            is_special = self._mode_flags or self._head_reentry or self._has_null
            return name in _METADATA and not is_special
        if name not in _SIMPLE or self._active_formatting_dirty or not self._is_ordinary(parent):
            return False
        return name not in _BLOCKS or not (
            self._stack._p_count
            or parent.name in HEADINGS
            or (name == "li" and parent.name not in ("ul", "ol"))
        )


def _attributes(markup: str) -> dict[str, str | None]:
    # Reversed, because the first of two attributes of one name counts.
    attrs = dict(_ATTRIBUTE.findall(markup)[::-1])
    if "&" in markup:
        for name, value in attrs.items():
            # In an address, every ampersand is most often this one reference.
            if value.count("&") == value.count("&amp;"):
                attrs[name] = value.replace("&amp;", "&")
            else:
                attrs[name] = decode_entities_in_text(value, in_attribute=True)
    return attrs
