"""One request from the page, and the way back."""

import json
from collections.abc import Callable
from typing import Any, TypeAlias

from tabdown.limits import Limits
from tabdown.report import Report
from tabdown.throttle import throttled

Send: TypeAlias = Callable[[str, bytes | memoryview | None], None]

# Often enough for a smooth bar, without flooding the page.
PROGRESS_INTERVAL_SECONDS = 0.05


class Exchange:
    def __init__(self, request: dict[str, Any], data: bytes, send: Send) -> None:
        self.request = request
        self.data = data
        self.attachment: bytes | memoryview | None = None  # goes with the reply
        self._send = send
        self.progress = throttled(self._send_progress, PROGRESS_INTERVAL_SECONDS)

    @property
    def limits(self) -> Limits:
        return Limits(**self.request["limits"])

    def send(self, kind: str, body: Report, data: bytes | memoryview | None = None) -> None:
        self._send(json.dumps({"type": kind, **body}, ensure_ascii=False), data)

    def reply(self, body: Report) -> None:
        self.send("reply", body, self.attachment)

    def _send_progress(self, done: int, total: int) -> None:
        self.send("progress", {"done": done, "total": total})
