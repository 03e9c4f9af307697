"""Playwright cannot drive a stock Firefox or WebKit, so a script in the browser does."""

import json
import os
import shutil
import signal
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import parse_qs, urlencode

import pytest

import tabdown
from sitebuild.browsers import find_browser
from tests.browser.harness import PATIENCE_MS, SUB_PATH
from tests.command import CASES
from tests.ocr.sheets import NOTE, picture, saved

NAMES = ["katex.html", "merged-cells.docx", "running-headers.pdf"]
DRIVER_PAGE = f"""<!doctype html><iframe src="/{SUB_PATH}/" width=1200 height=800></iframe>
<script type="module" src="driver.js"></script>"""
# Without name lookups, Firefox reaches nothing but the loopback server.
PREFERENCES = """user_pref("network.dns.disabled", true);
user_pref("datareporting.policy.dataSubmissionEnabled", false);"""


@contextmanager
def showing(url, name, playwright, home):
    program = find_browser(name)
    if not program:
        with getattr(playwright, name).launch() as browser:
            browser.new_page().goto(url)
            yield
        return
    (home / "user.js").write_text(PREFERENCES)
    command = {
        "firefox": [program, "--headless", "--profile", home, url],
        "webkit": ["xvfb-run", "--auto-servernum", program, url],
    }[name]
    environment = os.environ | {"HOME": str(home)}
    with subprocess.Popen(command, env=environment, start_new_session=True) as browser:
        try:
            yield
        finally:
            os.killpg(browser.pid, signal.SIGTERM)


def await_report(server):
    for _ in range(PATIENCE_MS // 100):
        for request in server.seen:
            if request.path.startswith("/report?"):
                return json.loads(parse_qs(request.path.partition("?")[2])["json"][0])
        time.sleep(0.1)
    raise AssertionError("The browser never finished")


# WebKitGTK takes several times as long as the others over a page of OCR.
@pytest.mark.parametrize(("name", "scans"), [("firefox", ["scan.png"]), ("webkit", [])])
def test_the_main_paths(name, scans, playwright, server, site_root, tmp_path):
    for path in [Path(__file__).with_name("driver.js"), *(CASES / each for each in NAMES)]:
        shutil.copy(path, site_root)
    (site_root / "scan.png").write_bytes(saved(picture()))
    (site_root / "driver.html").write_text(DRIVER_PAGE)
    url = f"{server.origin}/driver.html?{urlencode({'file': scans + NAMES}, doseq=True)}"
    with showing(url, name, playwright, tmp_path):
        report = await_report(server)
    markdown = {each: tabdown.convert(CASES / each).markdown for each in NAMES}
    assert report == {
        "markdown": dict.fromkeys(scans, NOTE) | markdown,
        "offline": "ready",
        "tokens": str(tabdown.count_tokens(markdown[NAMES[-1]])),
        "listed": len(scans + NAMES),
        "chunk": tabdown.convert(CASES / NAMES[-1], pages="2").markdown,
    }
    paths = [request.path for request in server.seen]
    later = {path for path in paths[paths.index("/cached") :] if path.startswith(f"/{SUB_PATH}/")}
    engine = {f"/{SUB_PATH}/ocr/{file.name}" for file in (site_root / SUB_PATH / "ocr").iterdir()}
    assert later - {f"/{SUB_PATH}/service-worker.js"} == (engine if scans else set())
