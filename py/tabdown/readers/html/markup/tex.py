"""Formulas, and the TeX that a page's script would have typeset in its text."""

import re

from tabdown.model import CODE, Math, MathBlock
from tabdown.readers.html.markup.flow import Context, Flow

# The delimiters that MathJax and KaTeX look for by default. No formula runs past an opening one.
_DELIMITED = re.compile(
    r"\\\(((?:(?!\\\().)+?)\\\)|\\\[((?:(?!(?<!\\)\\\[).)+?)\\\]|\$\$((?:(?!\$\$).)+)\$\$",
    re.DOTALL,
)


def add_formula(flow: Flow, latex: str, is_display: bool) -> None:
    if not latex:
        return
    if is_display:
        flow.add_block(MathBlock(latex))
    else:
        flow.add_inline(Math(latex))


def add_text(flow: Flow, text: str, context: Context) -> None:
    done = 0
    if not context.style & CODE:
        for match in _DELIMITED.finditer(text):
            flow.add_text(text[done : match.start()], context)
            add_formula(flow, (match[1] or match[2] or match[3]).strip(), not match[1])
            done = match.end()
    flow.add_text(text[done:], context)
