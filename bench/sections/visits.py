"""What a first visit downloads, and how soon a return visit is ready."""

import gzip
import shutil
from functools import partial
from pathlib import Path
from statistics import median

from playwright.sync_api import BrowserContext

from bench.harness.corpus import Plan
from bench.harness.peers import peer_page
from bench.harness.stage import Stage
from bench.harness.tables import duration, print_note, print_table, size, times
from bench.harness.tabs import choose_file, hear, wait_until_idle
from sitebuild.project import NODE_MODULES, STATIC

SAMPLE = STATIC / "samples" / "report.pdf"
GZIP_LEVEL = 6  # what web servers use unless told otherwise
LARGEST_LISTED = 8


def visits(stage: Stage, plan: Plan) -> None:
    with stage.profile() as profile:
        _first_visit(stage, profile)
        _return_visits(stage, profile, plan.runs)


def _first_visit(stage: Stage, profile: BrowserContext) -> None:
    stage.served.clear()
    with profile.new_page() as page:
        page.goto(stage.site)
        run = choose_file(page, SAMPLE)
        if run.error:
            raise SystemExit(f"The sample PDF did not convert: {run.error}")
        wait_until_idle(page)
        if page.get_attribute("body", "data-offline") != "ready":
            raise SystemExit("The site did not become ready to work offline.")
    packed = {path: _gzipped(path) for _, path in stage.served if path.is_file()}
    early = {
        path: packed[path] for when, path in stage.served if when < run.clock and path in packed
    }
    rows = [
        [f"Until {moment}", len(files), size(sum(files.values()))]
        for moment, files in (("the first PDF has converted", early), ("it works offline", packed))
    ]
    print_table("First visit", ["downloaded", "files", "with gzip"], rows)
    largest = sorted(packed, key=packed.__getitem__, reverse=True)[:LARGEST_LISTED]
    named = (f"{p.name} {size(packed[p])}{'' if p in early else ' (later)'}" for p in largest)
    print_note(f"The PDF is chosen as soon as the page has loaded. Largest: {', '.join(named)}.")


def _gzipped(path: Path) -> int:
    return len(gzip.compress(path.read_bytes(), GZIP_LEVEL))


def _return_visits(stage: Stage, profile: BrowserContext, runs: int) -> None:
    bare = peer_page(stage, "pyodide")
    shutil.copytree(NODE_MODULES / "pyodide", stage.folder / "peers/pyodide", dirs_exist_ok=True)

    def ready(address: str) -> float:
        with profile.new_page() as page:
            facts = hear(page, "ready", partial(page.goto, address))
            wait_until_idle(page)
            return float(facts["ms"])

    def converted() -> float:
        with profile.new_page() as page:
            page.goto(stage.site)
            run = choose_file(page, SAMPLE)
            return float(run.clock * 1000 - page.evaluate("performance.timeOrigin"))

    ready(bare)  # fills its cache, as the first visit did for tabdown
    rounds = [(ready(bare), ready(stage.site), converted()) for _ in range(runs)]
    medians = [median(column) for column in zip(*rounds, strict=True)]
    labels = ("Bare Pyodide has started", "tabdown is ready", "A three-page PDF has converted")
    rows = [
        [label, duration(ms), times(ms / medians[0])]
        for label, ms in zip(labels, medians, strict=True)
    ]
    print_table("Return visit", ["from opening a new tab until", "time", "of bare Pyodide"], rows)
