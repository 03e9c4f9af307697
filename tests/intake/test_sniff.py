import pytest

from tabdown.intake.sniff import identify
from tabdown.limits import Limits

PDF = b"%PDF-1.7\n1 0 obj\n<<>>\nendobj\n%%EOF\n"


@pytest.mark.parametrize(
    ("data", "name", "found"),
    [
        (b"A file starts with %PDF-1.7 and then 1 0 obj follows.", "a.md", "markdown"),
        (b"%PDF-1.7 is how one starts.", "a.txt", "text"),
        (b"```\n" + PDF + b"```\n", "a.md", "markdown"),
        (PDF[:20], "a.txt", "pdf"),
        (b"HTTP/1.1 200 OK\r\n\r\n" + PDF, "a.html", "pdf"),
    ],
)
def test_text_may_mention_the_header_of_a_pdf(data, name, found):
    assert identify(data, name, Limits()).name == found
