import pickle

import pytest

import tabdown
from tabdown.options import Options
from tests.command import CASES


@pytest.mark.parametrize("name", ["footnotes.pdf", "footnotes-endnotes.docx", "katex.html"])
def test_bytes_convert_like_a_path_and_the_result_pickles(name):
    result = pickle.loads(pickle.dumps(tabdown.convert(CASES / name)))
    assert result.markdown == tabdown.convert((CASES / name).read_bytes()).markdown
    assert result.document.blocks
    assert result.baseline()


def test_a_refusal_pickles():
    with pytest.raises(tabdown.ConversionError) as caught:
        tabdown.convert(CASES / "missing.pdf")
    assert pickle.loads(pickle.dumps(caught.value)).code == "unreadable"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_text_as_people_save_it(encoding, line_end):
    text = "Cafe\u0301 menu for the week\n\n# not a heading\nsecond line\n".replace("\n", line_end)
    assert tabdown.convert(text.encode(encoding), name="MENU.TXT").markdown == (
        "Café menu for the week\n\n\\# not a heading\nsecond line\n"
    )


def test_a_file_without_text_says_so():
    result = tabdown.convert(b" \n ", name="a.txt")
    assert (result.markdown, [notice.code for notice in result.notices]) == ("", ["no-text"])


def test_text_right_at_the_limit_converts():
    limits = tabdown.Limits(characters=12)
    assert tabdown.convert(b"*a* *b* *c*\n", name="a.txt", limits=limits).markdown.count("*") == 6
    with pytest.raises(tabdown.ConversionError, match="limit of 12 characters"):
        tabdown.convert(b"a" * 13, name="a.txt", limits=limits)


@pytest.mark.parametrize(
    ("pages", "chosen"),
    [(None, [1, 2, 3, 4]), ("3, 1 – 2;3", [1, 2, 3]), ("3-", [3, 4]), ("4-99", [4])],
)
def test_page_ranges_as_people_type_them(pages, chosen):
    assert Options(pages=pages).select_pages(4) == chosen


@pytest.mark.parametrize("pages", ["0", "3-1", "one", "5"])
def test_a_wrong_page_range_is_refused(pages):
    with pytest.raises(tabdown.ConversionError, match="page"):
        Options(pages=pages).select_pages(4)
