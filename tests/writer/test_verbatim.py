import pytest

import tabdown


def convert(markdown):
    return tabdown.convert(markdown.encode(), name="a.md").markdown.removesuffix("\n")


@pytest.mark.parametrize(
    ("markdown", "disarmed"),
    [
        ("[a](javascript:alert(1)) b", "[a](#) b"),
        ('[a]( <JaVa&#115;cript\\:x y> "t")', '[a]( # "t")'),
        ("[a]\n\n[a]:\n  data:text/html,x", "[a]\n\n[a]:\n  #"),
        ("<javascript:alert(1)>", "\\<javascript:alert(1)>"),
        ("<a HREF = ' java\tscript:x'>a</a>", '<a HREF = "#">a</a>'),
        ("- a\n\n    [b](javascript:x)", "- a\n\n    [b](#)"),
        ("<div><a href=javascript:x\n\nb", '<div><a href="#"\n\nb'),
        ("a\n    [b](javascript:x)", "a\n    [b](#)"),
        ("<pre>\n\n    <a href=javascript:x>", '<pre>\n\n    <a href="#">'),
        ('<a title=">" href=javascript:x>', '<a title=">" href="#">'),
        ('src="data:[a](javascript:x)"', 'src="#"'),
        ("`\n\n[a](javascript:x)\n\n`", "`\n\n[a](#)\n\n`"),
    ],
)
def test_a_script_address_does_not_stay_a_link(markdown, disarmed):
    assert convert(markdown) == disarmed


@pytest.mark.parametrize(
    "markdown",
    [
        "[a](https://a.example/(b)) ![c](data:image/png;base64,AA) <ftp://d.example>",
        "`[a](javascript:x)`\n\n```\n\n<a href='javascript:x'>\n```\n\n~~~\n[a](data:x)\n~~~",
        "[^1]: JavaScript: a language",
        "<b>Set</b> src=data:foo here.",
        '- a\n\nb\n\n    <a href="javascript:void(0)">\n    [c](javascript:x)',
    ],
)
def test_all_else_is_kept(markdown):
    assert convert(markdown) == markdown
