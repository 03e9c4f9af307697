from tests.readers.docx.builder import cell, converted, para, row, run, table, val


def test_merged_cells_keep_every_value_in_its_column():
    body = table(
        row("A", "B", "C"),
        row(cell("down", val("vMerge", "restart")), cell("across", val("gridSpan", 2))),
        row(
            cell("", "<w:vMerge/>"), cell("old", val("hMerge", "restart")), cell("", "<w:hMerge/>")
        ),
        row("late", properties=val("gridBefore", 2)),
        row("x", "y", "z", properties="<w:del/>"),
    )
    assert converted(body).split("\n")[2:] == [
        "| down | across | |",
        "| down | old | |",
        "| | | late |",
    ]


def test_a_sliver_of_a_column_does_not_shift_a_row():
    widths = "".join(f'<w:gridCol w:w="{width}"/>' for width in (30, 900, 900))
    body = table(
        f"<w:tblGrid>{widths}</w:tblGrid>",
        row("A", "B", properties=val("gridBefore", 1)),
        row(cell("1", val("gridSpan", 2)), "2"),
    )
    assert converted(body) == "| A | B |\n| --- | --- |\n| 1 | 2 |"


def test_a_huge_span_costs_nothing():
    body = table(row(cell("A", val("gridSpan", 2_000_000_000))), row("1", "2"))
    assert converted(body) == "| A | |\n| --- | --- |\n| 1 | 2 |"


def test_cells_hold_paragraphs_and_tables():
    inner = table(row("p", "q"))
    body = table(row("A", "B"), row(cell(para("one") + para("two")), cell(inner)))
    assert converted(body).endswith(r"| one<br>two | p \| q |")


def test_a_table_of_one_cell_is_a_box_round_its_text():
    assert converted(table(row(cell(para("T", val("outlineLvl", 0)) + para("x"))))) == "# T\n\nx"


def test_a_table_with_its_header_switched_off_needs_a_row_that_looks_like_one():
    look = f"<w:tblPr>{val('tblLook', '0600')}</w:tblPr>"
    bold = cell(para(run("A", "<w:b/>")))
    assert converted(table(look, row("a", "b"), row("c", "d"))).startswith("| | |")
    assert converted(table(look, row(bold, bold), row("c", "d"))).startswith("| **A** |")


def test_repeated_rows_are_one_header_unless_every_row_is():
    repeated = "<w:tblHeader/>"
    header = row("Item", "Weight", properties=repeated) + row("", "kg", properties=repeated)
    assert converted(table(header, row("a", "b"))).startswith("| Item | Weight kg |")
    everything = (row(text, text, properties=repeated) for text in "abc")
    assert converted(table(*everything)).startswith("| a | a |\n")


def test_bold_names_under_a_bold_group_are_in_the_header():
    def bold(text, span=1):
        return cell(para(run(text, "<w:b/>")), val("gridSpan", span))

    top = row(bold(""), bold("Name", 2))
    names, data = row(bold("Role"), bold("First"), bold("Last")), row("Chair", "Al", "Li")
    assert converted(table(top, names, data)).count("\n") == 2
    assert converted(table(top, data, data)).count("| Chair | Al | Li |") == 2
