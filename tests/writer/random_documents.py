"""Seeded documents whose text is dense with what Markdown could take for markup."""

from tabdown import model
from tabdown.model import Cell, ListItem, Text

FRAGMENTS = (
    *"abZ19字é€😀“”「」。",
    *"*_~`$\\[]()<>!#&|^:;.-+=\"'/@",
    *[" "] * 8,
    *(
        "\n",
        "\n",
        "\n\n",
        "\t",
        "\xa0",
        "    ",
        "word",
        "word",
        "**",
        "__",
        "~~",
        "```",
        "$$",
        "---",
    ),
    *("1. ", "2) ", "- ", "# ", "> ", "===", "[x] ", "[^1]", "[a]: b", "](c)", "&amp;", "&#42;"),
    *("<b>", "<!--", "<a@b.c>", "|-|", "www.a.b", "\\\n"),
)
ADDRESSES = ("https://a.example/x_y", "b c.html", "#(d", "/e(f)?g=1&copy;", "mailto:h@i.example")
FORMULAS = ("x^2", "a_1 * b_2", r"\frac{1}{2}", "a|b")
STYLES = [model.BOLD, model.ITALIC, model.STRIKE, model.SUPERSCRIPT, model.SUBSCRIPT, model.CODE]
DEEPEST = 3


class Inventor:
    def __init__(self, random, with_plugins):
        """cmark-gfm has no math, and misreads task boxes in quotes and beside a literal "[x]"."""
        self.random = random
        self.with_plugins = with_plugins

    def several(self, make, most):
        return [make() for _ in range(self.random.randint(1, most))]

    def text(self):
        return "".join(self.several(lambda: self.random.choice(FRAGMENTS), 4))

    def inline(self, depth):
        roll = self.random.random()
        if roll < 0.06:
            return model.LineBreak()
        if roll < 0.09 and depth < DEEPEST:
            return model.Note([model.Paragraph([Text("n")]), *self.blocks(DEEPEST)])
        if roll < 0.12 and self.with_plugins:
            return model.Math(self.random.choice(FORMULAS))
        style = sum(flag for flag in STYLES if self.random.random() < 0.17)
        link = self.random.choice(ADDRESSES) if self.random.random() < 0.15 else None
        return Text(self.text(), style, link)

    def inlines(self, depth):
        return self.several(lambda: self.inline(depth), 6)

    def blocks(self, depth=0):
        return self.several(lambda: self.block(depth), 3)

    def block(self, depth):
        choose = self.random.choice
        leaves = [
            *[lambda: model.Paragraph(self.inlines(depth))] * 5,
            lambda: model.Heading(self.random.randint(1, 6), self.inlines(depth)),
            lambda: model.CodeBlock(self.text() + self.text(), choose(["", "c++"])),
            lambda: self.table(depth),
            model.Rule,
        ]
        if self.with_plugins:
            leaves.append(lambda: model.MathBlock(choose(FORMULAS)))
        containers = [
            lambda: model.Quote(self.blocks(depth + 1)),
            *[lambda: self.list_block(depth + 1)] * 2,
        ]
        return choose(leaves + containers * (depth < DEEPEST))()

    def list_block(self, depth):
        def item():
            if self.with_plugins and self.random.random() < 0.15:
                first = model.Paragraph([Text("task"), *self.inlines(depth)])
                return ListItem([first, *self.blocks(depth)], self.random.random() < 0.5)
            return ListItem(self.blocks(depth))

        return model.ListBlock(self.several(item, 3), self.random.choice([None, None, 0, 1, 9]))

    def table(self, depth):
        width = self.random.randint(1, 3)

        def row():
            return [Cell([model.Paragraph(self.inlines(depth))]) for _ in range(width)]

        return model.Table(self.several(row, 3), self.random.random() < 0.8)
