"""Whole PDFs from real typesetters. `python -m tests.golden.renew` rewrites their Markdown."""

import pytest

import tabdown
from tests.golden.renew import GOLDEN, SOURCES


@pytest.mark.parametrize("name", SOURCES)
def test_a_pdf_converts_to_its_markdown(name):
    expected = (GOLDEN / f"{name}.md").read_text("utf-8")
    assert tabdown.convert(GOLDEN / f"{name}.pdf").markdown == expected


@pytest.mark.parametrize("ending", ["pdf", "md"])
def test_sources_and_their_files_match_one_to_one(ending):
    sources = [path.name.partition(".")[0] for path in GOLDEN.glob("sources/*.*")]
    assert sources
    assert sorted(path.stem for path in GOLDEN.glob(f"*.{ending}")) == sorted(sources)
