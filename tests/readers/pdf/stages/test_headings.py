import pytest

from tests.readers.pdf.stages.plain import PARAGRAPH, TEXT, document, markdown, page, spans


def between_paragraphs(line):
    return page(f"{TEXT}\n\n{line}\n{TEXT}", number=2)


def heading_rules(line):
    decisions = document(between_paragraphs(line)).decisions
    return [each.rule for each in decisions if each.verdict == "heading"]


@pytest.mark.parametrize(
    ("line", "rule"),
    [
        ("Crossing in fog @*", "is bold and stands alone"),
        ("Crossing in fog @%", "is bold and stands alone"),
        ("3.2 Crossing in fog", "is numbered and leads text"),
        ("3.2 Crossing in fog @/", "is numbered and set off"),
        ("Crossing in fog @/", "is set off and leads text"),
        ("Crossing During Thick Weather", "is capitalised and leads text"),
    ],
)
def test_headings_at_the_size_of_the_text(line, rule):
    assert markdown(between_paragraphs(line))[1] == "# " + line.partition(" @")[0]
    assert heading_rules(line) == [rule]


@pytest.mark.parametrize(
    "line",
    [
        "14 Harbour Road @*",
        "office@example.org @*",
        "Table 2: Fares by route @*",
        "The boat does not sail in fog, whatever the timetable says. @*",
        "By Ada Skipper @*",
        "(continued) @*",
        "Account: 4471-0093 @*",
        "1,250.00 @*",
    ],
)
def test_other_short_lines_are_not_headings(line):
    blocks = markdown(between_paragraphs(line))
    assert not any(block.startswith("#") for block in blocks)
    assert blocks[-1] == PARAGRAPH


def test_an_author_with_an_address_below_heads_nothing():
    front = [
        spans("Tides of the Sound", top=80, size=20),
        spans("Ada Skipper", top=120, size=12),
        spans("ada@example.org", top=140),
    ]
    assert markdown(page(*front, TEXT + TEXT))[:2] == ["# Tides of the Sound", "Ada Skipper"]
