"""Everything that the command shows. A file's name or text can never steer the terminal."""

import argparse
import json
import re
import sys
from typing import NoReturn

CONVERTED, REFUSED, WRONG_CALL = 0, 1, 2
CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
ERASE_LINE = "\r\x1b[K"
BAR_WIDTH = 24


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        super().error(printable(message))


def printable(text: str) -> str:
    return CONTROLS.sub(lambda match: f"\\u{ord(match[0]):04x}", text)


def say(message: str) -> None:
    clear_progress()
    print(printable(message), file=sys.stderr)


def write_output(text: str) -> None:
    """UTF-8 with Unix line ends on every platform, so that offsets and bytes match the tab's."""
    clear_progress()
    sys.stdout.buffer.write(text.encode())
    sys.stdout.buffer.flush()


def json_line(record: object) -> str:
    return printable(json.dumps(record, ensure_ascii=False)) + "\n"


def show_progress(done: int, total: int, unit: str) -> None:
    if total > 1 and sys.stderr.isatty():
        bar = ("#" * (BAR_WIDTH * done // total)).ljust(BAR_WIDTH, ".")
        print(f"{ERASE_LINE}[{bar}] {done:,}/{total:,}{unit}", end="", file=sys.stderr, flush=True)


def clear_progress() -> None:
    if sys.stderr.isatty():
        print(ERASE_LINE, end="", file=sys.stderr, flush=True)
