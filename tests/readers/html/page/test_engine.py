import gc

from tabdown.readers.html.page.engine import parse_document
from tests.readers.html.pages import markdown


def count_nodes(root):
    nodes = [root]
    for node in nodes:
        nodes += node.children or ()
    return len(nodes)


def test_tags_that_are_never_closed_do_not_multiply():
    html = "".join(f'<p><font color="#{n:06}">line {n}' for n in range(500))
    assert count_nodes(parse_document(html, lambda: None)) < 30 * 500
    assert markdown(html).split("\n\n") == [f"line {n}" for n in range(500)]


def test_closed_tags_keep_their_attributes():
    assert markdown('<p><b style="font-weight:normal">a</b>' * 50) == "\n\n".join("a" * 50)


def test_parsing_shows_progress():
    beats, callbacks = [], list(gc.callbacks)
    parse_document("<p>a" * 10_000, lambda: beats.append(1))
    assert len(beats) > 1000
    assert gc.callbacks == callbacks
