"""tabdown serve: the built site, on loopback."""

import argparse
from pathlib import Path

from tabdown.errors import ConversionError

SITE = Path(__file__).parent.parent / "site"
DEFAULT_PORT = 8000
HIGHEST_PORT = 65535


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--port", type=port, default=DEFAULT_PORT, metavar="N", help="0 picks a free one"
    )


def port(text: str) -> int:
    if not 0 <= int(text) <= HIGHEST_PORT:
        raise ValueError(text)
    return int(text)


def run(arguments: argparse.Namespace) -> int:
    if not SITE.is_dir():
        raise ConversionError(
            "no-site", "This copy has no built site; in a checkout, run: python3 build.py serve"
        )
    from tabdown.cli.site_server import serve  # http.server would slow every other subcommand

    serve(SITE, arguments.port)
    return 0
