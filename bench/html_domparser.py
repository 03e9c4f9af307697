"""Checks that tabdown's tree is the browser's.

    PYTHONPATH=py python -m bench.html_domparser CORPUS [--chromium PATH]

Each page must give the same Markdown as its re-serialisation by Chromium's DOMParser, which runs
and loads nothing. The browser is offline as well, and refuses every request.
"""

import argparse
import shutil
from collections import Counter
from pathlib import Path

from playwright.sync_api import sync_playwright

import tabdown
from tabdown.readers.html import decode_html

RESERIALISE = """html => {
    const page = new DOMParser().parseFromString(html, "text/html");
    const doctype = page.doctype ? new XMLSerializer().serializeToString(page.doctype) : "";
    return doctype + page.documentElement.outerHTML;
}"""
MODES = {"main content": False, "whole page": True}


def markdown(html: str, whole_page: bool) -> str:
    data = html.encode("utf-8-sig")
    return tabdown.convert(data, name="page.html", whole_page=whole_page, image_links=True).markdown


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("corpus", type=Path, help="a folder of .html files")
    parser.add_argument("--chromium", default=shutil.which("chromium"), metavar="PATH")
    arguments = parser.parse_args()
    paths = sorted(arguments.corpus.glob("*.html"))
    if not paths:
        parser.error(f"{arguments.corpus} has no .html files")
    equal: Counter[str] = Counter()
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=arguments.chromium)
        context = browser.new_context(offline=True)
        context.route("**/*", lambda route: route.abort())
        tab = context.new_page()
        for path in paths:
            html = decode_html(path.read_bytes()).text
            reserialised = tab.evaluate(RESERIALISE, html)
            for mode, whole_page in MODES.items():
                if markdown(html, whole_page) == markdown(reserialised, whole_page):
                    equal[mode] += 1
                else:
                    print(f"{path.name}: differs ({mode})", flush=True)
    for mode in MODES:
        print(f"{mode}: {equal[mode]} of {len(paths)} equal ({equal[mode] / len(paths):.1%})")


if __name__ == "__main__":
    main()
