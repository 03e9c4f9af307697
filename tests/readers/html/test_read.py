import pickle

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tabdown.errors import ConversionError
from tabdown.limits import Limits
from tabdown.model import Metadata
from tests.readers.html.pages import convert, markdown


def test_metadata_and_source():
    html = (
        '<title> A\n title </title><meta name="Author" content="A. Writer"><p>é'
        '<meta property="article:published_time" content="2024-03-01T10:00:00Z">'
    )
    document = convert(html).document
    assert document.metadata == Metadata("A title", "A. Writer", "2024-03-01")
    assert document.source_text == html


def test_too_much_text_is_refused():
    with pytest.raises(ConversionError, match="limit of 10 characters"):
        convert("<p>" + "a" * 20, limits=Limits(characters=10))


def test_page_built_by_scripts_says_so():
    result = convert('<!doctype html><div id="app"></div><script src="app.js"></script>')
    assert result.notices[0].code == "built-by-scripts"


@pytest.mark.parametrize(
    "opening",
    [
        "<div>",
        "<span>",
        "<b>",
        "<blockquote>",
        "<ul><li>",
        "<ol>",
        "<table><tr><th>h<th>h<tr><td>c<td>",
        "<pre>",
        "<h2><span>",
        "<q>",
        "<code>",
        '<span class="katex">',
        "<math><mrow>",
        '<div><template shadowrootmode="open">',
    ],
)
def test_deep_nesting_keeps_its_text(opening):
    result = convert(f"<body><nav>Menu</nav>{f'{opening}w ' * 1100}")
    assert result.markdown.count("w") == 1100
    assert pickle.loads(pickle.dumps(result)).markdown == result.markdown


def test_structure_under_wrappers_left_open_is_kept():
    html = "<div><font>" * 400 + "<h2>Title</h2><ul><li><b>a</b><li>b</ul><p hidden>x"
    assert markdown(html) == "## Title\n\n- **a**\n- b"


def test_huge_spans():
    html = "<table><tr><th colspan=99999999999 rowspan=99999999999>a<th>b<tr><td>c</table>"
    assert markdown(html) == "| a | b |\n| --- | --- |\n| a | c |"


PIECES = (
    "<p>|</p>|<ul>|<ol start=0>|<li>|</li>|<table>|<tr>|<td rowspan=2>|<th>|</table>|<pre>|<code>|"
    "<br>|<h1>|<h3>|</h1>|<b>|</b>|<a href=#n>|<a href=/x>|</a>|<sup>|1|<div id=n>|</div>|<nav>|"
    "<main>|<aside>|<math>|<mfrac>|<mover>|<svg>|<img alt=a>|<button>|<noscript>|<div hidden>|"
    "<div role=row>|<p style='mso-list:l0 level2'>|<blockquote>|<hr>|<input type=checkbox>|word| "
)


@settings(max_examples=300, derandomize=True, deadline=None, database=None)
@given(st.lists(st.sampled_from(PIECES.split("|")), max_size=40))
def test_any_markup_converts_and_keeps_its_first_words(pieces):
    html = "<body><h1>Start</h1>" + "".join(pieces)
    assert markdown(html, whole_page=True).startswith("# Start")
    assert convert(html).markdown
