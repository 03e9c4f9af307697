import pytest
from playwright.sync_api import expect

from tests.command import CASES


@pytest.mark.parametrize("reload", [False, True])
def test_the_site_converts_and_chunks_with_the_network_off(tab, server, reload):
    tab.wait_until_cached()
    server.refused.add("")
    tab.page.context.set_offline(True)
    if reload:
        tab.open(server.url)
    assert "four summers" in tab.convert(CASES / "footnotes.pdf")
    expect(tab.part("tokens-saved")).to_contain_text("%")
    tab.button("Send to Chunking").click()
    assert tab.wait("done", "error") == "done", tab.alert
    expect(tab.page.locator("[data-chunk]")).to_contain_text("four summers")


def test_the_site_is_installable(tab):
    devtools = tab.page.context.new_cdp_session(tab.page)
    assert devtools.send("Page.getAppManifest")["errors"] == []
    problems = devtools.send("Page.getInstallabilityErrors")["installabilityErrors"]
    assert {problem["errorId"] for problem in problems} <= {"in-incognito"}


def test_offline_the_address_needs_no_final_slash(tab, server):
    tab.wait_until_cached()
    server.refused.add("")
    tab.page.context.set_offline(True)
    assert tab.open(server.url.removesuffix("/")).page.url == server.url
