"""Replaces the source files in each archive with bytecode, which imports several times faster."""

import importlib.util
import marshal
import zipfile
from pathlib import Path

UNCHECKED_HASH = (1).to_bytes(4, "little") + bytes(8)  # there is no source to compare with
# These build their objects' docstrings from others' at import.
NEEDS_DOCSTRINGS = ("numpy/", "pyodide/", "_pyodide/")


def compile_archive(path: Path) -> None:
    with zipfile.ZipFile(path) as archive:
        files = {name: archive.read(name) for name in archive.namelist()}
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in files.items():
            if name.endswith(".py"):
                optimize = 0 if name.startswith(NEEDS_DOCSTRINGS) else 2
                code = compile(content, name, "exec", dont_inherit=True, optimize=optimize)
                content = importlib.util.MAGIC_NUMBER + UNCHECKED_HASH + marshal.dumps(code)
                name += "c"
            # The default date of an entry is fixed, so equal input gives an equal archive.
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED, 9)


if __name__ == "__main__":
    for each in Path("/archives").glob("*.zip"):
        compile_archive(each)
