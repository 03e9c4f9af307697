import tabdown
from tests.readers.archives import markdown, refusal
from tests.readers.epub.builder import epub


def encrypted(name):
    return {"META-INF/encryption.xml": f'<e><d><CipherReference URI="{name}"/></d></e>'}


def test_chapters_follow_the_spine():
    chapters = {"a.xhtml": "<p>Last</p>", "é b.xhtml": "<h1>First</h1>"}
    result = tabdown.convert(epub(chapters, spine=["é b.xhtml", "gone", "a.xhtml"]))
    assert result.markdown.strip() == "# First\n\nLast"
    assert [notice.code for notice in result.notices] == ["missing-chapters"]


def test_the_title_is_added_unless_the_book_opens_with_it():
    assert markdown(epub({"a.xhtml": "<p>Text</p>"}, title="Tides")) == "# Tides\n\nText"
    assert markdown(epub({"a.xhtml": "<h1>TIDES</h1>"}, title="Tides")) == "# TIDES"


def test_footnotes_work_across_chapters_and_other_links_keep_their_text():
    chapters = {
        "a.xhtml": '<p>Tide<a epub:type="noteref" href="n.xhtml#n1">1</a> '
        '<a href="n.xhtml">on</a></p>',
        "n.xhtml": '<aside epub:type="footnote" id="n1"><p>Twice a day.</p></aside>',
    }
    assert markdown(epub(chapters)) == "Tide[^1] on\n\n[^1]: Twice a day."


def test_linked_style_sheets_mark_emphasis():
    files = {"b/book.css": ".k { font-style: italic }"}
    assert markdown(epub({"a.xhtml": '<p><span class="k">So</span></p>'}, files)) == "*So*"


def test_drm_is_refused_but_obfuscated_fonts_are_not():
    chapters = {"a.xhtml": "<p>Text</p>"}
    assert refusal(epub(chapters, encrypted("b/a.xhtml"))) == "drm"
    assert refusal(epub(chapters, {"rights.xml": "<a/>", "b/a.xhtml": b"\x93\x07"})) == "drm"
    assert markdown(epub(chapters, encrypted("b/font.otf"))) == "Text"
