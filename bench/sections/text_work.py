"""Token counts and chunking, in the tab and in the library, on Markdown made from the corpus."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from statistics import median
from timeit import timeit

import tabdown
from bench.harness.corpus import Plan
from bench.harness.stage import Stage
from bench.harness.tables import duration, print_note, print_table
from bench.harness.tabs import Run, Tab
from tabdown.formats import DOCX, HTML, PDF

LENGTHS = (20_000, 1_000_000)
CHUNK_TOKENS = 512  # the chunking page's default


def text_work(stage: Stage, plan: Plan) -> None:
    markdown = _corpus_markdown(plan, max(LENGTHS))
    if not markdown:
        print_note("Tokens and chunks: the folders hold no document that converts.")
        return
    chunking_page = stage.site.replace("index.html", "chunking.html")
    with Tab(stage, stage.site) as converter, Tab(stage, chunking_page) as chunker:

        def rows() -> Iterator[list[str]]:
            for text in dict.fromkeys(markdown[:length] for length in LENGTHS):
                yield _measure(stage, converter, chunker, text, plan.runs)

        header = ["characters", "tokens", "count, tab", "count, library"]
        print_table("Tokens and chunks", [*header, "chunk, tab", "chunk, library"], rows())
    print_note(
        "The tab makes two counts, before and after. Its chunking is timed from a Markdown file "
        f"being chosen until chunks of {CHUNK_TOKENS} tokens are shown."
    )


def _measure(stage: Stage, converter: Tab, chunker: Tab, text: str, runs: int) -> list[str]:
    path = stage.write("text.md", text.encode())

    def in_tab(tab: Tab, reading: Callable[[Run], float]) -> str:
        results = [tab.convert(path) for _ in range(runs)]
        error = next((run.error for run in results if run.error), "")
        return f"failed: {error}" if error else duration(median(map(reading, results)))

    def in_library(work: Callable[[], object]) -> str:
        return duration(1000 * median(timeit(work, number=1) for _ in range(runs)))

    return [
        f"{len(text):,}",
        f"{tabdown.count_tokens(text):,}",
        in_tab(converter, lambda run: run.counting_ms),
        in_library(lambda: tabdown.count_tokens(text)),
        in_tab(chunker, lambda run: run.ms),
        in_library(lambda: tabdown.chunk(text, CHUNK_TOKENS)),
    ]


def _corpus_markdown(plan: Plan, length: int) -> str:
    markdown = ""
    for path in (path for kind in (HTML, PDF, DOCX) for path in plan.find(kind)):
        if len(markdown) >= length:
            break
        with suppress(
            tabdown.ConversionError
        ):  # Any text will do, and refusals are not timed here.
            markdown += tabdown.convert(path).markdown + "\n"
    return markdown
