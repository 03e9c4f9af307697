from tests.readers.docx.builder import (
    cell,
    converted,
    definition,
    instance,
    level,
    numbered,
    para,
    row,
    run,
    style,
    table,
    val,
)

DECIMAL = definition(1, level(0, "decimal", "%1."), level(1, "decimal", "%1.%2"))


def items(*places):
    return "".join(para("x", numbered(*place)) for place in places)


def test_lists_of_one_definition_count_on_unless_restarted():
    restart = f'<w:lvlOverride w:ilvl="0">{val("startOverride", 7)}</w:lvlOverride>'
    numbering = DECIMAL + instance(2, 1) + instance(3, 1, restart)
    body = items((1,)) + para("p") + items((2,)) + para("p") + items((3,), (3,))
    assert converted(body, numbering=numbering) == "1. x\n\np\n\n2. x\n\np\n\n7. x\n8. x"


def test_labels_that_markdown_cannot_count_stay_in_the_text():
    numbering = definition(
        1,
        level(0, "upperRoman", "Article %1"),
        level(1, "decimalZero", "%1.%2", "<w:isLgl/>"),
        level(2, "lowerLetter", "(%3)"),
    )
    assert converted(
        items((1, 0), (1, 1), (1, 2), (1, 2), (1, 1), (1, 2)), numbering=numbering
    ) == ("- Article I x\n  - 1.01 x\n    - (a) x\n    - (b) x\n  - 1.02 x\n    - (a) x")


def test_a_skipped_level_counts_as_used():
    assert converted(items((1, 1), (1, 0)), numbering=DECIMAL) == "- 1.1 x\n\n2. x"


def test_a_level_can_count_on_across_its_parents():
    inner = level(1, "lowerLetter", "(%2)", val("lvlRestart", 0))
    numbering = definition(1, level(0, "decimal", "%1."), inner)
    assert converted(items((1, 0), (1, 1), (1, 0), (1, 1)), numbering=numbering).endswith("(b) x")


def test_numbering_comes_from_styles_and_can_be_switched_off():
    styles = style("H", "heading 2", paragraph=f"<w:numPr>{val('numId', 1)}</w:numPr>")
    tied = level(1, "decimal", "%1.%2", val("pStyle", "H"))
    numbering = definition(1, level(0, "decimal", "%1", start=3), tied)
    body = para("A", style="H") + para("B", numbered(0), style="H") + para("C", style="H")
    assert converted(body, styles=styles, numbering=numbering) == "## 3.1 A\n\n## B\n\n## 3.2 C"


def test_a_list_style_leads_to_its_definition():
    numbering = DECIMAL + definition(2, val("numStyleLink", "Legal"))
    styles = style("Legal", paragraph=numbered(1))
    assert converted(items((2,), (2,)), styles=styles, numbering=numbering) == "1. x\n2. x"


def test_separate_lists_nest_by_indent_and_indented_text_stays_in_its_item():
    def indent(twips):
        return f'<w:ind w:left="{twips}"/>'

    numbering = definition(1, level(0, "decimal", "%1.", f"<w:pPr>{indent(360)}</w:pPr>"))
    numbering += definition(2, level(0, "bullet", "o", f"<w:pPr>{indent(720)}</w:pPr>"))
    body = items((1,), (2,)) + para("more", indent("18pt")) + items((1,)) + para("after")
    assert converted(body, numbering=numbering) == "1. x\n   - x\n\n   more\n2. x\n\nafter"


def test_a_deleted_paragraph_takes_no_number():
    deleted = para(f"<w:del>{run('old')}</w:del>", numbered() + "<w:rPr><w:del/></w:rPr>")
    assert converted(deleted + items((1,)), numbering=DECIMAL) == "1. x"


def test_empty_numbered_cells_show_their_numbers():
    number = cell(para("", numbered()))
    body = table(row("No", "Name"), row(number, "a"), row(number, "b"))
    assert converted(body, numbering=DECIMAL).endswith("| 1. | a |\n| 2. | b |")


def test_huge_starts_and_levels_stay_small():
    numbering = definition(1, level(8, "lowerLetter", "%9)", start=2_000_000_000))
    assert converted(items((1, 999)), numbering=numbering) == r"- 2000000000) x"


def test_a_whole_clause_in_a_heading_style_is_a_numbered_item():
    clause = "word " * 99 + "end"
    body = para("Terms", numbered() + val("outlineLvl", 0))
    body += para(clause, numbered(1, 1) + val("outlineLvl", 1))
    assert converted(body, numbering=DECIMAL) == f"# 1. Terms\n\n- 1.1 {clause}"


def test_an_empty_paragraph_that_ends_a_section_takes_no_number():
    items = para("a", numbered()) + para("", numbered() + "<w:sectPr/>") + para("b", numbered())
    assert converted(items, numbering=definition(1, level(0, "decimal", "%1."))) == "1. a\n2. b"
