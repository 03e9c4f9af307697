"""The built page beside the in-browser peers, from file chosen to Markdown shown."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from statistics import geometric_mean, median

from bench.harness import documents
from bench.harness.corpus import LONG_PDF_PAGES, Plan, page_count
from bench.harness.peers import peer_page
from bench.harness.stage import Stage
from bench.harness.tables import duration, print_note, print_table, size, times
from bench.harness.tabs import Run, Tab
from tabdown.formats import DOCX, HTML, PDF

OURS = "tabdown"
# A browser optimises code only after it has run for a while.
WARM_UP_RUNS = 2

Tabs = dict[str, Tab]
Results = dict[Path, dict[str, Run]]


def pdf(stage: Stage, plan: Plan) -> None:
    short, long = plan.pick_pdfs()
    warm_up = stage.write("warm-up.pdf", documents.pdf(20))
    with open_tabs(stage, ("pdf2md", "liteparse", "pdf-inspector"), warm_up) as tabs:
        race(f"PDF under {LONG_PDF_PAGES} pages", tabs, short, plan.runs)
        race(f"PDF of {LONG_PDF_PAGES} pages or more", tabs, long, plan.runs)


def word(stage: Stage, plan: Plan) -> None:
    made = [stage.write(f"{pages}-pages.docx", documents.docx(pages)) for pages in (30, 300)]
    with open_tabs(stage, ("mammoth", "anydoc"), made[0]) as tabs:
        race("Word", tabs, plan.pick(plan.find(DOCX)), plan.runs)
        race("Word, long generated files", tabs, made, plan.runs)


def html(stage: Stage, plan: Plan) -> None:
    made = [stage.write(f"{count}-sections.html", documents.html(count)) for count in (30, 300)]
    with open_tabs(stage, ("defuddle", "readability"), made[0]) as tabs:
        race("HTML, main content", tabs, plan.pick(plan.find(HTML)), plan.runs)
        race("HTML, long generated pages", tabs, made, plan.runs)


@contextmanager
def open_tabs(stage: Stage, peers: Sequence[str], warm_up: Path) -> Iterator[Tabs]:
    addresses = {OURS: stage.site} | {name: peer_page(stage, name) for name in peers}
    with ExitStack() as stack:
        tabs = {name: stack.enter_context(Tab(stage, each)) for name, each in addresses.items()}
        for tab in [*tabs.values()] * WARM_UP_RUNS:
            tab.convert(warm_up)
        yield tabs


def race(title: str, tabs: Tabs, paths: Sequence[Path], runs: int) -> None:
    if not paths:
        print_note(f"{title}: the folders hold no such file.")
        return
    results: Results = {}

    def rows() -> Iterator[list[str]]:
        for path in paths:
            results[path] = _take_turns(tabs, path, runs)
            yield [path.name, _extent(path), *_cells(results[path])]
        yield from _summary(results, [name for name in tabs if name != OURS])

    print_table(title, ["file", "size", *tabs], rows())
    for path, outcomes in results.items():
        for name, run in outcomes.items():
            if run.error:
                print_note(f"{name} failed on {path.name}: {run.error}")


def _take_turns(tabs: Tabs, path: Path, runs: int) -> dict[str, Run]:
    """Each tab's median, or its first failure. Each turn starts with the next tab."""
    names = list(tabs)
    timings: dict[str, list[float]] = {name: [] for name in names}
    failures: dict[str, Run] = {}
    for turn in range(runs):
        first = turn % len(names)
        for name in names[first:] + names[:first]:
            if name not in failures:
                run = tabs[name].convert(path)
                timings[name].append(run.ms)
                if run.error:
                    failures[name] = run
    return {name: failures.get(name) or Run(median(timings[name])) for name in names}


def _extent(path: Path) -> str:
    is_pdf = path.suffix.lower() in PDF.extensions
    return f"{page_count(path)} pp." if is_pdf else size(path.stat().st_size)


def _cells(outcomes: dict[str, Run]) -> Iterator[str]:
    ours = outcomes[OURS]
    for name, run in outcomes.items():
        ratio = "" if name == OURS or ours.error else f" ({times(run.ms / ours.ms)})"
        yield "failed" if run.error else duration(run.ms) + ratio


def _summary(results: Results, peers: Sequence[str]) -> Iterator[list[str]]:
    """Each peer is compared on the files that both it and tabdown converted."""
    typical, summed = ["**Geometric mean**", "", ""], ["**Ratio of total times**", "", ""]
    for peer in peers:
        pairs = [(outcomes[peer], outcomes[OURS]) for outcomes in results.values()]
        both = [(theirs.ms, ours.ms) for theirs, ours in pairs if not (theirs.error or ours.error)]
        typical.append(times(geometric_mean(a / b for a, b in both)) if both else "none")
        summed.append(times(sum(a for a, _ in both) / sum(b for _, b in both)) if both else "none")
    yield from (typical, summed)
