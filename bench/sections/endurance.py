"""The tab under load: very long documents, inputs right at each limit, and many files in a row."""

import io
import random
import zipfile
from collections.abc import Callable, Iterable, Iterator
from itertools import cycle, islice
from statistics import mean

from pypdf import PdfWriter

from bench.harness import documents
from bench.harness.memory import tab_resident, watch_workers, worker_heap
from bench.harness.stage import Stage
from bench.harness.tables import duration, print_note, print_table, size
from bench.harness.tabs import Run, Tab
from tabdown.limits import MEGABYTE, Limits

CONVERSIONS, REPORT_EVERY = 200, 25
MEMORY_COLUMNS = ["longest stall", "worker's memory", "whole tab"]
# Near enough to a limit to stand for it, where a format cannot be padded to the byte.
CLOSE_ENOUGH = 0.998

# A label, the file's extension, and its content.
Case = tuple[str, str, bytes]


def long_documents(stage: Stage) -> None:
    def cases() -> Iterator[Case]:
        yield "PDF of 1,000 pages", "pdf", documents.pdf(1_000)
        yield "Web page of 5,000,000 characters", "html", _exactly(documents.html, 5_000_000)
        yield "Sheet of 100,000 rows", "xlsx", documents.xlsx(100_000)
        yield "Deck of 300 slides", "pptx", documents.pptx(300)

    _print_cases(stage, "Long documents, in the tab", cases())


def at_limits(stage: Stage) -> None:
    limits = Limits()

    def cases() -> Iterator[Case]:
        yield f"PDF of {limits.file_mb} MB", "pdf", _heavy_pdf(limits.file_mb * MEGABYTE)
        yield f"PDF of {limits.pdf_pages:,} pages", "pdf", documents.pdf(limits.pdf_pages)
        length = f"{limits.characters:,} characters"
        yield f"Web page of {length}", "html", _exactly(documents.html, limits.characters)
        yield f"Text of {length}", "txt", _exactly(documents.text, limits.characters)
        for label, make in (("Word file", documents.docx), ("Workbook", documents.xlsx)):
            content = _just_under(make, _inflated, limits.inflated_mb * MEGABYTE)
            yield f"{label} of {size(_inflated(content))} unzipped", make.__name__, content

    _print_cases(stage, "At each limit, in the tab", cases())


def in_a_row(stage: Stage) -> None:
    makers = {
        documents.pdf: 5,
        documents.docx: 5,
        documents.html: 10,
        documents.pptx: 10,
        documents.xlsx: 200,
    }
    paths = [stage.write(f"usual.{make.__name__}", make(count)) for make, count in makers.items()]
    queue = cycle(paths)
    failures: list[str] = []

    def rows(tab: Tab) -> Iterator[list[str]]:
        for first in range(1, CONVERSIONS, REPORT_EVERY):
            runs = [tab.convert(path) for path in islice(queue, REPORT_EVERY)]
            failures.extend(run.error for run in runs if run.error)
            yield [
                f"{first} to {first + REPORT_EVERY - 1}",
                duration(mean(run.ms for run in runs)),
                _stall(runs),
                size(worker_heap(tab.page)),
                size(tab_resident(stage.browser)),
            ]

    with Tab(stage, stage.site, watch_workers) as tab:
        header = ["conversions", "mean time", *MEMORY_COLUMNS]
        print_table(f"{CONVERSIONS} conversions in a row, of five formats", header, rows(tab))
    print_note(" ".join([f"{len(failures)} failed.", *dict.fromkeys(failures)]))


def _print_cases(stage: Stage, title: str, cases: Iterable[Case]) -> None:
    def row(label: str, extension: str, content: bytes) -> list[str]:
        with Tab(stage, stage.site, watch_workers) as tab:
            run = tab.convert(stage.write(f"long.{extension}", content))
            if run.error:
                return [label, f"failed: {run.error}", "", "", "", ""]
            peaks = worker_heap(tab.page), tab_resident(stage.browser, peak=True)
        return [
            label,
            duration(run.ms),
            duration(run.counting_ms),
            _stall([run]),
            *map(size, peaks),
        ]

    header = ["document", "time", "then tokens", *MEMORY_COLUMNS]
    print_table(title, header, (row(*case) for case in cases))
    print_note(
        "Each has a new tab, and memory is the peak: the Python worker's WebAssembly memory, and "
        "the resident memory of the tab's process."
    )


def _stall(runs: Iterable[Run]) -> str:
    longest = max(run.stall_ms for run in runs)
    return duration(longest) if longest else "under 50 ms"


def _just_under(make: Callable[[int], bytes], measure: Callable[[bytes], int], most: int) -> bytes:
    count = 1_000
    while not CLOSE_ENOUGH * most <= (amount := measure(content := make(count))) <= most:
        count = int(count * most / amount * (1 + CLOSE_ENOUGH) / 2)
    return content


def _exactly(make: Callable[[int], bytes], length: int) -> bytes:
    return _just_under(make, len, length).ljust(length)


def _inflated(content: bytes) -> int:
    return sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(content)).infolist())


def _heavy_pdf(length: int) -> bytes:
    """Its weight is data that does not compress, as that of a PDF full of photographs is."""
    room_for_pages = MEGABYTE // 8
    writer, output = PdfWriter(clone_from=io.BytesIO(documents.pdf(20))), io.BytesIO()
    writer.add_attachment("weight", random.Random(1).randbytes(length - room_for_pages))
    writer.write(output)
    # The padding goes before the trailer, which a reader looks for near the end.
    body, keyword, trailer = output.getvalue().rpartition(b"startxref")
    return body.ljust(length - len(keyword + trailer), b"\n") + keyword + trailer
