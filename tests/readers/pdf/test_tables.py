import pytest

from tests.readers.pdf.builder import BOLD, FIXED, PROSE, Sheet, table

FARES = [
    ("Route", "Adult", "Child"),
    ("North", "4.50", "2"),
    ("South", "6", "3"),
    ("Isle", "9", "4"),
]


def lattice(sheet, xs, ys):
    for x in xs:
        sheet.rule(x, ys[0], x, ys[-1])
    for y in ys:
        sheet.rule(xs[0], y, xs[-1], y)


def draw_lattice(sheet):
    lattice(sheet, (55, 175, 295, 400), range(187, 260, 18))


def draw_three_rules(sheet):
    for y in (187, 205, 259):
        sheet.rule(55, y, 400, y)


def draw_stripes(sheet):
    for y in (205, 241):
        sheet.shade(55, y, 400, y + 18)


@pytest.mark.parametrize("draw", [draw_lattice, draw_three_rules, draw_stripes, lambda sheet: None])
def test_a_table_reads_the_same_however_it_is_drawn(draw):
    sheet = Sheet()
    sheet.prose()
    draw(sheet)
    sheet.paragraph(60, sheet.rows(200, FARES) + 14, PROSE[2])
    assert sheet.blocks() == [*PROSE[:2], table(*FARES), PROSE[2]]


@pytest.mark.parametrize("seed", [None, 1])
def test_wrapped_cells_stay_in_their_row(seed):
    rows = [
        ("Pier", "State", "Year"),
        ("North", "Sound but for\nThe Steps", "1990"),
        ("Old\nQuay", "Shut", "1870"),
    ]
    sheet = Sheet()
    sheet.rows(200, rows)
    joined = [[cell.replace("\n", " ") for cell in row] for row in rows]
    assert sheet.blocks(seed) == [table(*joined)]


def test_a_cell_without_a_rule_below_it_spans_rows():
    sheet = Sheet()
    lattice(sheet, (55, 175, 295, 400), (187, 205, 241))
    sheet.rule(175, 223, 400, 223)
    sheet.rows(200, [FARES[0], ("", "4", "2"), ("", "6", "3")])
    sheet.text(60, 227, "North")
    assert sheet.blocks() == [table(FARES[0], ("North", "4", "2"), ("North", "6", "3"))]


def test_a_heading_spans_the_columns_of_the_rule_beneath_it():
    sheet = Sheet()
    for left, y in ((55, 170), (175, 187), (55, 205), (55, 259)):
        sheet.rule(left, y, 340, y)
    sheet.text(240, 182, "Fare", BOLD)
    sheet.rows(200, FARES)
    first = sheet.convert().document.blocks[0].rows[0]
    assert [(cell.row_span, cell.column_span) for cell in first] == [(2, 1), (1, 2)]


def test_no_header_is_invented():
    sheet = Sheet()
    sheet.rows(200, FARES[1:], head="Helvetica")
    assert sheet.blocks() == [table(("", "", ""), *FARES[1:])]


def test_a_table_over_two_pages_has_its_header_once():
    sheet = Sheet()
    sheet.rows(680, FARES[:3])
    sheet.new_page().rows(80, [FARES[0], FARES[3], ("Ness", "7", "3")])
    assert sheet.blocks() == [table(*FARES, ("Ness", "7", "3"))]


def test_a_contents_page_is_no_table_and_loses_its_leaders():
    sheet = Sheet()
    for row, (title, page) in enumerate((("Routes", "2"), ("Fares", "5"), ("Piers", "11"))):
        sheet.text(60, 200 + 18 * row, title + " ." * 30)
        sheet.text(300, 200 + 18 * row, page)
    assert sheet.blocks() == ["Routes … 2", "Fares … 5", "Piers … 11"]


def test_the_two_scales_of_a_chart_are_no_table():
    sheet = Sheet()
    sheet.rows(200, [(str(value),) * 2 for value in (300, 200, 100, 0)], (60, 400), 30, "Helvetica")
    assert "|" not in sheet.convert().markdown


def test_columns_of_prose_between_two_rules_are_no_table():
    sheet = Sheet().rule(55, 188, 540, 188).rule(55, 232, 540, 232)
    sheet.paragraph(60, 200, PROSE[0], 220)
    sheet.paragraph(310, 200, PROSE[1], 220)
    assert sheet.blocks() == PROSE[:2]


def test_bold_labels_between_two_rules_keep_their_own_values():
    sheet = Sheet()
    lattice(sheet, (55, 175, 400), (187, 205, 259, 277, 295))
    rows = [("Field", "Entry"), ("Make", "Skiff"), ("Model", "Harbour Runner Deluxe")]
    rows += [("Trim", "Plain"), ("Colour", "White"), ("Owner", "Reid"), ("Berth", "North")]
    for y, (label, value) in zip((200, 217, 229, 241, 253, 272, 290), rows, strict=True):
        sheet.text(60, y, label, BOLD)
        sheet.text(180, y, value, BOLD if label == "Field" else "Helvetica")
    assert sheet.blocks() == [table(rows[0], *((f"**{a}**", b) for a, b in rows[1:]))]


