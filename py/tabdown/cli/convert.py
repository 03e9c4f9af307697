"""tabdown convert: one file to standard output, or many to a folder."""

import argparse
import os
from functools import partial
from pathlib import Path

from tabdown.cli.batch import convert_batch
from tabdown.cli.saving import add_overwrite_argument
from tabdown.cli.single import STDIN, add_conversion_arguments, convert_one
from tabdown.cli.sources import expand_patterns, is_folder
from tabdown.cli.terminal import CONVERTED, REFUSED, json_line, write_output
from tabdown.conversion import Result
from tabdown.report import Report, describe
from tabdown.tokens import count_tokens


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("paths", nargs="+", metavar="PATH", help="a file, a folder, or - for standard input")
    add("-o", "--output", type=Path, metavar="FOLDER", help="write FOLDER/STEM.md for each file")
    add_overwrite_argument(parser)
    add("--json", action="store_true", help="print one JSON line for each file")
    add("--jobs", type=int, metavar="N", help="files converted at once (default: all cores)")
    add_conversion_arguments(parser)


def run(arguments: argparse.Namespace) -> int:
    finish = partial(_describe_with_tokens, arguments.encoding) if arguments.json else describe
    if arguments.jobs is not None and arguments.jobs < 1:
        arguments.wrong_call("--jobs must be 1 or more")
    path, *others = arguments.paths = expand_patterns(arguments.paths)
    if arguments.output or others or is_folder(path):
        if STDIN in arguments.paths:
            arguments.wrong_call("standard input converts alone, to standard output")
        if not (arguments.output or arguments.json):
            arguments.wrong_call("several files or a folder need -o FOLDER or --json")
        return convert_batch(arguments, arguments.jobs or os.cpu_count() or 1, finish)
    report = convert_one(path, arguments, finish)
    if arguments.json:
        write_output(json_line({"file": path} | report))
    else:
        write_output(report.get("markdown", ""))
    return REFUSED if "error" in report else CONVERTED


def _describe_with_tokens(encoding: str, result: Result) -> Report:
    before = count_tokens(result.baseline(), encoding) if result.format.baseline else None
    after = count_tokens(result.markdown, encoding)
    return describe(result) | {"tokens": {"encoding": encoding, "before": before, "after": after}}
