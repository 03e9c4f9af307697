import json

import pytest

from bench.harness.facts import Reading
from bench.pdf_facts import main
from tests.readers.pdf.builder import Sheet

MARKDOWN = """# 2.1 Fares

Tickets are **sold** on board.

(a) Dogs go free.

| Route | Adult fare |
| --- | --- |
| North | 4.50 |
"""


@pytest.mark.parametrize(
    ("kind", "true", "false"),
    [
        ("heading", {"text": "Fares"}, {"text": "Tickets"}),
        ("text", {"text": "are sold on"}, {"text": "Adult fare"}),
        ("item", {"text": "Dogs go"}, {"text": "Tickets are"}),
        ("furniture", {"text": "Page 2"}, {"text": "on board"}),
        ("order", {"before": "sold", "after": "Dogs"}, {"before": "Dogs", "after": "sold"}),
        ("apart", {"before": "sold", "after": "Dogs"}, {"before": "sold", "after": "board"}),
        ("row", {"cells": ["North", "4.50"]}, {"cells": ["4.50", "North"]}),
        ("under", {"header": "Adult", "cell": "4.50"}, {"header": "Route", "cell": "4.50"}),
    ],
)
def test_each_kind_of_fact(kind, true, false):
    reading = Reading(MARKDOWN)
    assert [reading.holds({"type": kind, **fact}) for fact in (true, false)] == [True, False]


def test_a_score_below_its_baseline_fails(tmp_path):
    sheet = Sheet()
    sheet.prose()
    (tmp_path / "a.pdf").write_bytes(sheet.pdf())
    baseline = tmp_path / "baseline.json"
    baseline.write_text("{}")

    def run(text, *arguments):
        page = {"id": "a", "page": 1, "pages": "1", "facts": [{"type": "text", "text": text}]}
        (tmp_path / "facts.jsonl").write_text(json.dumps(page))
        return main([str(tmp_path), "--baseline", str(baseline), *arguments])

    assert run("The ferry leaves") == 1  # with nothing recorded
    assert run("The ferry leaves", "--record") == 0
    assert run("The ferry leaves") == 0
    assert run("The ferry stays") == 1
