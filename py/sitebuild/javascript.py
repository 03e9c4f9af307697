"""Picks from the Node packages the files that the page loads."""

import json
import posixpath
import re

from sitebuild.project import NODE_MODULES, Files
from tabdown.tokens import ENCODINGS

PYODIDE_FILES = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm")
PYSCRIPT = "@pyscript/core/dist"
STATIC_IMPORT = re.compile(rb"""(?:\bfrom|\bimport)\s*["'](\.\.?/[^"']+\.js)["']""")
SOURCE_MAP = re.compile(rb"^//# sourceMappingURL=.*", re.MULTILINE)


def vendor_files() -> Files:
    pyodide = {
        f"pyodide/{name.replace('.mjs', '.js')}": read_package_file(f"pyodide/{name}")
        for name in PYODIDE_FILES
    }
    # The lock file lists packages that the site does not have; Pyodide needs only its header.
    lock = json.loads(read_package_file("pyodide/pyodide-lock.json")) | {"packages": {}}
    pyodide["pyodide/pyodide-lock.json"] = json.dumps(lock).encode()
    tokenizer = [f"encoding/{name}.js" for name in ENCODINGS]
    # PyScript loads its error plugin even to turn it off.
    plugins = [path.name for path in (NODE_MODULES / PYSCRIPT).glob("error-*.js")]
    return (
        pyodide
        | _with_imports(PYSCRIPT, ["core.js", *plugins], "pyscript")
        | _with_imports("gpt-tokenizer/esm", tokenizer, "gpt-tokenizer")
    )


def _with_imports(source: str, entries: list[str], target: str) -> Files:
    files: Files = {}
    while entries:
        name = entries.pop()
        if f"{target}/{name}" not in files:
            code = files[f"{target}/{name}"] = read_package_file(f"{source}/{name}")
            folder = posixpath.dirname(name)
            imported = (path.decode() for path in STATIC_IMPORT.findall(code))
            entries += (posixpath.normpath(posixpath.join(folder, path)) for path in imported)
    return files


def read_package_file(path: str) -> bytes:
    """Without its source map, which an open Network panel would otherwise ask for."""
    content = (NODE_MODULES / path).read_bytes()
    return SOURCE_MAP.sub(b"", content) if path.endswith(("js", "mjs")) else content
