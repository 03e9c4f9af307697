import pytest

from tabdown.naming import output_names


@pytest.mark.parametrize(
    ("sources", "names"),
    [
        (["a.pdf", "sub/Café b.DOCX"], ["a.md", "Café b.md"]),
        (["2401.00123v2", "2401.00124v1.pdf"], ["2401.00123v2.md", "2401.00124v1.md"]),
        (["a.pdf", "A.docx"], ["a.pdf.md", "A.docx.md"]),
        (["x/a.pdf", "y/a.pdf"], ["x-a.pdf.md", "y-a.pdf.md"]),
        (["a.pdf", "a.pdf", "a.pdf.txt"], ["a.pdf-2.md", "a.pdf-3.md", "a.pdf.md"]),
        (["é.txt", "e\u0301.txt"], ["é.txt.md", "e\u0301.txt-2.md"]),
        (
            ["..\\..\\up.txt", "../..", "\x1b[2J\u202e.txt"],
            ["_.._up.md", "document.md", "_[2J_.md"],
        ),
        (["NUL.txt", "字" * 200 + ".txt"], ["_NUL.md", "字" * 80 + ".md"]),
    ],
)
def test_names_are_safe_and_distinct(sources, names):
    assert output_names(sources) == names


def test_a_taken_name_is_avoided():
    assert output_names(["notes.md"], taken=["NOTES.md"]) == ["notes.md.md"]
