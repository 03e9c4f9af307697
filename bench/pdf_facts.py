"""Scores the PDFs of a folder by its *facts.jsonl, and fails below the recorded baseline.

Usage: PYTHONPATH=py python -m bench.pdf_facts FOLDER [--each] [--record]
"""

import argparse
import json
import sys
from pathlib import Path
from statistics import fmean

import tabdown
from bench.harness.facts import Fact, Reading

BASELINE = Path(__file__).with_name("pdf_baseline.json")


def failed_facts(folder: Path, page: Fact) -> list[Fact]:
    try:
        markdown = tabdown.convert(folder / f"{page['id']}.pdf", pages=page["pages"]).markdown
    except tabdown.ConversionError:
        markdown = ""
    reading = Reading(markdown)
    return [fact for fact in page["facts"] if not reading.holds(fact)]


def score(facts: Path, show_each: bool) -> dict[str, float]:
    pages = [json.loads(line) for line in facts.read_text("utf-8").splitlines()]
    failures = [failed_facts(facts.parent, page) for page in pages]
    if show_each:
        for page, failed in zip(pages, failures, strict=True):
            for fact in failed:
                print(page["id"], page["page"], json.dumps(fact, ensure_ascii=False))
    share = sum(map(len, failures)) / sum(len(page["facts"]) for page in pages)
    clean = fmean(not failed for failed in failures)
    return {"facts": round(1 - share, 3), "clean pages": round(clean, 3)}


def main(arguments: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--each", action="store_true", help="print every fact that fails")
    parser.add_argument("--record", action="store_true", help="make these scores the baseline")
    parser.add_argument("--baseline", type=Path, default=BASELINE)
    options = parser.parse_args(arguments)
    files = sorted(options.folder.resolve().glob("*facts.jsonl"))
    if not files:
        parser.error(f"{options.folder} has no *facts.jsonl")
    baseline = json.loads(options.baseline.read_text("utf-8"))
    is_short = False
    for facts in files:
        name = f"{facts.parent.name}/{facts.name}"
        scores = score(facts, options.each)
        if options.record:
            baseline[name] = scores
        for measure, value in scores.items():
            least = baseline.get(name, {}).get(measure)
            is_short |= least is None or value < least
            print(f"{name}: {measure} {value:.3f}, baseline {least}")
    if options.record:
        options.baseline.write_text(json.dumps(baseline, indent=2, sort_keys=True) + "\n", "utf-8")
    return int(is_short)


if __name__ == "__main__":
    sys.exit(main())
