"""Several Python workers share a long PDF or a batch, and give what one would."""

import pytest
from playwright.sync_api import expect

import tabdown
from tests.browser.harness import device, made_file
from tests.test_stock import long_pdf, medley

NOTE_REQUESTS = """() => {
    const [post, ports] = [MessagePort.prototype.postMessage, []];
    self.asked = [];
    MessagePort.prototype.postMessage = function (data, transfer) {
        if (!ports.includes(this)) ports.push(this);
        if (data.request) asked.push([JSON.parse(data.request).kind, ports.indexOf(this)]);
        post.call(this, data, transfer);
    };
}"""
NOTE_PREVIEWS = """() => {
    const post = MessagePort.prototype.postMessage;
    self.previewed = [];
    MessagePort.prototype.postMessage = function (data, transfer) {
        const { kind, name, previews } = JSON.parse(data.request ?? "{}");
        if (kind === "convert" && previews) previewed.push(name);
        post.call(this, data, transfer);
    };
}"""
HELPING = '"helps":true'


def workers_asked(tab, kind):
    return {port for asked, port in tab.page.evaluate("asked") if asked == kind}


@pytest.mark.parametrize(("cores", "gigabytes", "workers"), [(8, 2, 1), (8, 4, 2), (1, 8, 1)])
def test_the_pool_is_sized_by_cores_and_memory(blank, server, cores, gigabytes, workers):
    blank.page.add_init_script(device(cores, gigabytes))
    assert blank.open(server.url).wait_until_warm() == workers


def test_a_long_pdf_is_spread_and_then_never_read_again(pooled):
    pooled.page.evaluate(NOTE_REQUESTS)
    assert pooled.convert(made_file("a.pdf", medley())) == tabdown.convert(medley()).markdown
    assert len(workers_asked(pooled, "read")) > 1
    assert workers_asked(pooled, "lay_out") == workers_asked(pooled, "finish")
    pooled.page.evaluate("asked.length = 0")
    pooled.page.get_by_label("Page markers").check()
    assert pooled.result() == tabdown.convert(medley(), page_markers=True).markdown
    assert not workers_asked(pooled, "read")


def test_a_batch_is_spread(pooled):
    pooled.page.evaluate(NOTE_REQUESTS)
    files = [made_file(f"{n}.txt", f"Text {n}") for n in range(5)]
    pooled.convert(*files, made_file("long.pdf", long_pdf(40)))
    assert len(workers_asked(pooled, "convert")) == 3
    texts = [f"# {n}.txt\n\nText {n}\n" for n in range(5)]
    expected = "\n".join([*texts, "# long.pdf\n", tabdown.convert(long_pdf(40)).markdown])
    assert pooled.save("Download as one file")[1].decode() == expected


def test_the_first_pages_are_shown_as_unfinished_and_cannot_be_taken(tab):
    with tab.holding('"finish"'):
        tab.choose(made_file("a.pdf", long_pdf(40)))
        expect(tab.part("preview")).to_be_visible()
        assert tab.markdown == tabdown.convert(long_pdf(40), pages="1-2").markdown
        assert tab.page.get_attribute("body", "data-state") == "working"
        for name in ("Copy", "Download", "Send to Chunking"):
            expect(tab.button(name)).to_be_disabled()
    assert tab.result() == tabdown.convert(long_pdf(40)).markdown
    expect(tab.part("preview")).to_be_hidden()


def test_only_the_file_on_screen_pays_for_a_preview(tab):
    tab.page.evaluate(NOTE_PREVIEWS)
    tab.convert(made_file("a.pdf", long_pdf(20)), made_file("b.pdf", long_pdf(21)))
    assert tab.page.evaluate("previewed") == ["a.pdf"]


def test_cancel_ends_the_helpers_too(pooled):
    before = set(pooled.page.workers)
    with pooled.holding(HELPING):
        pooled.choose(made_file("a.pdf", long_pdf(40)))
        expect(pooled.part("steps")).to_have_text("24 of 40 pages")
        pooled.button("Cancel").click()
        pooled.wait_until(lambda: len(before - set(pooled.page.workers)) == 2)
    assert pooled.markdown == ""
    pooled.button("Try again").click()
    assert pooled.result() == tabdown.convert(long_pdf(40)).markdown


def test_a_worker_that_replaces_a_cancelled_one_is_warmed(tab):
    tab.wait_until_warm()
    with tab.holding('"a.pdf"'):
        tab.choose(made_file("a.pdf", long_pdf(2)))
        tab.button("Cancel").click()
    tab.page.evaluate(NOTE_REQUESTS)
    tab.wait_until(lambda: workers_asked(tab, "preload_glyphs"))
    assert workers_asked(tab, "convert") == workers_asked(tab, "preload_glyphs")


def test_a_helper_that_stalls_meets_the_time_limit(pooled):
    pooled.page.clock.install()
    with pooled.holding(HELPING):
        pooled.choose(made_file("a.pdf", long_pdf(40)))
        expect(pooled.part("steps")).to_have_text("24 of 40 pages")
        pooled.page.clock.fast_forward(1000 * tabdown.Limits().stall_seconds)
        assert pooled.wait("done", "error") == "error"
    assert "no progress" in pooled.alert
