import json

from playwright.sync_api import expect

from tests import command
from tests.browser.harness import made_file
from tests.command import CASES

WATCH_STORAGE = """() => {
    const { setItem } = Storage.prototype;
    Storage.prototype.setItem = function (...pair) {
        setItem.apply(this, pair);
        self.stored = pair[1];
    };
}"""


def exported(tab):
    assert tab.wait("done", "error") == "done", tab.alert
    return [json.loads(line) for line in tab.save("Export JSON Lines")[1].splitlines()]


def test_a_result_is_handed_over_chunked_like_the_command_and_kept(tab):
    path = CASES / "running-headers.pdf"
    markdown = tab.convert(path)
    tab.page.evaluate(WATCH_STORAGE)
    tab.button("Send to Chunking").click()
    assert tab.page.url.endswith("/chunking.html")
    assert json.loads(tab.page.evaluate("stored"))["markdown"] == markdown
    assert tab.page.evaluate("sessionStorage.length") == 0
    tab.page.get_by_label("Size").fill("50")
    tab.page.get_by_label("Overlap").fill("10")
    lines = command.tabdown("chunk", path, "--size", 50, "--overlap", 10).stdout.splitlines()
    assert exported(tab) == [json.loads(line) for line in lines]
    chunks = tab.page.locator("[data-chunk]")
    assert (chunks.count(), "".join(chunks.all_text_contents())) == (len(lines), markdown)
    assert chunks.locator("mark").count() > 0
    chunks.last.click()
    expect(tab.part("chunk-headings")).to_contain_text("Field work › Gates")
    expect(tab.part("chunk-pages")).to_contain_text("3")
    tab.page.go_back()
    assert tab.result() == markdown


def test_a_result_too_large_for_storage_arrives_whole_as_10_000_chunks(tab):
    text = ("word " * 119 + "end.\n\n") * 10_000
    tab.page.get_by_role("link", name="Chunking").click()
    tab.page.get_by_label("Size").fill("125")
    tab.page.get_by_role("link", name="Converter").click()
    tab.convert(made_file("long.txt", text))
    tab.button("Send to Chunking").click()
    assert "".join(each["text"] for each in exported(tab)) == text[:-1]
    assert tab.page.locator("[data-chunk]").count() == 10_000
    tab.part("chunk-number").fill("10000")
    tab.page.keyboard.press("Enter")
    expect(tab.page.locator("[data-chunk]").last).to_be_in_viewport()


def test_typed_text_a_file_and_wrong_settings(blank, server):
    tab = blank.open(server.url + "chunking.html")
    tab.page.get_by_label("Unit").select_option("characters")
    tab.page.get_by_label("Strategy").select_option("fixed")
    tab.page.get_by_label("Size").fill("4")
    tab.page.get_by_label("Text", exact=True).fill("😀😀<b>😀ab😀")
    expect(tab.page.locator("[data-chunk]")).to_have_text(["😀😀<b", ">😀ab", "😀"])
    tab.choose(made_file("a.html", "<h1>Title</h1>"))
    assert [each["text"] for each in exported(tab)] == ["# Ti", "tle\n"]
    tab.page.get_by_label("Overlap").fill("4")
    expect(tab.part("alert")).to_contain_text("smaller than the size")
