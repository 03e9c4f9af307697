import random

from justhtml import JustHTML

from tabdown.readers.html.page.engine import parse_document

TAGS = (
    "a a b i code span span label div div p p ul ol li li h1 h2 br img table tr td select option "
    "button form svg math mi template noscript pre body html frameset object dd DIV meta link head"
)
ATTRIBUTES = [
    "",
    "",
    ' a="1" A="2"',
    ' b="&amp;&notit=\r\n" c',
    " d='>'",
    " e=f",
    ' h="&amp;amp;" h',
    "/",
    '\ng = "h"',
]
TEXTS = ["x", " ", "\n", "&lt;", "<!-- c -->", "<", "\r"]


def shape(node):
    if node.name == "#text":
        return node.data
    children = (getattr(node, "template_content", None) or node).children or ()
    return node.name, node.namespace, node.attrs, [shape(child) for child in children]


def soup(chooser):
    """Mostly well nested, so that the short cut and the full parser take turns."""
    pieces, opened = [chooser.choice(["<body>", "<!doctype html><body>", "<head><meta>", ""])], []
    for _ in range(40):
        roll, tag = chooser.random(), chooser.choice(TAGS.split())
        if roll < 0.45:
            opened.append(tag)
            pieces.append(f"<{tag}{chooser.choice(ATTRIBUTES)}>")
        elif roll < 0.8:
            pieces.append(f"</{opened.pop() if opened and roll < 0.72 else tag}>")
        else:
            pieces.append(chooser.choice(TEXTS))
    return "".join(pieces)


def test_the_short_cut_builds_the_same_tree():
    chooser = random.Random(1)
    for _ in range(1500):
        html = soup(chooser)
        expected = JustHTML(html, sanitize=False, scripting_enabled=False).root
        assert shape(parse_document(html, lambda: None)) == shape(expected), html


def test_parsing_shows_progress():
    beats = []
    parse_document("<p>a" * 10, lambda: beats.append(1))
    assert len(beats) == 10
