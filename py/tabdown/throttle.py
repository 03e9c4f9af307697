"""Thins out progress reports before they cross to another process or to the page."""

import time

from tabdown.options import Progress


def throttled(progress: Progress, interval_seconds: float) -> Progress:
    last_sent = 0.0

    def report(done: int, total: int) -> None:
        nonlocal last_sent
        if time.monotonic() - last_sent > interval_seconds:
            last_sent = time.monotonic()
            progress(done, total)

    return report
