"""Markdown as two independent parsers read it."""

import cmarkgfm
from bs4 import BeautifulSoup
from cmarkgfm.cmark import Options
from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin
from mdit_py_plugins.footnote import footnote_plugin
from mdit_py_plugins.tasklists import tasklists_plugin

_markdown_it = MarkdownIt("commonmark", {"maxNesting": 100}).enable(["table", "strikethrough"])
_markdown_it.use(footnote_plugin).use(tasklists_plugin)
_markdown_it.use(dollarmath_plugin, allow_space=False, allow_digits=False, double_inline=True)
_markdown_it.validateLink = lambda address: True  # An unsafe link must show, to fail its test.


def by_markdown_it(markdown):
    return BeautifulSoup(_markdown_it.render(markdown), "html.parser")


def by_github(markdown):
    flags = Options.CMARK_OPT_UNSAFE | Options.CMARK_OPT_FOOTNOTES
    extensions = ["table", "strikethrough", "tasklist"]
    return BeautifulSoup(
        cmarkgfm.markdown_to_html_with_extensions(markdown, flags, extensions), "html.parser"
    )