def test_a_label_beside_an_empty_cell_does_not_rise_into_the_row_above():
    sheet = Sheet()
    lattice(sheet, (55, 175, 295, 400), (187, 205, 241, 259))
    sheet.rule(175, 223, 400, 223)
    rows = [
        ("Work", "Time", "Price"),
        ("", "1", "8"),
        ("Parts", "", "21"),
        ("Oil", "2", "3"),
    ]
    sheet.rows(200, rows)
    assert sheet.blocks() == [table(*rows)]


def test_amounts_level_with_the_last_line_of_their_description():
    rows = [("Date", "Details", "Paid"), ("1 May", "Fuel", "20.00")]
    sheet = Sheet()
    split = [("2 May", "CARD PAYMENT", ""), ("", "CHANDLER", "8.50")]
    sheet.rows(200, [*rows, *split, ("", "Fee", "1.00")], pitch=12)
    joined = ("2 May", "CARD PAYMENT CHANDLER", "8.50")
    assert sheet.blocks() == [table(*rows, joined, ("", "Fee", "1.00"))]


def test_a_second_paragraph_or_label_line_stays_in_its_row():
    rows = [
        ("Order", "Meaning"),
        ("Cast or\nSlip", "Lets go of all the lines at the bow and\nStern, in that order."),
        ("Moor", "Makes the boat fast to the quay."),
        ("", "Only the mate may give this order."),
        ("Sound", "Measures the depth of the water."),
    ]
    sheet = Sheet()
    sheet.rows(200, rows)
    rows[2:4] = [("Moor", f"{rows[2][1]}<br>{rows[3][1]}")]
    assert sheet.blocks() == [table(*([cell.replace("\n", " ") for cell in row] for row in rows))]


def test_a_total_alone_in_the_last_stripe_is_in_the_table():
    sheet = Sheet()
    sheet.prose()
    for y in (187, 223, 259):
        sheet.shade(55, y, 400, y + 18)
    sheet.rows(200, [*FARES, ("", "", "9.00")])
    assert sheet.blocks()[2:] == [table(*FARES, ("", "", "9.00"))]


def test_a_table_left_blank_keeps_its_names():
    rows = [("No", "Vessel", "Master", "Port", "Cargo", "Tons"), *((str(n),) for n in range(1, 9))]
    sheet = Sheet()
    sheet.prose()
    xs = range(55, 476, 70)
    lattice(sheet, xs, range(187, 350, 18))
    sheet.rows(200, rows, [x + 5 for x in xs])
    assert sheet.blocks()[2:] == [table(rows[0], *(row + ("",) * 5 for row in rows[1:]))]


def test_a_large_title_with_a_note_beside_it_is_not_the_header():
    sheet = Sheet()
    sheet.prose()
    sheet.text(60, 183, "Fares", BOLD, 13)
    sheet.text(180, 183, "for a single crossing", size=6)
    for y in range(187, 260, 18):
        sheet.rule(55, y, 400, y)
    sheet.rows(200, FARES)
    assert sheet.blocks()[-1] == table(*FARES)


def test_the_squares_of_a_graph_are_no_table():
    sheet = Sheet()
    sheet.prose()
    lattice(sheet, range(100, 301, 20), range(200, 361, 20))
    for y, text in ((215, "Wind = 20 knots"), (255, "Tide = springs"), (315, "Load = 40 tons")):
        sheet.text(110, y, text, size=7)
        sheet.text(230, y, "mean of ten", size=7)
    assert not any(block.startswith("|") for block in sheet.blocks())


def test_a_full_cell_close_to_the_next_does_not_end_the_table():
    rows = [
        ("Office", "Line", "Number"),
        ("Quay", "Tel:", "497-4107"),
        ("Yard", "Fax:", "497-7976"),
        ("Boat", "Mobile:", "858-4632"),
        ("Store", "Tel:", "497-7842"),
    ]
    sheet = Sheet()
    sheet.prose()
    sheet.rows(200, rows, (60, 180, 218))
    assert sheet.blocks()[2:] == [table(*rows)]


def test_numbered_rows_with_names_in_a_fixed_pitch_keep_their_numbers():
    pins = [
        ("1", "VCC", "Supply"),
        ("2", "GND", "Ground"),
        ("3", "CLK", "Clock"),
        ("4", "RST", "Reset"),
    ]
    sheet = Sheet()
    sheet.prose()
    sheet.rows(200, [("Pin", "Name", "Use")])
    for row, (number, name, use) in enumerate(pins, 1):
        for x, text, font in (
            (60, number, "Helvetica"),
            (180, name, FIXED),
            (300, use, "Helvetica"),
        ):
            sheet.text(x, 200 + 18 * row, text, font)
    rows = [(number, f"`{name}`", use) for number, name, use in pins]
    assert sheet.blocks()[2:] == [table(("Pin", "Name", "Use"), *rows)]


def test_a_justified_cell_stays_whole():
    sheet = Sheet()
    sheet.prose()
    cells = {
        "Fares": ["money taken from walkers and from cars", "on every crossing"],
        "Freight": ["charges for mail and for sheep carried", "on the open deck"],
        "Grants": ["paid by the council towards winter work", "on the two piers"],
    }
    for row, (label, (first, second)) in enumerate(cells.items()):
        y, x = 200 + 28 * row, 180
        sheet.text(60, y, label)
        for word in first.split():
            x = sheet.text(x, y, word) + 9
        sheet.text(180, y + 11, second)
    rows = [(label, " ".join(lines)) for label, lines in cells.items()]
    assert sheet.blocks()[2:] == [table(("", ""), *rows)]
