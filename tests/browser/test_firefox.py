"""Playwright cannot drive a stock Firefox, so a script in the browser does the driving."""

import json
import os
import shutil
import subprocess
import time
from pathlib import Path
from urllib.parse import parse_qs, urlencode

import tabdown
from sitebuild.browsers import find_browser
from tests.browser.harness import PATIENCE_MS, SUB_PATH
from tests.command import CASES

NAMES = ["katex.html", "merged-cells.docx", "footnotes.pdf"]
DRIVER_PAGE = f"""<!doctype html><iframe src="/{SUB_PATH}/" width=1200 height=800></iframe>
<script type="module" src="firefox-driver.js"></script>"""
# Without name lookups, Firefox reaches nothing but the loopback server.
PREFERENCES = """user_pref("network.dns.disabled", true);
user_pref("datareporting.policy.dataSubmissionEnabled", false);"""


def await_report(server):
    for _ in range(PATIENCE_MS // 100):
        for request in server.seen:
            if request.path.startswith("/report?"):
                return json.loads(parse_qs(request.path.partition("?")[2])["json"][0])
        time.sleep(0.1)
    raise AssertionError("Firefox never finished")


def test_the_main_path_in_firefox(playwright, server, site_root, tmp_path):
    for path in [Path(__file__).with_name("firefox-driver.js"), *(CASES / name for name in NAMES)]:
        shutil.copy(path, site_root)
    (site_root / "driver.html").write_text(DRIVER_PAGE)
    (tmp_path / "user.js").write_text(PREFERENCES)
    program = find_browser("firefox") or playwright.firefox.executable_path
    url = f"{server.origin}/driver.html?{urlencode({'file': NAMES}, doseq=True)}"
    command = [program, "--headless", "--profile", tmp_path, url]
    with subprocess.Popen(command, env=os.environ | {"HOME": str(tmp_path)}) as firefox:
        try:
            report = await_report(server)
        finally:
            firefox.terminate()
    markdown = {name: tabdown.convert(CASES / name).markdown for name in NAMES}
    assert report == {
        "markdown": markdown,
        "offline": "ready",
        "tokens": str(tabdown.count_tokens(markdown["footnotes.pdf"])),
        "chunk": markdown["footnotes.pdf"],
    }
