from xml.etree.ElementTree import fromstring

import pytest

from tabdown.readers.ooxml.equations import equation_latex
from tests.readers.archives import root


def m(tag, *content, **settings):
    properties = "".join(f'<m:{name} m:val="{value}"/>' for name, value in settings.items())
    inner = "".join(
        each if each.startswith("<") else f"<m:r><m:t>{each}</m:t></m:r>" for each in content
    )
    return f"<m:{tag}><m:{tag}Pr>{properties}</m:{tag}Pr>{inner}</m:{tag}>"


def styled(text, **settings):
    return m("r", f"<m:t>{text}</m:t>", **settings)


HALF = m("f", m("num", "1"), m("den", "2"))


@pytest.mark.parametrize(
    ("equation", "latex"),
    [
        (HALF, r"\frac{1}{2}"),
        (m("f", m("num", "a+b"), m("den", "c"), type="lin"), "(a+b)/c"),
        (m("rad", m("deg", "3"), m("e", "x")), r"\sqrt[3]{x}"),
        (m("sSubSup", m("e", "α"), m("sub", "i"), m("sup", "2")), r"\alpha_{i}^{2}"),
        (m("sPre", m("sub", "6"), m("sup", "14"), m("e", "C")), "{}_{6}^{14}C"),
        (m("nary", m("sub", "i"), m("sup", "n"), m("e", "x"), chr="∑"), r"\sum_{i}^{n}x"),
        (m("nary", m("sub"), m("sup"), m("e", "f")), r"\int f"),
        (m("d", m("e", "a"), m("e", "b"), sepChr=","), "(a,b)"),
        (m("d", m("e", HALF), begChr="[", endChr=""), r"\left[\frac{1}{2}\right."),
        (m("d", m("e", m("f", m("num", "n"), m("den", "k"), type="noBar"))), r"\binom{n}{k}"),
        (
            m("d", m("e", m("m", m("mr", m("e", "a"), m("e", "b")), m("mr", m("e", "c"))))),
            r"\begin{pmatrix}a & b \\ c\end{pmatrix}",
        ),
        (
            m("d", m("e", m("eqArr", m("e", "1&amp;x"), m("e", "0"))), begChr="{", endChr=""),
            r"\begin{cases}1&x \\ 0\end{cases}",
        ),
        (m("func", m("fName", styled("sin", sty="p")), m("e", "x")), r"\sin x"),
        (m("func", m("fName", styled("sgn", sty="p")), m("e", "x")), r"\operatorname{sgn}x"),
        (m("limLow", m("e", "lim"), m("lim", "n→∞")), r"\lim_{n\rightarrow\infty}"),
        (m("acc", m("e", "v"), chr="\u20d7"), r"\vec{v}"),
        (m("bar", m("e", "z"), pos="top"), r"\overline{z}"),
        (m("limLow", m("e", m("groupChr", m("e", "a"))), m("lim", "n")), r"\underbrace{a}_{n}"),
        (styled("R", scr="double-struck"), r"\mathbb{R}"),
        (styled("50% off", nor="1"), r"\text{50\% off}"),
        (f"<w:del>{styled('a')}</w:del><w:ins>{styled('b')}</w:ins>", "b"),
    ],
)
def test_equations_become_latex(equation, latex):
    assert equation_latex(fromstring(root("m:oMath", equation))) == latex
