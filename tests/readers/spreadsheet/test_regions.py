from tests.readers.archives import markdown
from tests.readers.spreadsheet.builder import grid, xlsx

_ = None


def blocks(*rows, merges=()):
    """Each block on one line, with "/" between the rows of a table."""
    merged = "".join(f'<mergeCell ref="{each}"/>' for each in merges)
    text = markdown(xlsx(grid(*rows), f"<mergeCells>{merged}</mergeCells>"))
    return [
        "/".join(
            line.replace(" ", "").strip("|") for line in block.split("\n") if "---" not in line
        )
        for block in text.split("\n\n")[1:]
    ]


def test_titles_above_the_header_are_paragraphs():
    rows = ["Title"], ["Sub"], ["a", "b"], [1, 2]
    assert blocks(*rows, merges=["A1:B1"]) == ["Title", "Sub", "a|b/1|2"]


def test_an_empty_corner_does_not_make_a_title():
    assert blocks([_, "Total"], ["x", 1]) == ["Total/x|1"]


def test_blocks_above_and_beside_each_other_are_separate_tables():
    rows = ["a", "b", _, "c", "d"], ["x", 1, _, "y", 2], [], ["e", "f"], ["z", 3]
    assert blocks(*rows) == ["a|b/x|1", "c|d/y|2", "e|f/z|3"]


def test_spacer_rows_and_columns_do_not_split_a_table():
    rows = ["Item", _, 2023], ["Sales", _, 5], [], ["Costs"], ["Rent", _, 3], ["Pay", _, 1]
    assert blocks(*rows) == ["Item|2023/Sales|5/Costs/Rent|3/Pay|1"]


def test_merged_cells_repeat_downwards_and_a_huge_merge_costs_nothing():
    rows = ["a", "b", "c"], ["x", 1, 2], [_, "wide"]
    assert blocks(*rows, merges=["A2:A3", "B3:XFD1048576"]) == ["a|b|c/x|1|2/x|wide"]
