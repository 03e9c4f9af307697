import pytest

from tests.readers.archives import markdown, pack, unpack
from tests.readers.docx.builder import converted, docx, para, run, style, val

COURIER = '<w:rFonts w:ascii="Courier New"/>'


def test_headings_come_from_outline_levels_and_built_in_names():
    styles = (
        style("Titre1", "heading 1", character="<w:b/>")
        + style("Clause", paragraph=val("outlineLvl", 1))
        + style("Subclause", based_on="Clause")
        + style("Contents", based_on="Titre1", paragraph=val("outlineLvl", 9))
    )
    body = (
        para("A", style="Titre1") + para("B", style="Subclause") + para("C", val("outlineLvl", 8))
    )
    assert converted(body + para("D", style="Contents"), styles=styles) == (
        "# A\n\n## B\n\n###### C\n\n**D**"
    )


def test_styles_based_on_the_title_are_not_titles():
    styles = style("T", "Title") + style("Author", based_on="T")
    assert converted(para("A", style="T") + para("B", style="Author"), styles=styles) == "# A\n\nB"


def test_cyclic_and_very_long_style_chains_resolve():
    styles = "".join(style(f"s{n}", based_on=f"s{n + 1}") for n in range(3000))
    styles += style("s3000", based_on="s0", paragraph=val("outlineLvl", 0))
    assert converted(para("A", style="s0"), styles=styles) == "# A"


def test_a_character_style_toggles_the_paragraph_style_and_direct_formatting_wins():
    styles = style("Aside", character="<w:i/>") + style("Emphasis", character="<w:i/>")
    runs = run("a ") + run("b", val("rStyle", "Emphasis")) + run(" c", val("i", 0))
    assert converted(para(runs, style="Aside"), styles=styles) == "*a* b c"


def test_complex_script_bold_counts_only_in_complex_script_runs():
    runs = run("a ", "<w:bCs/>") + run("שלום", "<w:bCs/><w:rtl/>")
    assert converted(para(runs)) == "a **שלום**"


def test_quote_and_code_styles_gather_their_paragraphs():
    styles = style("Q", "Quote", character="<w:i/>") + style("C", "HTML Preformatted")
    code = para("if x:", style="C") + para("") + para(run("<w:tab/>") + run("y"), style="C")
    body = para("One", style="Q") + para("Two", style="Q") + code
    assert converted(body, styles=styles) == "> One\n>\n> Two\n\n```\nif x:\n\n\ty\n```"


def test_a_typewriter_font_marks_code_unless_it_is_the_body_font():
    body = para(run("Call ") + run("f()", COURIER)) + para(run("x = 1", COURIER))
    assert converted(body) == "Call `f()`\n\n```\nx = 1\n```"
    assert converted(para(run("INT. KITCHEN", COURIER))) == "INT. KITCHEN"


def test_strict_open_xml_reads_like_transitional():
    parts = unpack(docx(para(run("A", val("b", "true")))))
    parts["word/document.xml"] = parts["word/document.xml"].replace(
        b"schemas.openxmlformats.org/wordprocessingml/2006", b"purl.oclc.org/ooxml/wordprocessingml"
    )
    assert markdown(pack(parts)) == "**A**"


@pytest.mark.parametrize(
    ("name", "written"),
    [
        ("Macroeconomics Body", "x"),
        ("Source Texture", "x"),
        ("Quote Number", "x"),
        ("Sales Quotation", "x"),
        ("Intense Quote", "> x"),
        ("Block Quotation 2", "> x"),
        ("macro", "```\nx\n```"),
        ("HTML Preformatted", "```\nx\n```"),
    ],
)
def test_the_whole_name_of_a_style_gives_its_role(name, written):
    assert converted(para("x", style="S"), styles=style("S", name)) == written
