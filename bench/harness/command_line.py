"""What the benchmark commands have in common: choosing sections, and naming the machine."""

import argparse
import os
import platform
from collections.abc import Iterable

from bench.harness.stage import Stage
from bench.harness.tables import print_note


def section_parser(description: str | None, sections: Iterable[str]) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument(
        "--only", action="append", choices=list(sections), help="run this section; can be repeated"
    )
    return parser


def print_machine(stage: Stage) -> None:
    print_note(
        f"Chromium {stage.browser.version} and CPython {platform.python_version()}, "
        f"on {os.cpu_count()} {platform.machine()} cores."
    )
