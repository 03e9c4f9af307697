"""Converts many files into a folder. One failure stops no other."""

import argparse
import os
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from tabdown.cli.pool import Job, run_jobs
from tabdown.cli.single import read_options, say_outcome
from tabdown.cli.terminal import (
    CONVERTED,
    REFUSED,
    clear_progress,
    json_line,
    say,
    show_progress,
    write_output,
)
from tabdown.conversion import Result
from tabdown.errors import ConversionError
from tabdown.formats import FORMATS, IMAGE, SNIFFED_EXTENSIONS, SUPPORTED
from tabdown.naming import output_names
from tabdown.report import Report, describe_failure

EXTENSIONS = {*SNIFFED_EXTENSIONS, *(ending for each in FORMATS for ending in each.extensions)}
# Hidden files, and the lock files that Office leaves beside an open document.
NOT_DOCUMENTS = (".", "~$")


class Source(NamedTuple):
    path: Path
    label: str  # its path within the folder that was walked


def convert_batch(
    arguments: argparse.Namespace, processes: int, finish: Callable[[Result], Report]
) -> int:
    options = read_options(arguments)
    folder: Path = arguments.output
    found = (
        source for path in arguments.paths for source in _find(Path(path), folder, arguments.ocr)
    )
    sources = list({os.path.realpath(source.path): source for source in found}.values())
    if not sources:
        raise ConversionError("no-files", f"No {SUPPORTED} files were found.")
    folder.mkdir(parents=True, exist_ok=True)
    names = output_names([source.label for source in sources], _inputs_within(folder, sources))
    jobs = [Job(source.path, options, finish) for source in sources]
    status = CONVERTED
    ended = run_jobs(jobs, processes, options["limits"].stall_seconds)
    for done, (index, report) in enumerate(ended, 1):
        path = sources[index].path
        if "error" not in report:
            report = _save(report, path, folder / names[index])
        if "error" in report:
            status = REFUSED
        say_outcome(report, f"{path}: ")
        if arguments.json:
            write_output(json_line({"file": str(path)} | report))
        show_progress(done, len(jobs), " files")
    clear_progress()
    return status


def _find(path: Path, output: Path, ocr: bool) -> Iterator[Source]:
    if not path.is_dir():
        yield Source(path, path.name)
        return
    for parent, folders, files in os.walk(path, onerror=_raise):
        folders[:] = sorted(
            name
            for name in folders
            if not name.startswith(NOT_DOCUMENTS)
            and Path(parent, name).resolve() != output.resolve()
        )
        for name in sorted(name for name in files if not name.startswith(NOT_DOCUMENTS)):
            file = Path(parent, name)
            if file.suffix.lower() in IMAGE.extensions and not ocr:
                say(f"{file}: Skipped, as pictures are read only with --ocr.")
            elif file.suffix.lower() in EXTENSIONS:
                yield Source(file, file.relative_to(path).as_posix())
            else:
                say(f"{file}: Skipped, as it is not of a kind that tabdown reads.")


def _raise(error: OSError) -> None:
    raise error


def _inputs_within(folder: Path, sources: list[Source]) -> Iterator[str]:
    for source in sources:
        for path in (source.path, Path(os.path.realpath(source.path))):
            if path.parent.is_dir() and path.parent.samefile(folder):
                yield path.name


def _save(report: Report, source: Path, target: Path) -> Report:
    """Write under another name first, so that the target is always whole, old or new."""
    partial = target.with_name(f".tabdown-{os.urandom(6).hex()}.part")
    try:
        partial.write_bytes(report.pop("markdown").encode())
        partial.replace(target)
    except OSError as error:
        message = f"{target} could not be written: {error.strerror}."
        return describe_failure(ConversionError("unwritable", message))
    finally:
        partial.unlink(missing_ok=True)
    if target.stem != source.stem:
        say(f"{source}: Written as {target.name}, to keep file names distinct and safe.")
    return report | {"output": str(target)}
