"""A loopback server that records its requests, and the page as a user drives it."""

import threading
from functools import partial
from pathlib import Path
from typing import NamedTuple

from playwright.sync_api import expect

from tabdown.cli.site_server import LOOPBACK, SiteHandler, SiteServer

# Only a hang reaches this, even on a loaded machine.
PATIENCE_MS = 120_000
SUB_PATH = "some/where"


class Seen(NamedTuple):
    method: str
    path: str
    headers: dict


class Server:
    def __init__(self, folder):
        self.seen = seen = []
        self.refused = refused = set()  # endings of the paths that answer 404

        class Handler(SiteHandler):
            def parse_request(self):
                parsed = super().parse_request()
                if parsed:
                    seen.append(Seen(self.command, self.path, dict(self.headers)))
                    if self.path.endswith(tuple(refused)):
                        self.path = "/refused"
                return parsed

        self._server = SiteServer((LOOPBACK, 0), partial(Handler, directory=str(folder)))
        self.origin = f"http://{LOOPBACK}:{self._server.server_port}"
        self.url = f"{self.origin}/{SUB_PATH}/"
        threading.Thread(target=self._server.serve_forever, daemon=True).start()

    def close(self):
        self._server.shutdown()
        self._server.server_close()


def made_file(name, content):
    data = content.encode() if isinstance(content, str) else content
    return {"name": name, "mimeType": "", "buffer": data}


class Tab:
    def __init__(self, page):
        self.page = page
        page.set_default_timeout(PATIENCE_MS)
        expect.set_options(timeout=PATIENCE_MS)

    def open(self, url, *states):
        self.page.goto(url)
        self.wait(*states or ["ready"])
        return self

    def wait(self, *states):
        self.page.wait_for_selector(", ".join(f"body[data-state={state}]" for state in states))
        return self.page.get_attribute("body", "data-state")

    def wait_until_cached(self):
        self.page.wait_for_selector("body[data-offline=ready]")

    def part(self, name):
        return self.page.locator(f"[data-part={name}]")

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def choose(self, *files):
        self.page.set_input_files("input[type=file]", list(files))

    def convert(self, *files):
        self.choose(*files)
        return self.result()

    def result(self):
        assert self.wait("done", "error") == "done", self.alert
        return self.markdown

    def refusal(self, file):
        self.choose(file)
        assert self.wait("done", "error") == "error"
        return self.alert

    def save(self, button):
        """The name and the bytes of what a button downloads."""
        with self.page.expect_download() as started:
            self.button(button).click()
        return started.value.suggested_filename, Path(started.value.path()).read_bytes()

    @property
    def markdown(self):
        return self.page.get_by_label("Markdown", exact=True).input_value()

    @property
    def alert(self):
        return self.page.locator("[role=alert]").text_content()
