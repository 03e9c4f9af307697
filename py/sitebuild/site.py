"""Assembles the static site."""

import json
import shutil
import tomllib
from functools import partial
from pathlib import Path

from sitebuild.dependencies import fetch_wheels, install_node_packages
from sitebuild.javascript import vendor_files
from sitebuild.licences import licence_text
from sitebuild.ocr_engine import RUNNER, engine_config, engine_files
from sitebuild.pages import html_pages
from sitebuild.project import ROOT, STATIC, Files, digest_files, read_tree, write_tree
from sitebuild.python_archives import python_archives
from tabdown.limits import Limits

SERVICE_WORKER = "service-worker.js"
MANIFEST = "manifest.webmanifest"
BUILD_INPUTS = ("static/pages/", "static/release.d.ts", f"static/{RUNNER}")


def build_site(folder: Path, limits: Limits) -> None:
    if folder.exists() and any(folder.iterdir()) and not (folder / SERVICE_WORKER).exists():
        raise SystemExit(f"{folder} holds other files than a built site; choose an empty folder.")
    files = site_files(limits)
    shutil.rmtree(folder, ignore_errors=True)
    write_tree(folder, files)


def site_files(limits: Limits) -> Files:
    install_node_packages()
    wheels = fetch_wheels("requirements-tab.txt")
    static = read_tree(STATIC, prefix="static/")
    worker_script, manifest = (static.pop(f"static/{name}") for name in (SERVICE_WORKER, MANIFEST))
    assets = {name: static[name] for name in static if not name.startswith(BUILD_INPUTS)}
    assets |= vendor_files() | python_archives(wheels)
    assets |= {name: (ROOT / name).read_bytes() for name in ("py/worker.py", "py/unpacker.py")}
    # As JSON, so that the page need not load a TOML parser first.
    config = tomllib.loads((ROOT / "pyscript.toml").read_text("utf-8"))
    assets["pyscript.json"] = json.dumps(config).encode()
    # A page names the one folder that it was built with, so two versions cannot mix in any cache.
    version = f"v-{digest_files(assets)}"
    engine = engine_files()
    pages = partial(html_pages, limits, version, engine_config(engine))
    files = {MANIFEST: manifest.replace(b'"static/', f'"{version}/static/'.encode())}
    files["licences.txt"] = licence_text(wheels)
    files |= {f"{version}/{name}": content for name, content in assets.items()}
    # A page names its release too, to tell whether the service worker has cached that very one.
    release_name = digest_files(files | pages("") | {SERVICE_WORKER: worker_script})
    files |= pages(release_name)
    release = json.dumps({"version": release_name, "files": list(files)})
    files[SERVICE_WORKER] = f"const RELEASE = {release};\n".encode() + worker_script
    return files | engine  # The engine is no part of the release that every visitor caches.
