"""A static file server that only this computer can reach."""

import sys
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

from tabdown.errors import ConversionError

LOOPBACK = "127.0.0.1"


class SiteHandler(SimpleHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    # Browsers insist on these types, and some systems' own tables have them wrong.
    extensions_map = {  # noqa: RUF012
        ".js": "text/javascript",
        ".mjs": "text/javascript",
        ".wasm": "application/wasm",
        ".css": "text/css",
        ".webmanifest": "application/manifest+json",
    }

    def end_headers(self) -> None:
        self.send_header("Cache-Control", "no-cache")  # An upgrade shows at the next load.
        super().end_headers()

    def log_message(self, format: str, *args: Any) -> None:
        pass


class SiteServer(ThreadingHTTPServer):
    request_queue_size = 64  # A page asks for many modules at once.

    def handle_error(self, request: Any, client_address: Any) -> None:
        if not isinstance(sys.exception(), ConnectionError):  # A closed tab is no fault.
            super().handle_error(request, client_address)


def serve(site: Path, port: int) -> None:
    try:
        server = SiteServer((LOOPBACK, port), partial(SiteHandler, directory=str(site)))
    except OSError as error:
        message = f"Port {port} cannot be used ({error.strerror}); choose another with --port."
        raise ConversionError("port", message) from error
    with server:
        print(
            f"tabdown is at http://{LOOPBACK}:{server.server_port}/ (Ctrl-C stops it)", flush=True
        )
        server.serve_forever()
