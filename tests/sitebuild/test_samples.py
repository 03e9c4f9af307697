"""The samples are the first thing that a visitor sees, so each must show what it is there for."""

import pytest

import tabdown
from sitebuild.project import STATIC

SHOWN_AND_DROPPED = {
    "news-page.html": (
        ["# Tide mill grinds again", "> We start fifty", "| Day | High water | Milling |"],
        ["cookies", "Share by email", "Advertisement", "Most read", "pageEvents", "Sign up"],
    ),
    "docs-page.html": (
        ["```python\nfrom quillqueue", "| `attempts` | `int` | 3 |", "   - its arguments"],
        ["Installation", "¶", "Copy", "Next: Priorities"],
    ),
    "report.pdf": (
        [
            "### 3.1 Charging",
            "and keep the seaward doors closed",
            "| April to June | 2,610 | 61,200 | 72 | 97% |",
            "[the full study](https://harbour.example/options)",
            "[^1]: Net of the emissions",
        ],
        ["Annual review", "Page 2 of 3"],
    ),
    "memo.docx": (
        ["2. A loan lasts up to fourteen days.", "4. Rinse off", "[^1]: Counted from"],
        ["up to ten"],
    ),
}


@pytest.mark.parametrize("name", SHOWN_AND_DROPPED)
def test_sample_converts_well(name):
    markdown = tabdown.convert(STATIC / "samples" / name).markdown
    shown, dropped = SHOWN_AND_DROPPED[name]
    assert [text for text in shown if text not in markdown] == []
    assert [text for text in dropped if text in markdown] == []


def test_the_scan_has_no_text_layer():
    with pytest.raises(tabdown.ConversionError) as refusal:
        tabdown.convert(STATIC / "samples" / "scanned-letter.pdf")
    assert refusal.value.code == "scanned"
