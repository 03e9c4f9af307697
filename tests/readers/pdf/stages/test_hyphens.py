import pytest

from tabdown.readers.pdf.blocks.hyphens import Spelling
from tests.readers.pdf.stages.plain import rows

HYPHENATED = """
the master keeps a record of each crossing in the log, and the har-
bour office keeps a copy of it, so the harbour can check the time-
table against the long-range forecast and the state of the water
"""


@pytest.mark.parametrize(
    ("before", "after", "joint"),
    [
        ("the har-", "bour dues", ""),
        ("a long-", "range plan", "-"),
        ("the naviga-", "tion lights", ""),
        ("both pre-", "and post-war", "- "),
        ("the Anglo-", "French treaty", "-"),
        ("a self-", "righting boat", "-"),
        ("a water-", "saturated deck", "-"),
        ("pages 12-", "14", "-"),
    ],
)
def test_what_stands_for_a_hyphen_at_a_line_end(before, after, joint):
    assert Spelling([row[0] for row in rows(HYPHENATED)]).joint(before, after) == joint


def test_a_document_that_breaks_no_words_keeps_its_hyphens():
    lines = [row[0] for row in rows("the master keeps a record of each crossing in the log")]
    assert Spelling(lines).joint("a roll-", "on ferry") == "-"
