import pytest

from tabdown.memo import Memo
from tabdown.readers.pdf.layout.furniture import find_furniture
from tabdown.readers.pdf.layout.overprints import find_line_numbers
from tests.readers.pdf.stages.plain import page, rows, sheets, spans

WORDS = ["harbour", "ferry", "island", "market", "chapel", "orchard"]


def body(word):
    return "\n".join(
        f"the {word} and the {other} are both marked on the chart that hangs by the door of it"
        for other in WORDS * 2
    )


def furniture(line_of, top, count=5, size=10):
    pages = [
        page(body(WORDS[n - 1]), spans(line_of(n), top, size), number=n)
        for n in range(1, count + 1)
    ]
    return [(each.line.text, each.kind) for each in find_furniture(sheets(pages), Memo())]


@pytest.mark.parametrize("form", ["{}", "- {} -", "Page {} of 5", "A-{}", "{} / 5", "Seite {}"])
@pytest.mark.parametrize("top", [40, 770])
def test_page_numbers_go(form, top):
    assert furniture(form.format, top) == [(form.format(n), "page number") for n in range(1, 6)]


@pytest.mark.parametrize(
    ("line_of", "top", "kind"),
    [
        (lambda n: "Harbour Trust yearly report", 40, "running header"),
        (lambda n: "Harbour Trust" if n % 2 else "Yearly report", 40, "running header"),
        (lambda n: f"Harbour Trust | Report 2031 | {n + 11}", 770, "running footer"),
        (lambda n: "Printed for the members of the Trust.", 740, "running footer"),
    ],
)
def test_what_returns_in_a_margin_goes(line_of, top, kind):
    assert furniture(line_of, top) == [(line_of(n), kind) for n in range(1, 6)]


@pytest.mark.parametrize(
    ("line_of", "top"),
    [
        (lambda n: f"Invoice number {4100 + n}", 60),
        (lambda n: f"Question {n} (10 marks)", 90),
        (lambda n: f"Total due: {n * 37}.50", 740),
        (lambda n: "* Without tax.", 740),
        (lambda n: "Signed for the owners", 520),
    ],
)
def test_what_changes_or_belongs_to_the_text_stays(line_of, top):
    assert furniture(line_of, top) == []


def test_one_page_keeps_its_sender_and_loses_only_a_printers_line():
    assert furniture(lambda n: "Quay Stores, account 4471 0093", 770, count=1, size=8) == []
    address = "https://example.org/fares"
    assert furniture(lambda n: address, 780, count=1, size=8) == [(address, "running footer")]


def test_a_code_in_the_last_row_of_a_table_is_no_page_number():
    table = "\n".join(f"B-{number}      Shackle      {number % 7}.50" for number in range(120, 131))
    assert list(find_furniture(sheets([page(spans(table, top=630))]), Memo())) == []


def numbers(picture):
    return [
        line.text for line in find_line_numbers([line for row in rows(picture) for line in row])
    ]


def test_the_line_numbers_of_a_transcript_are_found():
    said = ["Q. And where was the boat at that time of the day?", "A. It lay at the north quay."]
    picture = "\n".join(f"{n:2}     {said[n % 2]}" for n in range(1, 26))
    assert numbers(picture) == [str(n) for n in range(1, 26)]


def test_the_numbers_of_a_tables_rows_are_not_line_numbers():
    picture = "\n".join(
        f"{n:2}     Repairs to the quay and to the crane on it     {n * 40}" for n in range(1, 26)
    )
    assert numbers(picture) == []
