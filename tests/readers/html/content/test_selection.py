import pytest

from tabdown.notices import Omission
from tests.readers.html.pages import convert, markdown

PROSE = "The footbridge reopened on Saturday, after a winter of repairs to its deck and rails."


def links(word, count):
    return "".join(f'<li><a href="/{word}/{n}">{word} {n}</a></li>' for n in range(count))


def page(body):
    return f"<!doctype html><html><head><title>Title | Post</title></head><body>{body}</body>"


def site(content, menu_length):
    """A short menu leaves a page to the rules; a long one brings in the scorer."""
    return page(
        '<div class="cookie-banner"><p>Clutter: we use cookies.</p><a href="/c">Accept</a></div>'
        f'<header><a href="/">Clutter Post</a><nav><ul>{links("Clutter", menu_length)}</ul></nav>'
        f"</header><main>{content}"
        f'<ul class="share-buttons">{links("Clutter", 3)}</ul>'
        f"<section><h2>Related stories</h2><ul>{links('Clutter', 4)}</ul></section></main>"
        f"<aside><h2>Clutter</h2><ul>{links('Clutter', 5)}</ul></aside>"
        "<footer><p>Clutter, all rights reserved.</p></footer>"
    )


def post(number, text):
    return (
        f'<div class="post"><div class="author"><a href="/u/{number}">Kept user{number}</a></div>'
        f'<div class="post-body">{text}</div><div class="signature">Clutter</div></div>'
    )


def card(number):
    return (
        f'<div class="product-card"><h3><a href="/p/{number}">Kept kettle {number}</a></h3>'
        f'<span class="price">Kept $2{number}.00</span></div>'
    )


CONTENTS = {
    "article": f"<article><header><h1>Kept title</h1></header><p>Kept. {PROSE}</p><p>Kept.</p>"
    f'<figure><img alt="Kept image" src="a.jpg"></figure><h2>Kept</h2><p>Kept. {PROSE * 2}</p>'
    '<div class="advert">Clutter: <a href="/buy">buy boots</a></div><p>Kept end.</p></article>',
    "thread": '<h1>Kept title</h1><div class="thread">'
    + "".join(post(n, f"<p>Kept {n}. {PROSE}</p>") for n in range(4))
    + post(4, "Kept, thanks!")
    + "</div>",
    "documentation": f"<h1>Kept title</h1><p>Kept. {PROSE}</p><pre>Kept = 1</pre>"
    '<aside class="note"><p>Kept note.</p></aside><h2>Kept, see also</h2>'
    f'<ul><li><a href="/api">Kept link</a></ul><p>Kept. {PROSE * 2}</p><pre>Kept = 2</pre>',
    "product": '<div class="product"><h1>Kept title</h1><div class="price">Kept $25.00</div>'
    f'<div class="description"><p>Kept. {PROSE}</p></div><table class="specs">'
    "<tr><th>Kept weight<td>1 kg<tr><th>Kept volume<td>2 l</table></div>",
    "listing": f'<h1>Kept title</h1><div class="products">{"".join(map(card, range(9)))}</div>',
}


@pytest.mark.parametrize("menu_length", [2, 40])
@pytest.mark.parametrize("kind", CONTENTS)
def test_content_stays_and_the_site_goes(kind, menu_length):
    found = markdown(site(CONTENTS[kind], menu_length))
    assert found.startswith("# Kept title")
    assert "Clutter" not in found
    assert "Related" not in found
    assert found.count("Kept") == CONTENTS[kind].count("Kept"), found


def test_what_went_is_recorded_with_its_reason():
    result = convert(site(CONTENTS["article"], 2))
    omissions = result.document.omissions
    assert [each.reason for each in omissions] == [
        "cookie notice",
        "site header",
        "advertisement",
        "share bar",
        "related links",
        "aside",
        "site footer",
    ]
    assert omissions[-1] == Omission("site footer", "Clutter, all rights reserved.")
    (notice,) = result.notices
    assert f"{sum(len(each.text) for each in omissions)} characters" in notice.message


def test_part_repeated_for_another_width_is_kept_once():
    part = f'<div class="variant"><p>Twice. {PROSE}</p><p>{PROSE * 2}</p></div>'
    assert markdown(site(f"<h1>Title</h1><div>{part * 2}</div>", 40)).count("Twice") == 1


def test_whole_page_drops_nothing():
    html = site(CONTENTS["article"], 40)
    result = convert(html, whole_page=True)
    assert result.markdown.count("Clutter") == html.count("Clutter")
    assert not result.notices


@pytest.mark.parametrize(
    "html",
    [
        f"<nav><ul>{links('Menu', 30)}</ul></nav><p>{PROSE}</p><aside>Aside</aside>",
        page(
            '<header><h1>Report</h1><p>A. Author</p></header><nav><a href="#a">Part</a></nav>'
            f'<h2 id="a">Part</h2><p>{PROSE}</p><aside>Aside</aside><div class="cookies">Bake.'
            f"</div><h2>Sources</h2><ul>{links('Source', 50)}</ul><footer>Signed</footer>"
        ),
        page(f"<nav><ul>{links('Menu', 30)}</ul></nav>"),
    ],
)
def test_fragment_or_plain_document_loses_nothing(html):
    result = convert(html)
    assert result.markdown == convert(html, whole_page=True).markdown
    assert not result.notices


def test_title_outside_main_is_kept():
    html = page("<div>Clutter</div><div><h1>Title</h1></div><main><p>Text</p></main>")
    assert markdown(html) == "# Title\n\nText"


def test_name_of_the_site_is_not_its_title():
    html = page('<header><h1><a href="/">Post</a></h1></header><main><h1>Title</h1>Text</main>')
    assert markdown(html) == "# Title\n\nText"


def test_note_to_dropped_text_is_recorded():
    html = page('<nav>Menu<sup><a href="#n">1</a></sup></nav><main>Text<p id="n">Note</main>')
    assert convert(html).document.omissions[-1].text == "Note"


def test_rules_around_dropped_parts_go_with_them():
    html = page("<nav>Menu</nav><hr><p>a</p><hr><aside>x</aside><hr><p>b</p><hr><footer>y</footer>")
    assert markdown(html) == "a\n\n---\n\nb"


def test_an_id_that_repeats_a_title_names_no_part_of_the_site():
    menu = "".join(f"<li><a href=/{n}>Menu {n}</a>" for n in range(3))
    text = markdown(
        f"<body><div id=navigation><h2>Navigation</h2><ul>{menu}</ul></div><main><h1>Sailing</h1>"
        "<section id=navigation><h2>Navigation</h2><p>Steer by compass.</section>"
        "<h2 id=cookie-notice>Cookie notice</h2><p>We bake on board.</main>"
    )
    assert text.split("\n\n") == [
        "# Sailing",
        "## Navigation",
        "Steer by compass.",
        "## Cookie notice",
        "We bake on board.",
    ]
