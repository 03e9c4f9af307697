"""Runs tests/cases/cases.toml, whose first lines say what each assertion means."""

import re
import tomllib
from urllib.parse import unquote

import pytest
from bs4 import Comment

from tests.command import CASES, tabdown
from tests.rendering import by_markdown_it

LISTED = tomllib.loads((CASES / "cases.toml").read_text("utf-8"))["case"]


class Rendered:
    """One method for each assertion. Each takes one expected value."""

    def __init__(self, markdown):
        self.page = page = by_markdown_it(markdown)
        self.unseen = [tag.get("href") or tag["src"] for tag in page.select("[href], [src]")]
        self.unseen += page.find_all(string=lambda node: isinstance(node, Comment))
        for picture in page.select("img"):
            picture.replace_with(picture.get("alt", ""))
        for box in page.select("input"):
            box.replace_with("[x]" if box.has_attr("checked") else "[ ]")
        for gap in page.select("br, .footnote-backref"):
            gap.replace_with(" ")
        for marker in page.select(".footnote-ref a"):
            marker.clear()
        self.text = words(page)

    def texts(self, selector):
        return [words(tag) for tag in self.page.select(selector)]

    def has(self, spellings):
        return any(each in self.text for each in as_list(spellings))

    def lacks(self, text):
        return not any(text in place for place in [self.text, *self.unseen])

    def once(self, text):
        return self.text.count(text) == 1

    def in_order(self, texts):
        return re.search(".*".join(map(re.escape, texts)), self.text)

    def paragraphs(self, text):
        return text in self.texts("p:not(table p)")

    def headings(self, heading):
        level, text = heading
        return text in self.texts(f"h{level}" if level else "h1, h2, h3, h4, h5, h6")

    def rows(self, cells):
        pattern = "\t".join("[^\t]*" if cell == "*" else re.escape(cell) for cell in cells)
        rows = ("\t".join(map(words, row.select("th, td"))) for row in self.page.select("tr"))
        return any(re.fullmatch(pattern, row) for row in rows)

    def tables(self, count):
        return len(self.page.select("table")) == count

    def items(self, expected):
        items = self.page.select("li:not(.footnote-item)")
        return any(describe_item(item)[: len(expected)] == expected for item in items)

    def links(self, link):
        return link in [[words(each), unquote(each["href"])] for each in self.page.select("a")]

    def code(self, block):
        language, body = block
        selector = {"*": "pre code", "": "pre code:not([class])"}.get(
            language, f"pre .language-{language}"
        )
        return f"{body}\n" in [each.get_text() for each in self.page.select(selector)]

    def strong(self, text, selector="strong"):
        return text in [re.sub(r"^\W*|\W*$", "", each) for each in self.texts(selector)]

    def emphasis(self, text):
        return self.strong(text, "em")

    def strike(self, text):
        return self.strong(text, "s, del")

    def superscript(self, text):
        return self.strong(text, "sup")

    def subscript(self, text):
        return self.strong(text, "sub")

    def math(self, spellings):
        return set(map(bare_latex, as_list(spellings))) & set(map(bare_latex, self.texts(".math")))

    def footnotes(self, note):
        before, text = note
        return any(
            text_before(marker).endswith(before) and self.texts(marker["href"]) == [text]
            for marker in self.page.select(".footnote-ref a")
        )


def text_before(tag):
    return " ".join("".join(reversed(tag.find_all_previous(string=True))).split())


def words(tag):
    return " ".join(tag.get_text().split())


def as_list(spellings):
    return [spellings] if isinstance(spellings, str) else spellings


def bare_latex(latex):
    return re.sub(r"\{(.)\}", r"\1", latex.replace(" ", ""))


def describe_item(item):
    own = "".join(child.get_text() for child in item.children if child.name not in ("ul", "ol"))
    number = int(item.parent.get("start", 1)) + len(item.find_previous_siblings("li"))
    depth = len(item.find_parents(["ul", "ol"]))
    return [depth, " ".join(own.split()), number if item.parent.name == "ol" else None]


@pytest.mark.parametrize("case", LISTED, ids=lambda case: case["file"])
def test_case(case):
    expected = {name: case[name] for name in case if name not in ("file", "why", "args")}
    done = tabdown("convert", CASES / case["file"], *case.get("args", []))
    assert done.returncode == ("refused" in expected), done.stderr
    message = done.stderr.replace(str(CASES / case["file"]), "").replace(case["file"], "")
    for name in ("refused", "notice"):
        assert re.search(expected.pop(name, ""), message)
    assert "Traceback" not in done.stderr
    rendered = Rendered(done.stdout)
    assert not rendered.page.select("html, head, body, meta, title, script, style")
    for name, values in expected.items():
        for value in [values] if name == "in_order" else values:
            assert getattr(rendered, name)(value), f"{case['why']}\n{name}: {value}\n{done.stdout}"


def test_every_promised_assertion_is_checked():
    header = (CASES / "cases.toml").read_text("utf-8").partition("[[case]]")[0]
    lists = re.findall(r"(?m)^# (\w+(?:, \w+)+$|\w+(?= {2,}))", header)
    promised = set(re.findall(r"\w+", " ".join(lists))) - {"notice", "refused"}
    checked = {name for name in vars(Rendered) if not name.startswith("_")} - {"texts"}
    assert promised == checked
