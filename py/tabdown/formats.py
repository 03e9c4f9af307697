"""The formats that tabdown reads. The page's file check is built from this table."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Format:
    name: str  # also the name of its module in tabdown.readers
    label: str
    extensions: tuple[str, ...]
    media_type: str
    baseline: str  # what the "before" token count measures


PDF = Format("pdf", "PDF", (".pdf",), "application/pdf", "the PDF's raw text layer")
DOCX = Format(
    "docx",
    "Word",
    (".docx", ".docm", ".dotx", ".dotm"),
    "application/vnd.openxmlformats-officedocument.wordprocessingml.document",
    "the Word document written as plain HTML",
)
HTML = Format("html", "HTML", (".html", ".htm", ".xhtml"), "text/html", "the HTML source")
MARKDOWN = Format(
    "markdown", "Markdown", (".md", ".markdown"), "text/markdown", "the Markdown file"
)
TEXT = Format("text", "text", (".txt", ".text", ".log"), "text/plain", "the text file")

FORMATS = (PDF, DOCX, HTML, MARKDOWN, TEXT)

# Not read as such, but often a readable format under an old name, so the bytes get to decide.
SNIFFED_EXTENSIONS = (".doc",)

SUPPORTED = ", ".join(each.label for each in FORMATS[:-1]) + f" and {FORMATS[-1].label}"
