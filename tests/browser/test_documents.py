"""The list of documents lasts, and each result is tied to the settings that made it."""

import io
import shutil
import zipfile

from playwright.sync_api import expect

import tabdown
from tests.browser.harness import made_file
from tests.command import CASES

THREE_PAGES = CASES / "running-headers.pdf"
ONE_PAGE = CASES / "ligatures.pdf"
CONVERSIONS = '"kind":"convert"'


def converted(path=THREE_PAGES, **options):
    return tabdown.convert(path, **options).markdown


def zipped(tab):
    archive = zipfile.ZipFile(io.BytesIO(tab.save("Download ZIP")[1]))
    return {name: archive.read(name).decode() for name in archive.namelist()}


def test_whatever_arrives_joins_the_list_until_it_is_removed(tab):
    tab.refusal(CASES / "aes256-locked.pdf")
    expect(tab.row("aes256-locked.pdf")).to_contain_text("Needs its password")
    tab.page.keyboard.type("heron42\n")
    unlocked = tab.result()
    assert tab.convert(made_file("a.txt", "picked")) == "picked\n"
    tab.send("drop", {"a.txt": "dropped"}, {})
    expect(tab.part("name")).to_have_text("a.txt (2)")
    tab.send("paste", {}, {"text/plain": "pasted"})
    tab.button("Word memo").click()
    expect(tab.part("name")).to_have_text("memo.docx")
    assert tab.listed == ["aes256-locked.pdf", "a.txt", "a.txt (2)", "pasted.txt", "memo.docx"]
    assert list(zipped(tab).values())[:4] == [unlocked, "picked\n", "dropped\n", "pasted\n"]

    tab.row("a.txt").click()
    tab.button("Remove a.txt").dblclick()
    assert tab.listed == ["aes256-locked.pdf", "a.txt (2)", "pasted.txt", "memo.docx"]
    assert tab.markdown == "dropped\n"
    tab.button("Clear").click()
    tab.wait("ready")
    assert (tab.listed, tab.markdown) == ([], "")
    expect(tab.button("Copy")).to_be_disabled()


def test_leaving_is_questioned_only_when_work_would_be_lost(tab):
    tab.button("Word memo").click()
    tab.result()
    assert not tab.asks_before_leaving
    tab.convert(made_file("2401.00123v2", "mine"))
    with tab.page.expect_event("dialog") as asked:
        tab.page.evaluate("setTimeout(() => location.reload())")
    assert asked.value.type == "beforeunload"
    asked.value.dismiss()
    assert tab.save("Download") == ("2401.00123v2.md", b"mine\n")
    assert not tab.asks_before_leaving


def test_a_result_stays_until_its_successor_is_ready(tab, tmp_path):
    tab.wait_until_cached()
    source = shutil.copy(THREE_PAGES, tmp_path)
    first = tab.convert(source)
    markers = tab.page.get_by_label("Page markers")
    with tab.holding(CONVERSIONS):
        markers.check()
        tab.button("Cancel").click()
        expect(tab.part("outdated")).to_be_visible()
        assert tab.markdown == first
        markers.uncheck()
        assert tab.result() == first  # with no conversion, since none gets through
        markers.check()
        tab.button("Cancel").click()
    shutil.move(source, tmp_path / "renamed.pdf")
    assert tab.copied() == converted(page_markers=True) == tab.markdown

    tab.page.get_by_label("Page range").fill("9")
    tab.button("Download").click()
    expect(tab.part("alert")).to_contain_text("no page 9")
    assert tab.markdown == converted(page_markers=True)
    expect(tab.button("Download")).to_be_disabled()


def test_cancelled_files_stay_so_until_they_are_tried_again(tab):
    tab.wait_until_cached()
    with tab.holding(ONE_PAGE.name):
        tab.choose(THREE_PAGES, ONE_PAGE)
        expect(tab.row(ONE_PAGE.name)).to_contain_text("Converting")
        tab.button("Cancel").click()
    tab.page.get_by_label("Page markers").check()
    assert tab.result() == converted(page_markers=True)
    expect(tab.part("status")).to_have_text("1 file converted, 1 cancelled.")
    assert list(zipped(tab)) == ["running-headers.md"]
    expect(tab.part("status")).to_have_text("The download lacks 1 file with no result.")
    tab.button("Try again").click()
    assert zipped(tab)["ligatures.md"] == converted(ONE_PAGE, page_markers=True)


def test_every_button_gives_the_range_that_was_just_typed(tab):
    tab.convert(THREE_PAGES, ONE_PAGE)
    pages = tab.page.get_by_label("Page range")
    pages.fill("2-3")
    assert tab.copied() == converted(pages="2-3")
    pages.fill("1")
    assert tab.save("Download")[1].decode() == converted(pages="1")
    pages.fill("3")
    assert zipped(tab)["running-headers.md"] == converted(pages="3")
    pages.fill("2")
    tab.button("Send to Chunking").click()
    expect(tab.page.get_by_label("Text", exact=True)).to_have_value(converted(pages="2"))


def test_a_range_goes_to_the_files_that_it_was_typed_for(tab):
    pages = tab.page.get_by_label("Page range")
    pages.fill("2-3")
    assert tab.convert(THREE_PAGES, ONE_PAGE) == converted(pages="2-3")
    tab.row(ONE_PAGE.name).click()
    assert (tab.result(), pages.input_value()) == (converted(ONE_PAGE), "")
    expect(tab.part("remark")).to_contain_text("“2-3” does not fit this file")

    pages.fill("3")
    with tab.page.expect_file_chooser() as chooser:
        tab.page.get_by_text("Choose files").click()
    chooser.value.set_files(THREE_PAGES)
    assert (tab.result(), pages.input_value()) == (converted(pages="3"), "3")
    expect(tab.row(ONE_PAGE.name)).to_contain_text("tokens")

    assert (tab.convert(THREE_PAGES), pages.input_value()) == (converted(), "")
    expect(tab.part("remark")).to_contain_text("“3” stays with running-headers.pdf (2)")
