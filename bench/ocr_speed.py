"""Races OCR in the tab against tesseract.js, in one Chromium, on the same pictures.

    python -m bench.ocr_speed FOLDER [--workers N]

Each NAME.pdf beside its true text NAME.txt is drawn as a 200 dpi PNG. Both engines are warm.
Processor time is that of all the browser's processes, and other load changes it less.
A star marks a page whose Markdown differs between the tab and the command.
"""

import argparse
import shutil
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import pypdfium2
from playwright.sync_api import Page

import tabdown
from bench.harness.peers import MODULES, peer_page
from bench.harness.stage import Stage, open_stage
from bench.harness.tabs import PATIENCE_MS, Tab
from bench.ocr_accuracy import word_f1

PEER_FILES = (
    "tesseract.js/dist/worker.min.js",
    "tesseract.js-core/*-lstm.wasm.js",
    "@tesseract.js-data/eng/4.0.0_best_int/*.gz",
)


def read(page: Page, picture: Path, offered: bool) -> str:
    page.set_input_files("input[type=file]", picture)
    if offered:
        page.get_by_role("button", name="Read with OCR").dispatch_event("click")
    page.wait_for_selector("body[data-state=done]", timeout=PATIENCE_MS)
    return shown_text(page)


def shown_text(page: Page) -> str:
    return page.locator("textarea").last.input_value()


def measure(stage: Stage, action: Callable[[], str]) -> tuple[float, float, str]:
    """Seconds by the clock and of the processor, and the text."""
    session = stage.browser.new_browser_cdp_session()

    def used() -> dict[int, float]:
        processes = session.send("SystemInfo.getProcessInfo")["processInfo"]
        return {each["id"]: each["cpuTime"] for each in processes}

    before, start = used(), time.perf_counter()
    text = action()
    seconds = time.perf_counter() - start
    return seconds, sum(now - before.get(id_, 0) for id_, now in used().items()), text


def race(stage: Stage, scans: list[Path], workers: int | None) -> None:
    address = peer_page(stage, "tesseract")
    (folder := stage.folder / "peers" / "tesseract").mkdir()
    for path in (path for pattern in PEER_FILES for path in MODULES.glob(pattern)):
        shutil.copy(path, folder)

    def limit_workers(page: Page) -> None:
        page.add_init_script(
            f"Object.defineProperty(navigator, 'hardwareConcurrency', {{value: {workers}}})"
        )

    rows = []
    with (
        Tab(stage, stage.site, limit_workers if workers else None) as ours,
        Tab(stage, address) as peer,
    ):
        print(f"{'':32} tabdown: clock, processor, F1   tesseract.js: clock, processor, F1")
        for index, scan in enumerate([scans[0], *scans]):
            picture = stage.folder / f"{index}.png"
            pypdfium2.PdfDocument(scan)[0].render(200 / 72, grayscale=True).to_pil().save(picture)
            row = []
            for tab in (ours, peer):
                *times, text = measure(stage, partial(read, tab.page, picture, tab is ours))
                row += [*times, word_f1(str(text), scan.with_suffix(".txt").read_text("utf-8"))]
            same = shown_text(ours.page) == tabdown.convert(picture, ocr=True).markdown
            name = (scan.stem if index else "(warming up)") + ("" if same else " *")
            print(f"{name:32}", *(f"{each:10.3f}" for each in row), flush=True)
            rows.append(row)
    totals = [sum(column) for column in zip(*rows[1:], strict=True)]
    print(f"{'mean':32}", *(f"{each / len(scans):10.3f}" for each in totals))
    print(f"ratios: clock {totals[0] / totals[3]:.2f}, processor {totals[1] / totals[4]:.2f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--workers", type=int, help="default: as the page chooses")
    arguments = parser.parse_args()
    with open_stage() as stage:
        race(stage, sorted(arguments.folder.glob("*.pdf")), arguments.workers)


if __name__ == "__main__":
    main()
