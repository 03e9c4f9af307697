import pytest

from tests.readers.docx.builder import converted, field, instruction_run, para, run, val


@pytest.mark.parametrize(
    ("code", "written"),
    [
        (r"2\f(3,4)", r"$2\frac{3}{4}$"),
        (r"\F(1,5;(a+b)c)", r"$\frac{1,5}{(a+b)c}$"),
        (r"\r(,2)+\r(3,\f(x,y))", r"$\sqrt{2}+\sqrt[3]{\frac{x}{y}}$"),
        (r"\i\su(1,n,x\s\do4(i))", r"$\sum_{1}^{n}x_{i}$"),
        (r"\b\lc\{(\a\al\co2(a,b,c,d))", r"$\left\{\begin{matrix}a&b\\c&d\end{matrix}\right.$"),
        (r"\x\to(AB)", r"$\overline{AB}$"),
        (r"\o(AB,\s\up6(→))", r"$\overrightarrow{AB}$"),
        (r"x\o(\s\up5(2),\s\do3(1))", "$x^{2}_{1}$"),
        (r"10\s\up6(3)", "10<sup>3</sup>"),
        (r'\* jc2 \* "Font:MS Mincho" \* hps10 \o\ad(\s\up 9(かん),漢)', "漢(かん)"),
    ],
)
def test_an_equation_keeps_its_meaning(code, written):
    assert converted(para(field(f" EQ {code} "))) == written


def test_scripts_and_fields_within_an_equation_count():
    raised = run("<w:instrText>2</w:instrText>", val("vertAlign", "superscript"))
    code = instruction_run(r"EQ \f(x") + raised + instruction_run(",") + field(r"EQ \r(3)")
    assert converted(para(field(code + instruction_run(")"), ""))) == r"$\frac{x^{2}}{\sqrt{3}}$"


def test_an_equation_that_is_never_closed_keeps_its_text():
    assert "core" in converted(para(field("EQ " + r"\f(1," * 2000 + "core")))
