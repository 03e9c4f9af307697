"""Finds the browsers that tests and benchmarks drive, and installs those that are missing."""

import os
import shutil
from pathlib import Path

from sitebuild.project import run

PROGRAMS = {
    "chromium": ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable"),
    "firefox": ("firefox-esr", "firefox"),
}


def find_browser(name: str) -> str | None:
    """From TABDOWN_CHROMIUM or TABDOWN_FIREFOX, else from PATH. None means Playwright's own."""
    found = (shutil.which(program) for program in PROGRAMS[name])
    return os.environ.get(f"TABDOWN_{name.upper()}") or next(filter(None, found), None)


def ensure_browsers(python: Path) -> None:
    missing = [name for name in PROGRAMS if not find_browser(name)]
    if missing and shutil.which("apt-get") and os.geteuid() == 0:
        os.environ.setdefault("DEBIAN_FRONTEND", "noninteractive")
        run("apt-get", "-qq", "update")
        packages = [PROGRAMS[name][0] for name in missing]
        run("apt-get", "-qq", "install", "--no-install-recommends", "fonts-dejavu-core", *packages)
    elif missing:
        run(python, "-m", "playwright", "install", *missing)
