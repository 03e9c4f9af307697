"""`build.py test`: sets up the tools, then runs the linters, the type checks and the tests."""

import os
import sys
import venv
from pathlib import Path

from sitebuild.browsers import ensure_browsers
from sitebuild.dependencies import PIP, install_node_packages
from sitebuild.project import ROOT, digest, run

ENVIRONMENT = (ROOT / ".venv").resolve()  # venv refuses a link, such as worktrees share
# Its command finds a package only if that is installed.
LINT_IMPORTS = (
    "import sys; sys.path.insert(0, 'py'); from importlinter import cli; "
    "sys.exit(cli.lint_imports(no_cache=True))"
)


def run_checks(pytest_arguments: list[str]) -> None:
    """With arguments for pytest, only the tests run."""
    install_node_packages(with_tools=True)
    python = _python_environment()
    ensure_browsers(python)
    if not pytest_arguments:
        run(python, "-m", "ruff", "check")
        run(python, "-m", "ruff", "format", "--check")
        run(python, "-m", "mypy")
        run(python, "-c", LINT_IMPORTS)
        run("npm", "run", "--silent", "check")
    run(python, "-m", "pytest", *pytest_arguments)


def _python_environment() -> Path:
    lock = ROOT / "requirements-dev.txt"
    python = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    stamp = ENVIRONMENT / f".installed-{digest([lock.read_bytes(), sys.version.encode()])}"
    if not stamp.exists():
        print("Installing the Python tools", flush=True)
        venv.create(ENVIRONMENT, with_pip=True, symlinks=os.name != "nt")
        # The lock is complete. Left to resolve, an older pip takes the newest release for an extra.
        run(python, *PIP, "install", "--no-deps", "--require-hashes", "--requirement", lock)
        stamp.touch()
    return python
