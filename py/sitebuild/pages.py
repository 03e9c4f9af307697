"""Makes the site's HTML pages from index.html, the views in static/pages and the limits."""

import json
import re
from dataclasses import asdict
from string import Template
from typing import Any

from sitebuild.project import ROOT, STATIC, Files, read_tree
from tabdown.formats import FORMATS, SNIFFED_EXTENSIONS, SUPPORTED
from tabdown.limits import CRASHED, Limits, stalled, too_large
from tabdown.tokens import ENCODINGS

MAIN = re.compile(r"<main\b.*</main>", re.DOTALL)
TITLE = re.compile(r"(?<=<title>).*(?=</title>)")
VIEW_TITLE = re.compile(r'data-title="([^"]*)"')


def html_pages(limits: Limits, assets: str, ocr: dict[str, Any], release: str) -> Files:
    """Each page shows one view and carries the others, so that moving on loses no one's work."""
    shell = (ROOT / "index.html").read_text("utf-8")
    before, after = MAIN.split(shell)
    views = {"index.html": MAIN.findall(shell)[0]}
    views |= {path.name: path.read_text("utf-8") for path in sorted(STATIC.glob("pages/*.html"))}
    values = {name: f"{value:,}" for name, value in asdict(limits).items()}
    values |= {
        "supported": SUPPORTED,
        "config": _config(limits, ocr, release),
        "ocr_files": str(len(ocr["files"])),
        "encodings": "".join(f"<option>{name}</option>" for name in ENCODINGS),
        "preloads": _preloads(),
    }
    pages = {}
    for name, view in views.items():
        others = "".join(f"<template>{views[other]}</template>" for other in views if other != name)
        head = TITLE.sub(VIEW_TITLE.findall(view)[0], before)
        html = Template(head + view + others + after).substitute(values)
        pages[name] = html.replace('="static/', f'="{assets}/static/').encode()
    return pages


def _preloads() -> str:
    """Asks for all the page's modules at once, instead of one level of imports at a time."""
    modules = (name for name in read_tree(STATIC / "js", "*.js") if not name.startswith("worker/"))
    return "".join(f'<link rel="modulepreload" href="static/js/{name}">' for name in modules)


def _config(limits: Limits, ocr: dict[str, Any], release: str) -> str:
    # The page meets these without Python, or in its place.
    refusals = CRASHED, stalled(limits.stall_seconds), too_large(limits.file_mb)
    return json.dumps(
        {
            "release": release,
            "limits": asdict(limits),
            "refusals": {refusal.code: refusal.message for refusal in refusals},
            "formats": [asdict(each) for each in FORMATS],
            "sniffedExtensions": SNIFFED_EXTENSIONS,
            "supported": SUPPORTED,
            "encodings": ENCODINGS,
            "ocr": ocr,
        }
    )
