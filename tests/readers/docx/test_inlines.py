import pytest

import tabdown
from tests.readers.archives import markdown, notices
from tests.readers.docx.builder import (
    converted,
    docx,
    field,
    instruction_run,
    para,
    run,
    style,
    val,
)

WEB = {"web": ("hyperlink", "https://example.org/a")}


def test_tracked_changes_are_accepted_and_reported():
    gone = "<w:del><w:r><w:delText>old</w:delText></w:r></w:del>"
    first = para(run("One ") + gone, "<w:rPr><w:del/></w:rPr>")
    result = tabdown.convert(docx(first + para(f"<w:ins>{run('new')}</w:ins>")))
    assert result.markdown.strip() == "One new"
    assert [notice.code for notice in result.notices] == ["tracked-changes"]
    assert [omission.text for omission in result.document.omissions] == ["old"]


def test_text_hidden_by_a_style_is_left_out_with_its_footnote():
    hidden = val("rStyle", "Key")
    body = para(run("Q") + run(" A", hidden) + run('<w:footnoteReference w:id="1"/>', hidden))
    note = f'<w:footnote w:id="1">{para("why")}</w:footnote>'
    data = docx(body, styles=style("Key", character="<w:vanish/>"), footnotes=note)
    assert (markdown(data), notices(data)) == ("Q", ["hidden-text"])


def test_a_hidden_equation_is_left_out():
    equation = "<m:oMath><m:r><w:rPr><w:vanish/></w:rPr><m:t>42</m:t></m:r></m:oMath>"
    assert converted(para(run("Q") + equation)) == "Q"


def test_comments_are_footnotes_only_on_request():
    body = para(run("Fee") + run('<w:commentReference w:id="0"/>'))
    data = docx(body, comments=f'<w:comment w:id="0" w:author="Editor">{para("Why?")}</w:comment>')
    assert (markdown(data), notices(data)) == ("Fee", ["comments"])
    assert markdown(data, comments=True) == "Fee[^1]\n\n[^1]: Comment by Editor: Why?"


def test_a_note_that_cites_itself_ends_and_a_custom_mark_is_not_repeated():
    cite = run('<w:footnoteReference w:id="1" w:customMarkFollows="1"/><w:t>†</w:t>')
    note = f'<w:footnote w:id="1">{para(run("† ") + run("Note") + cite)}</w:footnote>'
    assert converted(para(run("A") + cite), footnotes=note) == "A[^1]\n\n[^1]: † Note"


def test_a_cross_reference_to_a_note_cites_that_note():
    start = '<w:bookmarkStart w:id="1" w:name="_Ref1"/>'
    first = run("A") + start + run('<w:endnoteReference w:id="7"/>') + '<w:bookmarkEnd w:id="1"/>'
    again = run("B") + field(r"NOTEREF _Ref1 \f \h", run("vii", val("vertAlign", "superscript")))
    note = f'<w:endnote w:id="7">{para("Note")}</w:endnote>'
    assert converted(para(first) + para(again), endnotes=note) == "A[^1]\n\nB[^1]\n\n[^1]: Note"


def test_links_lead_outside_or_to_headings():
    body = (
        para(f'<w:hyperlink r:id="web" w:anchor="b">{run("out")}</w:hyperlink>')
        + para(field(r'HYPERLINK \l "top"', run("in")) + field(r'HYPERLINK \l "lost"', run(" no")))
        + para('<w:bookmarkStart w:name="top"/>' + run("The End!"), val("outlineLvl", 0))
    )
    assert converted(body, links=WEB) == (
        "[out](https://example.org/a#b)\n\n[in](#the-end) no\n\n# The End!"
    )


def test_a_field_inside_an_instruction_is_not_shown():
    condition = instruction_run("IF ") + field("MERGEFIELD n", run("3")) + instruction_run(" = 3")
    assert converted(para(field(condition, run("yes")))) == "yes"


def test_an_unclosed_field_does_not_swallow_later_paragraphs():
    assert converted(para(run('<w:fldChar w:fldCharType="begin"/>')) + para("kept")) == "kept"


def test_form_fields_and_check_boxes_show_their_state():
    menu = val("result", 1) + val("listEntry", "red") + val("listEntry", "blue")
    box = "<w:ffData><w:checkBox><w:checked/></w:checkBox></w:ffData>"
    control = (
        '<w:sdt><w:sdtPr><w14:checkbox><w14:checked w14:val="0"/></w14:checkbox></w:sdtPr>'
        f"<w:sdtContent>{run('o')}</w:sdtContent></w:sdt>"
    )
    body = (
        para(field("FORMDROPDOWN", form=f"<w:ffData><w:ddList>{menu}</w:ddList></w:ffData>"))
        + para(field("FORMCHECKBOX", form=box) + run(" Paid"))
        + para(control + run(" Sent"))
        + para(control + run(" Yes ") + control + run(" No"))
    )
    assert converted(body) == "blue\n\n- [x] Paid\n- [ ] Sent\n\n☐ Yes ☐ No"


def test_symbol_fonts_become_unicode():
    runs = (
        run("abg", '<w:rFonts w:ascii="Symbol"/>')
        + run('<w:sym w:font="Wingdings" w:char="F0FC"/>')
        + field(r'SYMBOL 179 \f "Symbol" \s 10')
    )
    assert converted(para(runs)) == "αβγ✓≥"
    assert "unknown-symbols" in notices(docx(para(run('<w:sym w:font="Odd" w:char="F041"/>'))))


def test_ruby_drop_caps_and_unknown_wrappers_keep_their_text():
    ruby = f"<w:ruby><w:rt>{run('かん')}</w:rt><w:rubyBase>{run('漢')}</w:rubyBase></w:ruby>"
    body = para("O", '<w:framePr w:dropCap="drop"/>') + para(
        f"<w:novel>{run('nce ')}</w:novel>{run(ruby)}"
    )
    assert converted(body) == "Once 漢(かん)"


def test_a_display_equation_splits_its_paragraph():
    equation = "<m:oMath><m:r><m:t>x</m:t></m:r></m:oMath>"
    body = para(run("Let ") + equation + f"<m:oMathPara>{equation}</m:oMathPara>" + run("hold."))
    assert converted(body) == "Let $x$\n\n$$x$$\n\nhold."


def moved(text, position, more=""):
    return run(text, val("position", position) + more)


@pytest.mark.parametrize(
    ("runs", "written"),
    [
        (run("10") + moved("-1", 8) + moved("2", 8) + run(" m"), "10<sup>-12</sup> m"),
        (run("H") + moved("2", "-2pt") + run("O"), "H<sub>2</sub>O"),
        (moved("10", 6) + moved("6", 14), "10<sup>6</sup>"),
        (moved("all of it", 6), "all of it"),
        (run("a") + moved("b", 1), "ab"),
        (moved("T", -8, val("sz", 60)) + run("he"), "The"),
    ],
)
def test_text_that_is_moved_off_the_line_is_a_script(runs, written):
    assert converted(para(runs)) == written
