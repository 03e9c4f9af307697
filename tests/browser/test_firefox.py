from playwright.sync_api import expect

import tabdown
from sitebuild.browsers import find_browser
from tests.browser.harness import Tab
from tests.command import CASES


def test_the_main_path_in_firefox(playwright, server):
    path = find_browser("firefox")
    # A stock Firefox is driven through WebDriver BiDi, which this channel selects.
    stock = {"channel": "moz-firefox", "executable_path": path} if path else {}
    with playwright.firefox.launch(**stock) as firefox:
        # Firefox has no command to emulate these.
        unset = dict.fromkeys(
            ["color_scheme", "reduced_motion", "forced_colors", "contrast"], "null"
        )
        tab = Tab(firefox.new_page(**unset)).open(server.url)
        for name in ("katex.html", "merged-cells.docx", "running-headers.pdf"):
            assert tab.convert(CASES / name) == tabdown.convert(CASES / name).markdown
        expect(tab.part("tokens-after")).to_have_text(str(tabdown.count_tokens(tab.markdown)))
        expect(tab.part("canvas")).to_be_visible()
        tab.wait_until_cached()
        tab.button("Send to Chunking").click()
        expect(tab.page.locator("[data-chunk]")).to_contain_text("Field work")
