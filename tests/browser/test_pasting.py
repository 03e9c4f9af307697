import re

from playwright.sync_api import expect

import tabdown
from tests.command import SAMPLES

SELECT_PASSAGE = """() => {
    const paragraphs = document.querySelectorAll("article p");
    const last = paragraphs[paragraphs.length - 1];
    getSelection().setBaseAndExtent(document.querySelector("h1"), 0, last, last.childNodes.length);
}"""


def paste(tab, **texts):
    tab.send("paste", {}, {f"text/{kind}": text for kind, text in texts.items()})
    return tab.result()


def test_rich_text_source_chat_and_addresses(tab):
    assert paste(tab, plain="é b", html="é <b>b</b>") == "é **b**\n"
    assert paste(tab, plain="<meta charset=latin1><h1>é</h1>", html="<i>&lt;h1") == "# é\n"
    assert paste(tab, plain="<h2>Source</h2>") == "## Source\n"
    assert paste(tab, plain="<alice> hello\n<bob> hi") == "\\<alice> hello\n\\<bob> hi\n"
    assert paste(tab, plain="<mark> so", html="&lt;mark> <b>so</b>") == "\\<mark> **so**\n"

    listed = tab.listed
    address = "https://news.example/story?id=1"
    tab.send("paste", {}, {"text/plain": address, "text/html": f"<a href={address}>Story</a>"})
    expect(tab.part("alert")).to_contain_text("open the page, select all of it")
    assert tab.listed == listed

    tab.page.get_by_text("Paste HTML source").click()
    tab.page.get_by_label("HTML source").fill("<ul><li>typed")
    tab.button("Convert").click()
    assert (tab.result(), tab.alert) == ("- typed\n", "")


def test_ctrl_v_works_wherever_no_text_is_being_typed(tab):
    def press_paste(text):
        tab.page.evaluate("text => navigator.clipboard.writeText(text)", text)
        tab.page.keyboard.press("Control+V")

    tab.page.get_by_label("Page range").focus()
    press_paste("2-3")
    expect(tab.page.get_by_label("Page range")).to_have_value("2-3")
    tab.page.get_by_label("YAML front matter").click()
    press_paste("first")
    expect(tab.part("markdown")).to_have_value("first\n")
    tab.page.get_by_label("Choose files").focus()
    press_paste("second")
    expect(tab.part("markdown")).to_have_value("second\n")
    assert tab.listed == ["pasted.txt", "pasted.txt (2)"]


def test_a_copied_page_loses_its_site_and_a_copied_passage_nothing(tab):
    path = SAMPLES / "news-page.html"
    news = tab.page.context.new_page()
    news.route("**/*", lambda route: route.abort())
    news.set_content(path.read_text("utf-8"))

    def copy_across(label):
        news.keyboard.press("Control+C")
        tab.page.keyboard.press("Control+V")
        expect(tab.part("name")).to_have_text(label)
        return tab.result()

    news.keyboard.press("Control+A")
    copied = copy_across("pasted.html")
    saved = tabdown.convert(path)
    assert copied.startswith(saved.markdown.splitlines()[0])
    assert not any(omission.text in copied for omission in saved.document.omissions)
    expect(tab.part("notices")).to_contain_text("Only the main content was kept")

    news.evaluate(SELECT_PASSAGE)
    copied = copy_across("pasted.html (2)")
    selected = news.evaluate("getSelection().toString()")
    assert set(re.findall(r"\w+", selected)) <= set(re.findall(r"\w+", copied))
    expect(tab.part("notices")).to_be_empty()
