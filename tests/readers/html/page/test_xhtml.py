from tests.readers.html.pages import markdown

ROOT = '<html xmlns="http://www.w3.org/1999/xhtml">'


def test_a_well_formed_page_is_xml_without_a_declaration():
    body = "<p><b/>a<br></br><![CDATA[1 < 2]]><!-- <![CDATA[ --></p>"
    assert markdown(f"{ROOT}<head><title/></head><body>{body}</body></html>") == "a  \n1 < 2"


def test_a_page_that_only_names_the_namespace_is_html():
    assert markdown(f"{ROOT}<p><b/>a<br>b") == "**a  \nb**"


def test_a_drawing_gives_each_of_its_texts_once():
    label = "<switch><foreignObject><p>Start</p></foreignObject><text>Start</text></switch>"
    unseen = '<defs><text>x</text></defs><text display="none">x</text>'
    assert (
        markdown(f"<svg>{label}{unseen}<text>12</text><text>450</text></svg>") == "Start\n\n12 450"
    )
