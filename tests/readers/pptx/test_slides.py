import tabdown
from tests.readers.archives import markdown, notices, root
from tests.readers.pptx.builder import frame, line, pptx, shape, title, tree


def body(shapes, **parts):
    return markdown(pptx(title("T") + shapes, **parts)).removeprefix("## T\n\n")


def test_slides_come_in_their_shown_order_without_hidden_ones():
    result = tabdown.convert(pptx(title("A"), title("Secret"), shape("text"), hidden=[2]))
    assert result.markdown.strip() == "## A\n\n## Slide 3\n\ntext"
    assert [(notice.code, notice.pages) for notice in result.notices] == [("hidden-slides", (2,))]


def test_bullets_are_inherited_by_placeholders_only():
    lines = line("a") + line("b", 1) + line("c", bullet="<a:buNone/>")
    assert body(shape(lines, 'idx="1"') + shape("plain")) == "- a\n  - b\n\nc\n\nplain"


def test_numbers_count_past_deeper_items():
    digits = '<a:buAutoNum type="arabicPeriod" startAt="3"/>'
    letters = '<a:buAutoNum type="alphaLcParenBoth"/>'
    lines = line("a", 0, digits) + line("b", 1, letters) + line("c", 0, digits)
    assert body(shape(lines)) == "3. a\n   - (a) b\n4. c"


def test_columns_are_read_one_after_the_other():
    places = {"d": (200, 105), "a": (0, 0), "c": (200, 0), "b": (0, 105), "e": (0, 220, 300)}
    assert body("".join(shape(text, at=at) for text, at in places.items())).split() == [*"abcde"]


def test_places_come_from_the_layout_and_groups_stay_together():
    layout = shape("", 'type="subTitle" idx="1"', at=(0, 900))
    members = shape("b", at=(0, 5000)) + shape("a", at=(0, 2000))
    group = f"<p:grpSp><p:grpSpPr>{frame(0, 300)}</p:grpSpPr>{members}</p:grpSp>"
    assert body(shape("c", 'type="subTitle" idx="1"') + group, layout=layout).split() == [*"abc"]


def test_formatting_links_and_equations():
    runs = '<a:r><a:rPr b="1"><a:hlinkClick r:id="web"/></a:rPr><a:t>go</a:t></a:r>'
    math = line("<m:oMathPara><m:oMath><m:r><m:t>π</m:t></m:r></m:oMath></m:oMathPara>")
    both = (
        f'<mc:AlternateContent><mc:Choice Requires="a14">{shape(math)}</mc:Choice>'
        f"<mc:Fallback>{shape('picture')}</mc:Fallback></mc:AlternateContent>"
    )
    assert body(shape(line(runs)) + both) == "**[go](https://example.org/)**\n\n$$\\pi$$"


def test_tables_keep_merged_cells_in_place():
    def cell(text, attributes=""):
        return f"<a:tc {attributes}><a:txBody>{line(text)}</a:txBody></a:tc>"

    rows = (cell("A", 'rowSpan="2"') + cell("B"), cell("", 'vMerge="1"') + cell("1"))
    grid = "".join(f"<a:tr>{each}</a:tr>" for each in rows)
    assert body(f"<p:graphicFrame><a:tbl>{grid}</a:tbl></p:graphicFrame>") == (
        "| A | B |\n| --- | --- |\n| A | 1 |"
    )


def test_alt_text_and_notes_stay_while_footers_and_hidden_shapes_go():
    picture = '<p:pic><p:nvPicPr><p:cNvPr descr="A duck"/></p:nvPicPr></p:pic>'
    shapes = picture + shape("Company", 'type="ftr"') + shape("Answer", names='hidden="1"')
    notes = shape("Smile.", 'type="body"') + shape("7", 'type="sldNum"')
    assert body(shapes, notes=notes) == "A duck\n\n> Speaker notes:\n>\n> Smile."
    assert notices(pptx(shapes)) == ["headers-footers", "hidden-text"]


def test_comments_are_footnotes_only_on_request():
    data = pptx(title("T"), files={"k.xml": root("p:cmLst", "<p:cm><p:text>Cut</p:text></p:cm>")})
    assert notices(data) == ["comments"]
    assert markdown(data, comments=True) == "## T[^1]\n\n[^1]: Comment: Cut"


def test_deep_groups_keep_their_text():
    assert body("<p:grpSp>" * 5000 + shape("core") + "</p:grpSp>" * 5000) == "core"


SIZE = '<p:sldSz cx="1000" cy="1000"/>'


def test_shapes_parked_off_the_slide_are_left_out_with_a_notice():
    shapes = shape("on", at=(950, 0)) + shape("right", at=(1000, 0)) + shape("up", at=(0, -100))
    result = tabdown.convert(pptx(title("T") + shapes, size=SIZE))
    assert (result.markdown, result.notices[0].code) == ("## T\n\non\n", "off-slide")
    assert [each.text for each in result.document.omissions] == ["right", "up"]


def test_members_of_a_group_are_placed_by_its_scale():
    inner = '<a:chOff x="5000" y="0"/><a:chExt cx="4000" cy="100"/></a:xfrm>'
    placing = frame(0, 0, 2000).replace("</a:xfrm>", inner)
    members = shape("on", at=(6500, 0)) + shape("off", at=(7500, 0))
    assert body(f"<p:grpSp><p:grpSpPr>{placing}</p:grpSpPr>{members}</p:grpSp>", size=SIZE) == "on"


def test_a_shape_that_a_path_brings_into_view_is_kept():
    path = '<p:timing><p:animMotion><p:spTgt spid="7"/></p:animMotion></p:timing>'
    slide = root("p:sld", tree(shape("flies in", at=(2000, 0), names='id="7"')) + path)
    assert markdown(pptx("", files={"s1.xml": slide}, size=SIZE)).endswith("flies in")


def arranged(rows, across, down):
    return "".join(
        shape(text, at=(x * across, y * down))
        for y, row in enumerate(rows)
        for x, text in enumerate(row)
    )


def test_each_price_follows_its_label():
    plans = [["Basic", "Free"], ["Plus", "$20"], ["Pro", "30 EUR"]]
    expected = [text for plan in plans for text in plan]
    aside = shape("aside", at=(800, 0, 100, 400))
    assert body(arranged(plans, 400, 110)).split("\n\n") == expected
    assert body(arranged(plans, 400, 110) + aside).split("\n\n") == [*expected, "aside"]
    assert body(arranged(zip(*plans, strict=True), 110, 400)).split("\n\n") == expected


def test_group_names_join_the_header():
    def row(*cells):
        content = (f"<a:tc {span}><a:txBody>{line(text)}</a:txBody></a:tc>" for text, span in cells)
        return f"<a:tr>{''.join(content)}</a:tr>"

    rows = row(("", ""), ("Sales", 'gridSpan="2"'), ("", 'hMerge="1"'))
    for texts in (["Shop", "Old", "New"], ["x", "1", "2"]):
        rows += row(*((text, "") for text in texts))
    table = body(f"<p:graphicFrame><a:tbl>{rows}</a:tbl></p:graphicFrame>")
    assert table.startswith("| Shop | Sales Old | Sales New |")
