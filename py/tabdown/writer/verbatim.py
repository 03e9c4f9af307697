"""Passes a Markdown file through with its markup, but without links that could run code.

Where it is not sure that a parser takes an address for text, the address is disarmed.
"""

import html
import re
from bisect import bisect_right
from collections.abc import Iterator
from functools import cached_property

# Put first in a pattern, so that nothing inside an escape, a code span or a fence is matched.
INERT = (
    r"\\.|^[ \t>]*+(?P<fence>`{3,}+(?![^\n]*`)|~{3,}+).*?(?:^[ \t>]*+(?P=fence)|\Z)"
    r"|(?P<ticks>`++)(?:[^\n]*?(?<!`)(?P=ticks)(?!`))?"
)
_DESTINATION = r"<[^<>\n]*+>|(?:[^\s()]++|\([^\s()]*+\))++"
ADDRESS = re.compile(
    rf"""{INERT}
      | \]\( \s*+ (?P<inline>{_DESTINATION})
      | \]: \s*+ (?P<defined>{_DESTINATION}) (?=[ \t]*+(?:["'(]|$))
      | < (?P<bracketed>[a-z][a-z0-9+.-]++:[^\s<>]*+) (?=>)
      | \b(?:href|src) \s*+=\s*+ (?P<attribute>"[^"]*+"|'[^']*+'|[^\s>]++)""",
    re.VERBOSE | re.DOTALL | re.MULTILINE | re.IGNORECASE,
)
RUNS_CODE = re.compile(r"(?:javascript|vbscript|data(?!:image/(?:png|gif|jpeg|webp))):", re.I)
# A plain tag or bracketed address ends at its ">". Any other might run on to the end of the file.
TAG = re.compile(
    r"""<[a-z](?: [^\s<>"'=]*+
        (?: \s++ [\w:.-]++ (?: \s*+=\s*+ (?:"[^<>"]*+" | '[^<>']*+' | [^\s<>"'=]++) )?+ )*+ \s*+/?>
      | [^\s<>"']*+> | .* )""",
    re.VERBOSE | re.DOTALL | re.IGNORECASE,
)
# What opens list items, quotes and footnotes, in which indented lines can be ordinary text.
CONTAINERS = re.compile(r"(?:\s*+(?:[-+*:~](?=\s|$)|\d{1,9}[.)](?=\s|$)|>|\[\^[^\]]*+\]:))++\s*+")
# HTML that goes on past blank lines, and its end.
RAW_STARTS = {
    re.compile(r"<(?:pre|script|style|textarea)\b", re.I): re.compile(
        r"</(?:pre|script|style|textarea)>", re.I
    ),
    re.compile("<!--"): re.compile("-->"),
    re.compile(r"<\?"): re.compile(r"\?>"),
    re.compile(r"<!\[CDATA\["): re.compile(r"\]\]>"),
    re.compile("<![A-Za-z]"): re.compile(">"),
}
CODE_INDENT = 4


def disarm_links(markdown: str) -> str:
    return ADDRESS.sub(_Disarmer(markdown).disarm, markdown)


class _Disarmer:
    """Nearly no file has such an address, so its surroundings are worked out only for one."""

    def __init__(self, markdown: str) -> None:
        self._markdown = markdown

    @cached_property
    def _code_edges(self) -> list[int]:
        return [edge for span in _indented_code(self._markdown) for edge in span]

    @cached_property
    def _tag_edges(self) -> list[int]:
        return [edge for tag in TAG.finditer(self._markdown) for edge in tag.span()]

    def disarm(self, match: re.Match[str]) -> str:
        kind = match.lastgroup
        if kind in (None, "fence", "ticks"):
            return match[0]
        address = re.sub(r"[\s\\\x00-\x1f]", "", html.unescape(match[kind])).lstrip("<\"'")
        if not RUNS_CODE.match(address):
            return match[0]
        is_text = _is_within(self._code_edges, match.start()) or (
            kind == "attribute" and not _is_within(self._tag_edges, match.start())
        )
        if is_text and not re.search(r"[\n<]|\]\(", match[0][2:]):  # It may have swallowed a link.
            return match[0]
        if kind == "bracketed":
            return "\\" + match[0]
        start = match[0][: match.start(kind) - match.start()]
        return start + ('"#"' if kind == "attribute" else "#")


def _is_within(edges: list[int], position: int) -> bool:
    return bool(bisect_right(edges, position) % 2)


def _indented_code(markdown: str) -> Iterator[tuple[int, int]]:
    """The start and end of each line that is code by its indent, to any parser."""
    margin = end = 0  # No open container has its content further in than the margin.
    may_start = True
    raw_ends: set[re.Pattern[str]] = set()
    for raw in markdown.split("\n"):
        start, end = end, end + len(raw) + 1
        line = raw.expandtabs(CODE_INDENT)
        indent = len(line) - len(line.lstrip(" "))
        if indent == len(line):
            may_start = True
        elif may_start and not raw_ends and indent >= margin + CODE_INDENT:
            yield start, end
        else:
            opened = CONTAINERS.match(line)
            if opened:
                margin = max(margin, opened.end() + 1, CODE_INDENT)
            elif may_start and not indent and not raw_ends:
                margin = 0
            content = line[opened.end() if opened else indent :]
            raw_ends |= {ending for each, ending in RAW_STARTS.items() if each.match(content)}
            raw_ends = {ending for ending in raw_ends if not ending.search(line)}
            may_start = False
