"""Collects the licences of everything that the site carries into one text file."""

import json
import re
from collections.abc import Iterator
from pathlib import Path

from sitebuild.dependencies import fetch_wheels
from sitebuild.ocr_models import CHANGES_NOTE, LOCK
from sitebuild.project import NODE_MODULES, ROOT
from sitebuild.python_archives import read_archive

LICENCE_FILE = re.compile(r"licen[sc]e|copying|notice", re.IGNORECASE)
# pypdfium2 lists the licences of all its builds; these builds are not the one in the tab.
OTHER_BUILDS = re.compile(r"/(?:android|cibw_musl|pbin_musl|v8_xfa)/")
PYODIDE_NOTE = """Pyodide is under the Mozilla Public License 2.0: https://mozilla.org/MPL/2.0/
Its source is at https://github.com/pyodide/pyodide
It contains CPython, under the Python Software Foundation License, with the libraries listed
beside it at https://docs.python.org/3/license.html, and Emscripten's runtime (MIT licence).
Here its standard library is compiled to bytecode, with unused modules left out."""
RUNTIME_NOTE = """ONNX Runtime is copyright Microsoft Corporation, under the MIT licence, whose text
stands at the top of this file. The libraries within it are listed at
https://github.com/microsoft/onnxruntime/blob/main/ThirdPartyNotices.txt"""
TRAINING_NOTE = """The weights that pick a web page's main content were trained on WCXB, copyright
2026 Murrough Foley, under CC BY 4.0:
https://github.com/Murrough-Foley/web-content-extraction-benchmark"""


def licence_text(wheels: list[Path]) -> bytes:
    own = ("tabdown", (ROOT / "LICENSE").read_text("utf-8"))
    sections = [own, ("pyodide", PYODIDE_NOTE), *_node_licences(), *_wheel_licences(wheels)]
    sections += [("Main-content scorer", TRAINING_NOTE)]
    sections += [("ONNX Runtime", RUNTIME_NOTE), ("PP-OCRv6 models", CHANGES_NOTE)]
    sections += _wheel_licences(fetch_wheels(LOCK))
    text = "\n\n".join(
        f"{'=' * 80}\n{name}\n{'=' * 80}\n\n{body.strip()}" for name, body in sections
    )
    return (text + "\n").encode("utf-8-sig")  # The mark tells a browser the encoding.


def _node_licences() -> Iterator[tuple[str, str]]:
    """Of every run-time package, since PyScript's bundle contains its dependencies."""
    packages = json.loads((ROOT / "package-lock.json").read_bytes())["packages"]
    for path, package in packages.items():
        if path and not package.get("dev") and (ROOT / path).is_dir():
            files = sorted(
                each for each in (ROOT / path).iterdir() if LICENCE_FILE.match(each.name)
            )
            title = f"{path.removeprefix('node_modules/')} {package['version']}"
            texts = [each.read_text("utf-8") for each in files]
            yield title, "\n".join(texts) or f"Licence: {package.get('license')}"
    unicode_data = NODE_MODULES / "gpt-tokenizer" / "data" / "Unicode-LICENSE.txt"
    yield "Unicode data in gpt-tokenizer", unicode_data.read_text("utf-8")


def _wheel_licences(wheels: list[Path]) -> Iterator[tuple[str, str]]:
    for wheel in wheels:
        for name, content in read_archive(wheel).items():
            if (
                ".dist-info/" in name
                and LICENCE_FILE.search(name)
                and not OTHER_BUILDS.search(name)
            ):
                yield name, content.decode(errors="replace")
