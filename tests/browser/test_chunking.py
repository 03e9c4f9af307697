import json
import re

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


def printed(*arguments, folder=CASES):
    return command.tabdown("chunk", *arguments, cwd=folder).stdout


def test_a_result_is_handed_over_chunked_like_the_command_and_kept(tab):
    path = CASES / "running-headers.pdf"
    markdown = tab.convert(path)
    tab.page.evaluate(WATCH_STORAGE)
    tab.button("Send to Chunking").click()
    expect(tab.page).to_have_url(re.compile(r"/chunking.html$"))
    assert json.loads(tab.page.evaluate("stored"))["texts"][0]["markdown"] == markdown
    assert tab.page.evaluate("sessionStorage.length") == 0
    tab.page.get_by_label("Size").fill("50")
    tab.page.get_by_label("Overlap").fill("10")
    lines = printed(path.name, "--size", 50, "--overlap", 10).splitlines()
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
    tab.page.wait_for_url("**/chunking.html#*")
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


def test_edits_keep_the_page_numbers_and_the_encoding_comes_along(tab):
    def pages_of(word):
        return next(each["pages"] for each in exported(tab) if word in each["text"])

    tab.page.get_by_label("Encoding").select_option("cl100k_base")
    markdown = tab.convert(CASES / "running-headers.pdf")
    tab.button("Send to Chunking").click()
    tab.page.get_by_label("Size").fill("20")
    expect(tab.page.get_by_label("Encoding")).to_have_value("cl100k_base")
    text = tab.page.get_by_label("Text", exact=True)
    text.press("Control+Home")
    text.press("End")
    tab.page.keyboard.type("x")
    assert [pages_of(word) for word in ("Hedges", "Latches")] == [[1], [3]]
    tab.page.keyboard.insert_text(" 😀" * 400)
    assert [pages_of(word) for word in ("😀", "Hedges", "Latches")] == [[1], [1], [3]]
    assert tab.asks_before_leaving  # The converter's result was never saved.
    text.fill("# Another text\n")
    assert pages_of("Another") == []
    text.fill(markdown)
    assert pages_of("Latches") == [3]


def test_a_locked_file_goes_on_to_the_converter_and_typed_text_comes_back(blank, server):
    tab = blank.open(server.url + "chunking.html")
    text = tab.page.get_by_label("Text", exact=True)
    tab.choose(CASES / "running-headers.pdf")
    expect(tab.part("notices")).to_contain_text("left out")
    assert not tab.asks_before_leaving
    text.press("x")
    typed = text.input_value()
    assert tab.asks_before_leaving
    assert "password" in tab.refusal(CASES / "aes256-locked.pdf")
    assert (text.input_value(), tab.part("notices").text_content()) == ("", "")
    expect(tab.part("outcome")).to_be_hidden()
    tab.button("Open in the converter").click()
    tab.page.get_by_label("Password").fill("heron42")
    tab.button("Unlock").click()
    tab.button("Send to Chunking").click()
    expect(tab.page.locator("[data-chunk]").first).to_contain_text("boathouse")
    expect(tab.button("Open in the converter")).to_be_hidden()
    tab.button("Bring back what I typed").click()
    expect(text).to_have_value(typed)


def test_a_double_click_does_not_cancel_and_cancelled_work_can_go_on(tab):
    tab.wait_until_cached()
    tab.convert(made_file("a.txt", "words"))
    with tab.holding('"kind":"chunk"'):
        tab.button("Send to Chunking").click()
        tab.button("Cancel").hover()
        tab.page.mouse.down(click_count=2)
        tab.page.mouse.up(click_count=2)
        expect(tab.part("status")).to_have_text("Cutting…")
        tab.button("Cancel").click()
    expect(tab.part("status")).to_have_text("Cancelled.")
    tab.button("Try again").click()
    assert [each["text"] for each in exported(tab)] == ["words\n"]


def test_a_batch_is_sent_and_exported_byte_for_byte_like_the_command(tab):
    names = ["footnotes.pdf", "aes256-locked.pdf", "prices-beside-labels.pptx", "links.html"]
    names += ["raised-figures.xlsx", "table-across-pages.pdf"]
    tab.convert(*(CASES / name for name in names))
    tab.button("Send all to Chunking").click()
    tab.page.get_by_label("Size").fill("60")
    assert tab.wait("done", "error") == "done"
    lines = printed(*names, "--size", 60)
    assert tab.save("Export JSON Lines") == ("chunks.jsonl", lines.encode())
    expect(tab.part("status")).to_have_text(f"{lines.count(chr(10))} chunks from 5 files.")
    assert tab.alert.startswith("aes256-locked.pdf: ")
    expect(tab.part("chunk-notes")).to_contain_text("[^1] Work stopped each winter")
    tab.page.get_by_label("File", exact=True).select_option(index=3)
    expect(tab.part("chunk-pages")).to_have_text("sheet 1 (Samples)")
    expect(tab.page.get_by_label("Text", exact=True)).to_have_value(re.compile("Mill pond"))


def test_a_folder_is_chunked_in_the_commands_order(tab, tmp_path):
    folder = tmp_path / "notes"
    (folder / "a").mkdir(parents=True)
    for name in ("z.txt", "B.txt", "a/z.txt", "a/b.txt"):
        (folder / name).write_text("The same words.")
    with tab.page.expect_file_chooser() as chooser:
        tab.part("pick-folder").click()
    chooser.value.set_files(folder)
    tab.result()
    tab.button("Send all to Chunking").click()
    lines = printed("notes", "--size", 512, folder=tmp_path)
    assert tab.save("Export JSON Lines")[1].decode() == lines


def test_several_files_are_dropped_and_one_of_them_is_edited(blank, server):
    tab = blank.open(server.url + "chunking.html")
    tab.send("drop", {"a.md": "# A\n\nOne.", "b.exe": "", "c.md": "# C\n\nTwo.", "d.txt": " "}, {})
    assert [each["file"] for each in exported(tab)] == ["a.md", "c.md"]
    assert tab.alert.startswith("b.exe: A .exe file cannot be converted")
    menu = tab.page.get_by_label("File", exact=True)
    menu.select_option(label="d.txt · 0 chunks")
    expect(tab.part("details")).to_be_hidden()
    menu.select_option(label="c.md · 1 chunk")
    tab.page.get_by_label("Text", exact=True).fill("# C\n\nTwo.\nThree.")
    assert [each["text"] for each in exported(tab)] == ["# A\n\nOne.\n", "# C\n\nTwo.\nThree."]
    expect(tab.page.locator("[data-chunk]")).to_contain_text("Three.")
    tab.button("Clear").click()
    expect(menu).to_be_hidden()
    assert tab.alert == ""
