import pytest

from tabdown.model import Math, MathBlock, Paragraph
from tests.readers.html.pages import blocks, markdown

ANNOTATED = (
    '<math><semantics><mi>y</mi><annotation encoding="application/x-tex">x^2</annotation>'
    "</semantics></math>"
)


@pytest.mark.parametrize(
    "html",
    [
        f'<span class="katex"><span>{ANNOTATED}</span><span class="katex-html">x2</span></span>',
        '<span class="MathJax_Preview">x2</span><span class="MathJax"><nobr>x2</nobr></span>'
        '<script type="math/tex">x^2</script>',
        f"<mjx-container><mjx-math>x2</mjx-math><mjx-assistive-mml>{ANNOTATED}",
        '<span class="mwe-math-element"><span style="display:none">'
        r'<math alttext="{\displaystyle x^2}"></math></span><img alt="x^2"></span>',
        r'<span class="math inline">\(x^2\)</span>',
        '<mjx-container><mjx-math data-latex="x^2" aria-hidden="true">x2</mjx-math>',
        '<img class="latex" alt="x^2" src="a.png">',
        r'<script src="mathjax.js"></script>\(x^2\)',
    ],
)
def test_source_is_given_once(html):
    assert blocks(html) == [Paragraph([Math("x^2")])]


@pytest.mark.parametrize(
    "html",
    [
        f'<span class="katex-display"><span class="katex"><span>{ANNOTATED}',
        '<script type="math/tex; mode=display">x^2</script>',
        r'<div class="math">\[x^2\]</div>',
        '<script src="katex.js"></script><p>$$x^2$$',
    ],
)
def test_display(html):
    assert blocks(html) == [MathBlock("x^2")]


def test_section_that_is_only_about_mathematics_keeps_its_text():
    assert markdown(f'<div class="math"><p>Let {ANNOTATED} be.</p></div>') == "Let $x^2$ be."


@pytest.mark.parametrize(
    ("mathml", "latex"),
    [
        ("<mfrac><mi>α</mi><msqrt><mn>2</mn></msqrt></mfrac>", r"\frac{\alpha}{\sqrt{2}}"),
        ("<msubsup><mi>x</mi><mi>i</mi><mn>2</mn></msubsup>", "x_{i}^{2}"),
        ("<msup><mrow><mi>a</mi><mo>+</mo><mi>b</mi></mrow><mn>2</mn></msup>", "{a+b}^{2}"),
        ("<munderover><mo>∑</mo><mi>i</mi><mi>n</mi></munderover>", r"\sum_{i}^{n}"),
        ("<mover><mi>v</mi><mo>→</mo></mover>", r"\vec{v}"),
        ("<mi>sin</mi><mo>&#x2061;</mo><mi>x</mi><mtext>if 5%</mtext>", r"\sin x\text{if 5\%}"),
        ("<mroot><mi>x</mi><mn>3</mn></mroot>", r"\sqrt[3]{x}"),
        ("<mfenced><mi>a</mi><mi>b</mi></mfenced>", "(a,b)"),
        ("<mfrac><mi>a</mi></mfrac>", "a"),
        (
            "<mmultiscripts><mi>C</mi><mprescripts/><mn>6</mn><mn>14</mn></mmultiscripts>",
            "{}_{6}^{14}C",
        ),
        (
            "<mtable><mtr><mtd><mn>1</mn></mtd><mtd><mn>2</mn></mtd></mtr><mtr><mtd><mn>3</mn>",
            r"\begin{matrix}1 & 2 \\ 3\end{matrix}",
        ),
    ],
)
def test_mathml(mathml, latex):
    assert blocks(f"<math>{mathml}</math>") == [Paragraph([Math(latex)])]
