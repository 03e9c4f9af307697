"""How the library's time and memory grow from a usual document to one ten times its size."""

import multiprocessing
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from statistics import median
from time import process_time
from timeit import repeat

import tabdown
from bench.harness import documents
from bench.harness.memory import resident
from bench.harness.stage import Stage
from bench.harness.tables import duration, print_note, print_table, size, times

FACTOR = 10
RUNS = 3
# Extension, maker, usual count and what it counts.
USUAL: tuple[tuple[str, Callable[[int], bytes], int, str], ...] = (
    ("pdf", documents.pdf, 50, "pages"),
    ("docx", documents.docx, 100, "pages"),
    ("html", documents.html, 100, "sections"),
    ("pptx", documents.pptx, 100, "slides"),
    ("xlsx", documents.xlsx, 5_000, "rows"),
    ("csv", documents.csv, 5_000, "rows"),
    ("epub", documents.epub, 15, "chapters"),
    ("txt", documents.text, 3_000, "paragraphs"),
    ("md", documents.text, 3_000, "paragraphs"),
)


def growth(stage: Stage) -> None:
    header = ["document", "time", "ten times the size", "memory", "ten times the size"]
    print_table("Growth, in the library", header, _rows(stage))
    print_note(
        f"Time is processor time, the median of {RUNS} runs. Memory is the peak of a new process, "
        "above what it held after converting a tiny file of the same format."
    )


def _rows(stage: Stage) -> Iterator[list[str]]:
    for extension, make, count, unit in USUAL:
        tiny, *paths = (
            stage.write(f"{each}.{extension}", make(each)) for each in (4, count, FACTOR * count)
        )
        label = f"{extension}, {count:,} {unit}"
        spawn = multiprocessing.get_context("spawn")
        try:
            with ProcessPoolExecutor(1, spawn, max_tasks_per_child=1) as pool:
                (ms, peak), (long_ms, long_peak) = pool.map(_measure, (tiny, tiny), paths)
        except tabdown.ConversionError as error:
            yield [label, f"failed: {error}", "", "", ""]
            continue
        slower = f"{duration(long_ms)} ({times(long_ms / ms)})"
        larger = f"{size(long_peak)} ({times(long_peak / max(peak, 1))})"
        yield [label, duration(ms), slower, size(peak), larger]


def _measure(tiny: Path, path: Path) -> tuple[float, int]:
    tabdown.convert(tiny)
    before = resident()
    tabdown.convert(path)
    peak = resident(peak=True) - before
    # timeit turns the garbage collector off, and its cost is part of the growth.
    seconds = repeat(lambda: tabdown.convert(path), "import gc; gc.enable()", process_time, RUNS, 1)
    return 1000 * median(seconds), peak
