"""PDFs that the page converts while it is idle. Unlike the sample, they carry fonts and tags."""

import io

from pypdf import PdfWriter

from sitebuild.project import ROOT, Files

_GOLDEN = ROOT / "tests" / "golden"
_PLAIN = ("contract.pdf", "mathematics.pdf", "paper-with-tables.pdf", "policy-tagged.pdf")
_RESTRICTED = "income-statement.pdf"


def exercises() -> Files:
    files = {name: (_GOLDEN / name).read_bytes() for name in _PLAIN}
    # Published reports are often encrypted like this, with no password to open them.
    writer, file = PdfWriter(clone_from=_GOLDEN / _RESTRICTED), io.BytesIO()
    writer.encrypt("", "owner", algorithm="RC4-128")
    writer.write(file)
    return files | {_RESTRICTED: file.getvalue()}
