"""A new release arrives on the host, with other assets and another OCR engine."""

import pytest
from playwright.sync_api import expect

from sitebuild import site
from tabdown import Limits
from tests.browser.harness import SUB_PATH, Server, Tab, made_file
from tests.command import CASES

SWITCH = "Switch to the new version"
NEW_LIMIT = "Up to 22 MB"
COUNT_CACHES = "async () => (await caches.keys()).filter((name) => !name.includes('ocr')).length"


@pytest.fixture(scope="module")
def new_site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("release")
    vendor, engine = site.vendor_files(), site.engine_files()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(site, "vendor_files", lambda: vendor | {"new.txt": b"new"})
        renamed = {name.replace(".bin", "2.bin"): engine[name] for name in engine}
        patch.setattr(site, "engine_files", lambda: renamed)
        site.build_site(folder, Limits(file_mb=22))
    return folder


@pytest.fixture
def host(site_root, new_site, tmp_path):
    link = tmp_path / SUB_PATH
    link.parent.mkdir()
    link.symlink_to(site_root / SUB_PATH)

    def release():
        link.unlink()
        link.symlink_to(new_site)

    server = Server(tmp_path)
    server.release = release
    yield server
    server.close()


def switch(tab):
    with tab.page.expect_event("load"):
        tab.button(SWITCH).click()
    expect(tab.page.get_by_text(NEW_LIMIT)).to_be_visible()
    tab.wait_until_cached()


def test_a_release_is_offered_and_a_tab_that_has_not_switched_works_on(blank, host):
    old = blank.open(host.url)
    old.wait_until_cached()
    old.convert(made_file("a.txt", "my work"))
    expect(old.button(SWITCH)).to_be_hidden()
    host.release()
    second = Tab(old.page.context.new_page()).open(host.url)
    expect(old.button(SWITCH)).to_be_visible()
    expect(second.page.get_by_text("Up to 200 MB")).to_be_visible()
    switch(second)

    assert old.markdown == "my work\n"
    old.button("Word memo").click()  # which the host no longer has
    expect(old.part("name")).to_have_text("memo.docx")
    second.page.close()
    switch(old)
    assert old.page.evaluate(COUNT_CACHES) == 1


def test_an_engine_that_a_release_has_replaced_leads_to_that_release(blank, host):
    tab = blank.open(host.url)
    tab.wait_until_cached()
    host.release()
    tab.choose(CASES / "half-scanned.pdf")
    tab.button("Read with OCR").click()
    expect(tab.part("alert")).to_contain_text("has a new version")
    switch(tab)
    tab.button("Get OCR for offline use").click()
    expect(tab.part("ocr-status")).to_have_text("The OCR engine is on this device.")


@pytest.mark.parametrize("moment", ["py/worker.py", "encoding/cl100k_base.js"])
def test_a_release_during_a_first_visit_is_offered_and_never_mixed(blank, host, moment):
    def release_now(route):
        host.release()
        route.continue_()

    blank.page.context.route(f"**/{moment}", release_now, times=1)
    blank.page.goto(host.url)
    blank.page.wait_for_selector("body[data-offline=outdated]")
    expect(blank.part("offline")).to_be_empty()
    switch(blank)
    assert blank.convert(made_file("a.txt", "new")) == "new\n"
