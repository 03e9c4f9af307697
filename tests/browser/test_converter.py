import io
import re
import zipfile

from playwright.sync_api import expect

import tabdown
from tabdown.tokens import ENCODINGS
from tests import command
from tests.browser.harness import made_file
from tests.command import CASES, SAMPLES
from tests.scripts import AWKWARD_TEXTS

SEND_EVENT = """([type, files, texts]) => {
    const data = new DataTransfer();
    for (const [name, text] of Object.entries(files)) data.items.add(new File([text], name));
    for (const [format, text] of Object.entries(texts)) data.setData(format, text);
    const options = { dataTransfer: data, clipboardData: data, bubbles: true, cancelable: true };
    const event = new (type === "drop" ? DragEvent : ClipboardEvent)(type, options);
    document.querySelector("footer").dispatchEvent(event);
}"""


def clipboard(tab):
    return tab.page.evaluate("navigator.clipboard.readText()")


def test_the_tab_and_the_command_give_identical_markdown(tab, tmp_path):
    files = [path for path in [*CASES.iterdir(), *SAMPLES.iterdir()] if path.suffix != ".toml"]
    command.tabdown("convert", *files, "-o", tmp_path)
    tab.convert(*files)
    archive = zipfile.ZipFile(io.BytesIO(tab.save("Download ZIP")[1]))
    from_tab = {name: archive.read(name) for name in archive.namelist()}
    assert from_tab == {path.name: path.read_bytes() for path in tmp_path.iterdir()}
    assert len(from_tab) == len(files) - 2  # but for the locked PDF and the scanned one


def test_token_counts_equal_tiktokens(tab):
    for encoding in ENCODINGS:
        tab.page.get_by_label("Encoding").select_option(encoding)
        for text in AWKWARD_TEXTS:
            file = made_file("a.html", f"<pre>{text.replace('<', '&lt;')}</pre><!-- {text} -->")
            tab.convert(file)
            result = tabdown.convert(file["buffer"], name="a.html")
            for name, counted in {"after": result.markdown, "before": result.baseline()}.items():
                shown = tab.part(f"tokens-{name}")
                expect(shown).to_have_text(re.compile(r"\d"))
                assert shown.text_content() == f"{tabdown.count_tokens(counted, encoding):,}"
    expect(tab.part("tokens")).to_contain_text(re.compile("% saved.*the HTML source", re.DOTALL))


def test_copy_and_download_have_more_than_is_shown(tab):
    text = "😀 twenty characters\n\n" * 11_000
    assert tab.convert(made_file("Long é.TXT", text)) == text[:200_000]
    expect(tab.part("shortened")).to_be_visible()
    assert tab.save("Download") == ("Long é.md", text[:-1].encode())
    tab.button("Copy").click()
    expect(tab.part("status")).to_contain_text("Copied")
    assert clipboard(tab) == text[:-1]


def test_a_password_is_asked_for_until_it_is_right(tab):
    assert "password" in tab.refusal(CASES / "aes256-locked.pdf")
    needed = tab.alert
    for password, state in [("wrong", "error"), ("heron42", "done")]:
        expect(tab.page.get_by_label("Password")).to_be_focused()
        tab.page.keyboard.type(password + "\n")
        expect(tab.part("alert")).not_to_have_text(needed)
        assert tab.wait("done", "error") == state
    assert "boathouse" in tab.markdown
    expect(tab.part("canvas")).to_be_visible()
    assert "heron42" not in tab.page.url + tab.page.content()


def test_only_options_that_apply_are_shown_and_a_change_converts_again(tab):
    assert "Sport results" not in tab.convert(CASES / "page-chrome.html")
    expect(tab.page.get_by_label("Page range")).to_be_hidden()
    tab.page.get_by_text("What was left out").click()
    expect(tab.part("omission-list")).to_contain_text("Sport results")
    tab.page.get_by_label("Main content only").uncheck()
    assert "Sport results" in tab.result()

    path = CASES / "running-headers.pdf"
    tab.convert(path)
    expect(tab.page.get_by_label("Main content only")).to_be_hidden()
    for label in ("Page markers", "YAML front matter"):
        tab.page.get_by_label(label).check()
    tab.page.get_by_label("Drop running headers").uncheck()
    tab.part("pages").fill("2-3")
    tab.page.keyboard.press("Enter")
    flags = ["--pages", "2-3", "--page-markers", "--front-matter", "--keep-headers"]
    assert tab.result() == command.tabdown("convert", path, *flags).stdout
    assert "<!-- page 1 -->" in tab.convert(path)  # A range belongs to its own file.


def test_drops_and_pastes_anywhere(tab):
    def send(kind, files, texts):
        tab.page.evaluate(SEND_EVENT, [kind, files, texts])
        return tab.result()

    assert send("drop", {"a.txt": "dropped"}, {}) == "dropped\n"
    assert send("paste", {}, {"text/plain": "é b", "text/html": "é <b>b</b>"}) == "é **b**\n"
    source = "<meta charset=latin1><h1>é</h1>"
    assert send("paste", {}, {"text/plain": source, "text/html": "<i>&lt;h1"}) == "# é\n"
    tab.page.get_by_text("Paste HTML source").click()
    tab.page.get_by_label("HTML source").fill("<ul><li>typed")
    tab.button("Convert").click()
    assert tab.result() == "- typed\n"


def test_a_folder_converts_and_one_failure_stops_no_other(tab, tmp_path):
    (tmp_path / "sub").mkdir()
    files = {"a.txt": "one", "bad.pdf": "no", "sub/<img src=x>.txt": "two", ".DS_Store": "x"}
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    with tab.page.expect_file_chooser() as chooser:
        tab.button("Choose a folder").click()
    chooser.value.set_files(tmp_path)
    expect(tab.part("status")).to_have_text("2 files converted, 1 failed.")
    rows = tab.part("files").get_by_role("button")
    rows.filter(has_text="bad.pdf").click()
    assert "named .pdf" in tab.alert
    rows.filter(has_text="<img src=x>.txt").filter(has_text="2 tokens").click()
    assert (tab.markdown, tab.alert) == ("two\n", "")
    joined = tab.save("Download as one file")[1].decode()
    assert "a.txt\n\none\n" in joined
    assert "\\<img src=x>.txt\n\ntwo\n" in joined


def test_every_sample_gives_a_result_or_says_that_it_is_a_scan(tab):
    samples = tab.page.locator("[data-sample]").all()
    assert len(samples) == 5
    for sample in samples:
        name = sample.get_attribute("data-sample")
        sample.click()
        expect(tab.part("name")).to_have_text(name)
        if "scanned" in name:
            assert tab.wait("done", "error") == "error"
            assert "scan" in tab.alert
        else:
            assert tab.result() == tabdown.convert(SAMPLES / name).markdown


def test_a_block_picked_on_one_side_is_selected_on_the_other(tab):
    markdown = tab.convert(CASES / "running-headers.pdf")
    tab.button("Block: ## Hedges").click()
    textarea = tab.part("markdown")
    selected = "area => area.value.slice(area.selectionStart, area.selectionEnd)"
    assert textarea.evaluate(selected) == "## Hedges"
    textarea.evaluate("(area, at) => area.setSelectionRange(at, at + 1)", markdown.index("Latches"))
    expect(tab.page.locator("[aria-pressed=true]")).to_have_accessible_name("Block: - Latches")
    assert tab.part("page-number").input_value() == "3"
    has_ink = "c => c.getContext('2d').getImageData(0, 0, c.width, c.height).data.some(v => v < 99)"
    assert tab.part("canvas").evaluate(has_ink)
