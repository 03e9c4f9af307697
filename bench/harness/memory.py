"""Memory readings. Those of a process come from /proc, and so need Linux."""

import re
from pathlib import Path

from playwright.sync_api import Browser, Page

# WebAssembly memory never shrinks, so its size is also its peak. Python grows it as it starts.
WATCH_HEAP = """() => {
  const { grow } = WebAssembly.Memory.prototype;
  WebAssembly.Memory.prototype.grow = function (pages) {
    globalThis.watchedMemory = this;
    return grow.call(this, pages);
  };
}"""
READ_HEAP = "globalThis.watchedMemory?.buffer.byteLength ?? 0"


def watch_workers(page: Page) -> None:
    page.on("worker", lambda worker: worker.evaluate(WATCH_HEAP))


def worker_heap(page: Page) -> int:
    """The largest WebAssembly memory among the workers of a page that is being watched."""
    return max((int(worker.evaluate(READ_HEAP)) for worker in page.workers), default=0)


def tab_resident(browser: Browser, *, peak: bool = False) -> int:
    """The page with all its workers, when only one page is open."""
    session = browser.new_browser_cdp_session()
    processes = session.send("SystemInfo.getProcessInfo")["processInfo"]
    session.detach()
    return max(_resident(each["id"], peak) for each in processes if each["type"] == "renderer")


def _resident(process: int, peak: bool) -> int:
    status = Path(f"/proc/{process}/status").read_text()
    return 1024 * int(re.findall(rf"{'VmHWM' if peak else 'VmRSS'}:\s*(\d+)", status)[0])
