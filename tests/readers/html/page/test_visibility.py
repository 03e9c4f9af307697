import pytest

from tabdown.notices import Omission
from tests.readers.html.pages import convert, markdown


@pytest.mark.parametrize(
    "html",
    [
        "<script>x</script><style>x{}</style><!-- x --><template>x</template>",
        "<iframe>x</iframe><object>x</object><svg><desc>x</desc></svg><video>x</video>",
        "<button>x</button><input type=hidden value=x><dialog>x</dialog>",
        '<p hidden>x<p style="DISPLAY : none !important">x<p style="visibility:hidden">x',
        '<p class="a d-none">x<p class="sr-only">x<p><i class="material-icons">x</i>',
        '<p><span aria-hidden="true">x</span>',
        "<style>.gone{display:none}</style><p class=gone>x",
        "<noscript>x</noscript>",
    ],
)
def test_unseen(html):
    assert markdown(f"<p>Shown</p>{html}", whole_page=True) == "Shown"


@pytest.mark.parametrize(
    "html",
    [
        '<body style="display:none">Shown',
        '<p hidden="until-found">Shown',
        '<div hidden id="S:1">Shown</div>',
        '<p class="hidden md:block">Shown',
        "<style>@media print{.a{display:none}}</style><p class=a>Shown",
        "<style>.a{display:none}.on .a{display:block}</style><p class=a>Shown",
        '<p><span class="sr-only">Shown</span><span aria-hidden="true">Shn</span>',
        '<span class="katex"><span class="katex-html" aria-hidden="true">Shown</span></span>',
        "<dialog open>Shown</dialog>",
        '<div><template shadowrootmode="open">Shown</template></div>',
        "<div id=app></div><noscript><p>Shown</p></noscript>",
        "<details><summary><button>Shown</button></summary></details>",
    ],
)
def test_seen(html):
    assert markdown(html, whole_page=True) == "Shown"


def test_page_behind_a_dialog_is_kept():
    text = ("word " * 20).strip()
    assert markdown(f'<div aria-hidden="true"><p>{text}</div>') == text


def test_hidden_text_is_reported_once():
    result = convert("<p>Shown<div hidden>Draft <b hidden>note</b></div>")
    assert result.document.omissions == [Omission("hidden text", "Draft note")]
    assert [notice.code for notice in result.notices] == ["hidden-text"]
