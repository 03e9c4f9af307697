"""The built site and the peers' pages, served on loopback to a Chromium that reaches no further."""

import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from playwright.sync_api import Browser, BrowserContext, sync_playwright

from sitebuild.browsers import find_browser
from sitebuild.site import build_site
from tabdown import Limits
from tabdown.cli.site_server import LOOPBACK, SiteHandler, SiteServer

# Intercepting requests instead would turn off the browser's cache, and slow what is measured.
LAUNCH: dict[str, Any] = {
    "executable_path": find_browser("chromium"),
    "args": [f"--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE {LOOPBACK}", "--no-proxy-server"],
}
PROBE = Path(__file__).with_name("probe.js")


@dataclass(frozen=True)
class Stage:
    folder: Path  # served as it is: site/ holds the build, and peers/ the peers' pages
    address: str
    browser: Browser
    served: list[tuple[float, Path]]  # when each file was asked for

    @property
    def site(self) -> str:
        return f"{self.address}/site/index.html"

    def context(self) -> BrowserContext:
        """Shares no process, cache or storage with any other."""
        return _with_probe(self.browser.new_context())

    @contextmanager
    def profile(self) -> Iterator[BrowserContext]:
        """A new browser with its caches on disk, as a visitor's are."""
        launch = self.browser.browser_type.launch_persistent_context
        with tempfile.TemporaryDirectory() as folder, launch(folder, **LAUNCH) as context:
            yield _with_probe(context)

    def write(self, name: str, content: bytes) -> Path:
        (self.folder / name).write_bytes(content)
        return self.folder / name


def _with_probe(context: BrowserContext) -> BrowserContext:
    context.add_init_script(path=PROBE)
    return context


@contextmanager
def open_stage() -> Iterator[Stage]:
    served: list[tuple[float, Path]] = []

    class Handler(SiteHandler):
        def do_GET(self) -> None:
            served.append((time.time(), Path(self.translate_path(self.path))))
            super().do_GET()

    with (
        tempfile.TemporaryDirectory() as folder,
        SiteServer((LOOPBACK, 0), partial(Handler, directory=folder)) as server,
        sync_playwright() as playwright,
    ):
        build_site(Path(folder, "site"), Limits())
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            with playwright.chromium.launch(**LAUNCH) as browser:
                address = f"http://{LOOPBACK}:{server.server_port}"
                yield Stage(Path(folder), address, browser, served)
        finally:
            server.shutdown()
