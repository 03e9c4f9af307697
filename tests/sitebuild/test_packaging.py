"""An installed tabdown works outside the checkout, with no download at run time."""

import json
import re
import shutil
import subprocess
import sys
import tomllib
import zipfile
from urllib.request import ProxyHandler, build_opener

import pytest

from tests.command import CASES, ROOT

NO_NETWORK = """
import sys
def refuse(event, arguments):
    if event in ("socket.connect", "socket.getaddrinfo"):
        raise RuntimeError(event)
sys.addaudithook(refuse)
import tabdown
result = tabdown.convert(sys.argv[1])
print(tabdown.__file__, tabdown.chunk(result, 512)[0].pages)
"""


def run(*command, cwd):
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    """An environment with the wheel built from a git URL of the checkout's present files."""
    folder = tmp_path_factory.mktemp("packaging")
    source = folder / "source"
    listed = run("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", cwd=ROOT)
    for name in listed.split("\0"):
        if (ROOT / name).is_file():
            (source / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, source / name)
    git = ["git", "-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    for step in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "Snapshot"]):
        run(*git, *step, cwd=source)
    pip = [sys.executable, "-m", "pip"]
    run(*pip, "wheel", "--no-deps", f"git+{source.as_uri()}", cwd=folder)
    run(sys.executable, "-m", "venv", "--without-pip", "env", cwd=folder)
    run(*pip, "--python", "env", "install", *folder.glob("*.whl"), cwd=folder)
    shutil.rmtree(source)
    return folder


def test_the_library_works_without_a_network(installed):
    output = run("env/bin/python", "-c", NO_NETWORK, CASES / "footnotes.pdf", cwd=installed)
    assert re.fullmatch(r".*/site-packages/tabdown/__init__\.py \(1,\)\n", output)


def test_the_command_converts_and_counts(installed):
    output = run("env/bin/tabdown", "convert", CASES / "merged-cells.docx", "--json", cwd=installed)
    assert "| Hillside | Plums | 9 |" in json.loads(output)["markdown"]


def test_the_command_serves_the_whole_site_with_its_licences(installed):
    fetch = build_opener(ProxyHandler({})).open
    command = ["env/bin/tabdown", "serve", "--port", "0"]
    with subprocess.Popen(command, cwd=installed, stdout=subprocess.PIPE, text=True) as server:
        try:
            url = re.search(r"http://127\.0\.0\.1:\d+/", server.stdout.readline())[0]
            release = re.match(rb"const RELEASE = (.*);", fetch(f"{url}service-worker.js").read())
            files = {name: fetch(url + name).read() for name in json.loads(release[1])["files"]}
        finally:
            server.terminate()
    assert b"Content-Security-Policy" in files["index.html"]
    for name in (b"pyodide", b"@pyscript/core", b"gpt-tokenizer", b"numpy", b"pdfium", b"justhtml"):
        assert name in files["licences.txt"]


def test_the_wheel_holds_only_the_package(installed):
    names = zipfile.ZipFile(next(installed.glob("*.whl"))).namelist()
    assert {name.split("/")[0].split("-")[0] for name in names} == {"tabdown"}


def test_the_tab_runs_the_versions_that_the_package_pins():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    pinned = {each for each in project["dependencies"] if "==" in each}
    assert pinned <= set((ROOT / "requirements-tab.txt").read_text("utf-8").split())
