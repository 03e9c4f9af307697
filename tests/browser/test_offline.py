import pytest
from playwright.sync_api import expect

from sitebuild.site import build_site
from tabdown import Limits
from tests.browser.harness import SUB_PATH, Server, Tab, made_file
from tests.command import CASES

AWAIT_UPDATE = """async () => {
    const registration = await (await navigator.serviceWorker.ready).update();
    while (!registration.waiting) await new Promise((resolve) => setTimeout(resolve, 50));
}"""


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


def test_a_new_release_waits_until_the_old_one_is_closed(blank, tmp_path):
    build_site(tmp_path / SUB_PATH, Limits(file_mb=11))
    server = Server(tmp_path)
    old = blank.open(server.url)
    old.wait_until_cached()
    old.convert(made_file("a.txt", "my work"))
    build_site(tmp_path / SUB_PATH, Limits(file_mb=22))
    old.page.evaluate(AWAIT_UPDATE)
    assert old.markdown == "my work\n"
    second = Tab(old.page.context.new_page()).open(server.url)
    expect(second.page.get_by_text("Up to 11 MB")).to_be_visible()

    third = Tab(old.page.context.new_page())
    old.page.close()
    second.page.close()
    for _ in range(20):  # The browser switches a moment after the last tab has gone.
        third.page.goto(server.url)
        if "Up to 22 MB" in third.page.content():
            break
        third.page.goto("about:blank")
        third.page.wait_for_timeout(500)
    assert third.convert(made_file("a.txt", "new")) == "new\n"
    assert "Up to 22 MB" in third.page.content()
    assert third.page.evaluate("async () => (await caches.keys()).length") == 1
    server.close()
