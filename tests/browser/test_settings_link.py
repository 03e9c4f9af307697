"""Links are stored by users. Those below were written by a release, and are never edited."""

from playwright.sync_api import expect

from tests.browser.harness import made_file

CONVERTER_V1 = (
    "#v=1&drop_headers=0&join_hyphens=0&page_markers=1&main_content=0&image_links=1&comments=1"
    "&front_matter=1&encoding=cl100k_base"
)
CHUNKING_V1 = "#v=1&strategy=sentences&size=64&overlap=8&unit=characters&encoding=cl100k_base"


def copied_link(tab):
    tab.button("Copy link").click()
    expect(tab.part("link-status")).to_contain_text("Copied")
    return tab.page.evaluate("navigator.clipboard.readText()")


def test_version_1_opens_whole_and_a_link_holds_only_settings(blank, server):
    tab = blank.open(server.url + CONVERTER_V1)
    page = "<nav>Menu</nav><main><img alt=a src=b.png></main>"
    assert tab.convert(made_file("secret.html", page)) == "Menu\n\n![a](b.png)\n"
    assert copied_link(tab) == server.url + CONVERTER_V1

    tab.open(f"{server.url}chunking.html{CHUNKING_V1}")
    assert copied_link(tab) == f"{server.url}chunking.html{CHUNKING_V1}"


def test_a_link_that_is_not_understood_says_so(blank, server):
    for link in ("#v=2&comments=1", "#v=1&comments=<b>"):
        blank.page.goto(server.url + link)
        expect(blank.part("link-status")).to_contain_text("not applied")
        expect(blank.page.get_by_label("Comments as footnotes")).not_to_be_checked()


def test_the_address_keeps_each_pages_settings_through_back_and_reload(tab, server):
    tables = tab.page.get_by_label("HTML for tables")
    tables.check()
    assert "html_tables=1" in tab.page.url
    tab.page.evaluate("link => { location.hash = link }", CONVERTER_V1)
    expect(tab.page.get_by_label("Comments as footnotes")).to_be_checked()
    expect(tables).not_to_be_checked()  # A name that a link lacks has its default.
    tab.go_to("Chunking")
    tab.page.get_by_label("Size").fill("64")
    tab.page.get_by_label("Strategy").select_option("sentences")
    tab.page.go_back()
    expect(tab.button("Choose a folder")).to_be_visible()
    assert copied_link(tab) == server.url + CONVERTER_V1
    tab.go_to("Chunking")
    tab.page.reload()
    expect(tab.page.get_by_label("Size")).to_have_value("64")
    expect(tab.page.get_by_label("Strategy")).to_have_value("sentences")
