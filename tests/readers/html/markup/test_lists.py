import pytest

from tabdown.model import ListBlock
from tests.readers.html.pages import blocks, markdown


@pytest.mark.parametrize(
    ("html", "expected"),
    [
        ("<ol start=4><li>a<ul><li>b</ul><li>c</ol>", "4. a\n   - b\n5. c"),
        ("<ul><li>a</li><ul><li>b</ul><li>c</ul>", "- a\n  - b\n- c"),
        ("<ul>Before<div><li>a<li>b</div></ul>", "Before\n\n- a\n- b"),
        ("<ol type=a start=26><li>x<li>y</ol>", "- z. x\n- aa. y"),
        ('<ol style="list-style-type:upper-roman" start=4><li>x</ol>', "- IV. x"),
        (
            "<ul><li><p><input type=checkbox checked> a<li><label><input type=checkbox>b</label>"
            "<li>c <input type=checkbox></ul>",
            "- [x] a\n- [ ] b\n- c ☐",
        ),
    ],
)
def test_lists(html, expected):
    assert markdown(html) == expected


def test_a_jump_in_the_count_starts_another_list():
    found = blocks("<ol><li>a<li value=7>b<li>c</ol>")
    assert [(each.start, len(each.items)) for each in found] == [(1, 1), (7, 2)]


def test_reversed_list_counts_down():
    (found,) = blocks("<ol reversed><li>a<li>b</ol>")
    assert isinstance(found, ListBlock)
    assert [item.blocks[0].inlines[0].text for item in found.items] == ["2. ", "1. "]


def test_lists_pasted_from_word_for_the_web():
    html = (
        '<div><ol start=1><li data-aria-level="1">a</ol></div>'
        '<div><ul><li data-aria-level="2">b</ul></div>'
        '<div><ol start=2><li data-aria-level="1">c</ol></div>'
    )
    assert markdown(html) == "1. a\n   - b\n2. c"


def word_item(level, marker, text):
    return (
        f"<p class=MsoListParagraph style='text-indent:-.25in;mso-list:l0 level{level} lfo1'>"
        f"<![if !supportLists]><span><span style='mso-list:Ignore'>{marker}<span>&nbsp; </span>"
        f"</span></span><![endif]>{text}<o:p></o:p></p>\n"
    )


def test_lists_pasted_from_word():
    items = [(1, "3.", "a"), (2, "o", "b"), (2, "(a)", "c"), (1, "4.", "d")]
    html = "".join(word_item(*item) for item in items)
    assert markdown(html) == "3. a\n   - b\n   - (a) c\n4. d"
