import pytest

from tests.readers.pdf.builder import BOLD, FIXED, HEIGHT, ITALIC, PROSE, Sheet, blocks


def test_headings_rank_by_size_and_bold_at_body_size_is_lowest():
    sheet, y = Sheet(), 100
    for title, size in (("Ferries", 20), ("Fares", 14), ("Children", 10), ("Freight", 14)):
        sheet.text(60, y, title, BOLD, size)
        y = sheet.paragraph(60, y + 20, PROSE[0]) + 14
    assert sheet.blocks()[::2] == ["# Ferries", "## Fares", "### Children", "## Freight"]


def test_numbering_gives_levels_to_headings_that_look_alike():
    sheet, y = Sheet(), 100
    for title in ("1 Routes", "1.1 North", "1.1.1 Piers", "2 Fares"):
        sheet.text(60, y, title, BOLD)
        y = sheet.paragraph(60, y + 16, PROSE[0]) + 8
    assert sheet.blocks()[::2] == ["# 1 Routes", "## 1.1 North", "### 1.1.1 Piers", "# 2 Fares"]


def test_authors_and_a_date_below_the_title_are_not_headings():
    sheet = Sheet()
    sheet.text(60, 80, "Ferries", BOLD, 20)
    sheet.text(60, 110, "The Harbour Trust", size=13)
    sheet.text(60, 140, "March 2021", size=13)
    sheet.prose(170)
    assert sheet.blocks()[:3] == ["# Ferries", "The Harbour Trust", "March 2021"]


def test_a_bookmark_makes_a_heading_of_plain_text():
    sheet = Sheet()
    sheet.text(60, 76, "Fares")
    sheet.prose()
    assert sheet.blocks()[0] == "Fares"
    sheet.draw(lambda canvas: (canvas.bookmarkPage("a"), canvas.addOutlineEntry("Fares", "a")))
    assert sheet.blocks()[0] == "# Fares"


def test_lists_nest_and_keep_their_first_number():
    sheet = Sheet()
    items = ((60, "3.", "Pack"), (80, "•", "Boots"), (80, "•", "Map"), (60, "4.", "Leave"))
    for row, (x, label, text) in enumerate(items):
        sheet.text(x, 100 + 12 * row, label)
        sheet.text(x + 20, 100 + 12 * row, text)
    assert sheet.blocks() == ["3. Pack\n   - Boots\n   - Map\n4. Leave"]


def test_bullets_may_be_shapes():
    sheet = Sheet()
    for y, text in ((100, "Boots"), (112, "Map")):
        sheet.draw(lambda canvas, y=y: canvas.circle(64, HEIGHT - y + 3, 1.6, stroke=0, fill=1))
        sheet.text(72, y, text)
    assert sheet.blocks() == ["- Boots\n- Map"]


def test_a_lone_dash_is_text_and_not_a_list():
    sheet = Sheet()
    sheet.text(60, sheet.prose(), "– Rounds to zero.")
    assert sheet.blocks()[-1] == "– Rounds to zero."


def test_code_keeps_its_indentation_and_blank_lines():
    sheet = Sheet()
    y = sheet.prose()
    for row, x, text in ((0, 60, "def fare(age):"), (1, 84, "base   = 4"), (3, 84, "return base")):
        sheet.text(x, y + 12 * row, text, FIXED)
    assert "```\ndef fare(age):\n    base   = 4\n\n    return base\n```" in sheet.convert().markdown


def test_a_typewritten_letter_is_not_code():
    sheet = Sheet()
    sheet.paragraph(60, 100, PROSE[0], font=FIXED)
    assert sheet.blocks() == [PROSE[0]]


def test_styles_and_scripts_stay_on_their_words():
    sheet = Sheet()
    x = sheet.text(60, 100, "Take ")
    x = sheet.text(x, 100, "great", BOLD)
    x = sheet.text(x, 100, " care", ITALIC)
    x = sheet.text(x, 100, " with 10")
    x = sheet.text(x, 96, "2", size=7)
    x = sheet.text(x, 100, " drums of H")
    x = sheet.text(x, 102, "2", size=7)
    x = sheet.text(x, 100, "O and ")
    sheet.text(x, 100, "pump()", FIXED)
    expected = "Take **great** *care* with 10<sup>2</sup> drums of H<sub>2</sub>O and `pump()`"
    assert sheet.blocks() == [expected]


def test_an_exponent_is_not_taken_for_the_marker_of_a_footnote():
    sheet = Sheet()
    y = sheet.prose()
    x = sheet.text(sheet.text(60, y, "The deck has 90 m"), y - 4, "2", size=7)
    sheet.text(sheet.text(x, y, " of room."), y - 4, "2", size=7)
    sheet.text(sheet.text(60, 697, "2", size=6), 700, "Measured in dock.", size=8)
    assert sheet.blocks()[2:] == [
        "The deck has 90 m<sup>2</sup> of room.[^1]",
        "[^1]: Measured in dock.",
    ]


@pytest.mark.parametrize(
    ("end", "start", "options", "expected"),
    [
        ("harb-", "our", {}, "harbour"),
        ("harb-", "our", {"keep_hyphens": True}, "harb-our"),
        ("Anglo-", "Dutch", {}, "Anglo-Dutch"),
        ("self-", "service", {}, "self-service"),
        ("pre-", "and", {}, "pre- and"),
    ],
)
def test_hyphens_at_a_line_end(end, start, options, expected):
    sheet = Sheet()
    sheet.text(60, 100, f"All passengers are asked to wait by the {end}")
    sheet.text(60, 112, f"{start} gate.")
    assert sheet.blocks(**options) == [f"All passengers are asked to wait by the {expected} gate."]


def test_a_drop_cap_starts_its_word():
    sheet = Sheet()
    x = sheet.text(60, 112, "T", size=28) + 1
    sheet.text(x, 100, "he ferry leaves the north quay at seven and")
    sheet.text(x, 112, "crosses the sound in under an hour when the")
    sheet.text(60, 124, "tide is slack and the wind stays in the west.")
    assert sheet.blocks() == [PROSE[0]]


def test_form_values_follow_their_labels():
    sheet = Sheet()
    sheet.text(60, 100, "Vessel:")
    sheet.text(60, 140, "Insured:")
    sheet.draw(lambda canvas: canvas.acroForm.textfield(value="Tern", x=110, y=695, height=18))
    sheet.draw(lambda canvas: canvas.acroForm.checkbox(checked=True, x=110, y=655))
    assert blocks(sheet.pdf()) == ["Vessel: Tern", "Insured: ☒"]


def test_a_listing_with_aligned_comments_is_not_cut_into_columns():
    sheet = Sheet()
    y = sheet.prose()
    lines = [
        ("ferry book north quay", "# takes one seat there"),
        ("ferry list all boats", "# shows every boat now"),
    ]
    for side, x in enumerate((60, 204)):
        for row, line in enumerate(lines):
            sheet.text(x, y + 12 * row, line[side], FIXED)
    assert sheet.blocks()[-1].split("\n")[1:3] == [f"{code:24}{comment}" for code, comment in lines]


def test_a_listing_loses_the_numbers_of_its_lines():
    program = [
        "def fare(age):",
        "    if age < 5:",
        "        return 0",
        "    return 4.5",
        "fare(30)",
    ]
    sheet = Sheet()
    y = sheet.prose()
    for number, line in enumerate(program, 1):
        sheet.text(48, y + 12 * number, str(number), size=7)
        sheet.text(60, y + 12 * number, line, FIXED)
    assert sheet.blocks()[2:] == ["\n".join(["```", *program, "```"])]
