"""Passes a Markdown file through with its markup, but without links that could run code."""

import html
import re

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


def disarm_links(markdown: str) -> str:
    return ADDRESS.sub(_disarm, markdown)


def _disarm(match: re.Match[str]) -> str:
    kind = match.lastgroup
    if kind in (None, "fence", "ticks"):
        return match[0]
    address = re.sub(r"[\s\\\x00-\x1f]", "", html.unescape(match[kind])).lstrip("<\"'")
    if not RUNS_CODE.match(address):
        return match[0]
    if kind == "bracketed":
        return "\\" + match[0]
    return match[0][: match.start(kind) - match.start()] + ('"#"' if kind == "attribute" else "#")
