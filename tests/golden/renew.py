"""Rewrites the golden Markdown from the PDFs, and on request the PDFs from their sources.

A source's ending names its typesetter. Its PDF is tagged if its name ends in "-tagged".
Read the difference beside the page before you commit it: the Markdown is what is right.
"""

import argparse
import json
import os
import shutil
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.command import tabdown

GOLDEN = Path(__file__).parent
SOURCES = {path.name.partition(".")[0]: path for path in sorted(GOLDEN.glob("sources/*.*"))}
# All but Chromium and LibreOffice then write the same bytes each time.
FIXED_DATE = {"SOURCE_DATE_EPOCH": "1704067200", "TZ": "UTC"}


def run(source: Path, *command: str | Path) -> bytes:
    options = {"cwd": source.parent, "env": os.environ | FIXED_DATE, "stdout": subprocess.PIPE}
    return subprocess.run(command, check=True, **options).stdout


def pdflatex(source: Path, pdf: Path, tagged: bool) -> None:
    for _ in range(2):  # The second pass fills in references and the contents.
        run(source, "pdflatex", "-interaction=nonstopmode", source.name)


def groff(source: Path, pdf: Path, tagged: bool) -> None:
    pdf.write_bytes(run(source, "groff", "-Kutf8", "-t", "-ms", "-Tpdf", "-P-pletter", source.name))


def typst(source: Path, pdf: Path, tagged: bool) -> None:
    run(source, "typst", "compile", *([] if tagged else ["--no-pdf-tags"]), source, pdf)


def chromium(source: Path, pdf: Path, tagged: bool) -> None:
    flags = ["--headless", "--no-sandbox", "--disable-background-networking"]
    flags += ["--no-pdf-header-footer", *([] if tagged else ["--disable-pdf-tagging"])]
    run(source, "chromium", *flags, "--user-data-dir=profile", f"--print-to-pdf={pdf}", source)


def libreoffice(source: Path, pdf: Path, tagged: bool) -> None:
    settings = {"UseTaggedPDF": tagged, "ExportBookmarks": tagged}
    typed = {name: {"type": "boolean", "value": value} for name, value in settings.items()}
    program = "impress" if source.suffix == ".fodp" else "writer"
    flags = ["--headless", f"-env:UserInstallation={source.with_name('profile').as_uri()}"]
    flags += ["--infilter=HTML (StarWriter)"] if source.suffix == ".html" else []
    run(
        source,
        "soffice",
        *flags,
        "--convert-to",
        f"pdf:{program}_pdf_Export:{json.dumps(typed)}",
        source,
    )


TYPESETTERS = {
    "tex": pdflatex,
    "ms": groff,
    "typ": typst,
    "html": chromium,
    "fodt": libreoffice,
    "fodp": libreoffice,
    "writer.html": libreoffice,
}


def typeset(name: str) -> None:
    typesetter = TYPESETTERS[SOURCES[name].name.partition(".")[2]]
    with TemporaryDirectory() as folder:
        source = Path(shutil.copy(SOURCES[name], folder))
        pdf = source.with_suffix(".pdf")
        typesetter(source, pdf, name.endswith("-tagged"))
        shutil.copyfile(pdf, GOLDEN / f"{name}.pdf")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help="all of them, if none is given")
    parser.add_argument("--typeset", action="store_true", help="first rebuild the PDFs")
    arguments = parser.parse_args()
    if unknown := sorted(set(arguments.names) - set(SOURCES)):
        parser.error(f"no source for {', '.join(unknown)}")
    for name in arguments.names or SOURCES:
        if arguments.typeset:
            typeset(name)
        markdown = tabdown("convert", GOLDEN / f"{name}.pdf").stdout
        (GOLDEN / f"{name}.md").write_text(markdown, "utf-8", newline="\n")


if __name__ == "__main__":
    main()
