"""Finds the browsers that tests and benchmarks drive, and installs those that are missing."""

import os
import shutil
from pathlib import Path

from sitebuild.project import run

PROGRAMS = {
    "chromium": ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable"),
    "firefox": ("firefox-esr", "firefox"),
    # WebKitGTK's own browser, which is on no PATH.
    "webkit": tuple(map(str, Path("/usr").glob("lib/*/webkit2gtk-*/MiniBrowser"))),
}
# The Debian package of each browser, and of each tool that the browser tests run.
BROWSER_PACKAGES = {"chromium": "chromium", "firefox": "firefox-esr", "webkit": "webkit2gtk-driver"}
TOOL_PACKAGES = {"xvfb-run": "xvfb", "xauth": "xauth", "openssl": "openssl"}


def find_browser(name: str) -> str | None:
    """From TABDOWN_CHROMIUM and its like, else from the system. None means Playwright's own."""
    found = (shutil.which(program) for program in PROGRAMS[name])
    return os.environ.get(f"TABDOWN_{name.upper()}") or next(filter(None, found), None)


def ensure_browsers(python: Path) -> None:
    missing = [name for name in PROGRAMS if not find_browser(name)]
    packages = [BROWSER_PACKAGES[name] for name in missing]
    packages += [package for tool, package in TOOL_PACKAGES.items() if not shutil.which(tool)]
    if packages and shutil.which("apt-get") and os.geteuid() == 0:
        os.environ.setdefault("DEBIAN_FRONTEND", "noninteractive")
        run("apt-get", "-qq", "update")
        run("apt-get", "-qq", "install", "--no-install-recommends", "fonts-dejavu-core", *packages)
    elif missing:
        run(python, "-m", "playwright", "install", *missing)
