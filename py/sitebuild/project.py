"""Where things are in a checkout, and how the build runs tools and caches their work."""

import hashlib
import shutil
import subprocess
import tempfile
from collections.abc import Callable, Iterable
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
CACHE = ROOT / ".cache"
DIST = ROOT / "dist"
NODE_MODULES = ROOT / "node_modules"
PACKAGE = ROOT / "py" / "tabdown"
STATIC = ROOT / "static"

# Maps a path in the site, or in an archive, to its content.
Files = dict[str, bytes]


def run(program: str | Path, *arguments: str | Path) -> None:
    found = shutil.which(program)
    if not found:
        raise SystemExit(f"{program} was not found; the build needs Python 3.11+ and Node 20+.")
    subprocess.run([found, *arguments], cwd=ROOT, check=True)


def digest(contents: Iterable[bytes]) -> str:
    return hashlib.sha256(b"\0".join(contents)).hexdigest()[:12]


def digest_files(files: Files) -> str:
    return digest(part for name in sorted(files) for part in (name.encode(), files[name]))


def read_tree(folder: Path, pattern: str = "*", prefix: str = "") -> Files:
    paths = sorted(path for path in folder.rglob(pattern) if path.is_file())
    return {prefix + path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def write_tree(folder: Path, files: Files) -> None:
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


def cached(name: str, key: str, fill: Callable[[Path], None]) -> Path:
    """A folder that `fill` made for this key. It appears whole or not at all."""
    folder = CACHE / f"{name}-{key}"
    if not folder.exists():
        CACHE.mkdir(exist_ok=True)
        with tempfile.TemporaryDirectory(dir=CACHE) as scratch:
            fresh = Path(scratch, name)
            fresh.mkdir()
            fill(fresh)
            if not folder.exists():
                fresh.rename(folder)
    return folder
