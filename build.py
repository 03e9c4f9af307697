#!/usr/bin/env python3
"""Builds, serves and tests tabdown. Needs only Python 3.11+ and Node 20+."""

import argparse
import subprocess
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent / "py"))

from sitebuild.checks import run_checks
from sitebuild.project import DIST
from sitebuild.site import build_site
from tabdown import ConversionError, Limits
from tabdown.cli import serve, site_server


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, epilog="Other arguments of `test` go to pytest."
    )
    parser.add_argument("task", nargs="?", default="build", choices=["build", "serve", "test"])
    parser.add_argument("--out", type=Path, default=DIST, metavar="FOLDER", help="default: dist")
    parser.add_argument("--limit", action="append", default=[], metavar="NAME=N")
    serve.add_arguments(parser)
    arguments, others = parser.parse_known_args()
    if arguments.task == "test":
        run_checks(others)
        return
    if others:
        parser.error(f"unrecognized arguments: {' '.join(others)}")
    try:
        limits = Limits.parse(arguments.limit)
    except ValueError as error:
        parser.error(str(error))
    build_site(arguments.out, limits)
    print(f"Built the site in {arguments.out}", flush=True)
    if arguments.task == "serve":
        site_server.serve(arguments.out, arguments.port)


if __name__ == "__main__":
    try:
        main()
    except (ConversionError, subprocess.CalledProcessError) as failure:
        sys.exit(str(failure))
    except KeyboardInterrupt:
        sys.exit(130)
