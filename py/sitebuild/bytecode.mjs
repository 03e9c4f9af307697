// Runs bytecode.py in Pyodide, since bytecode must come from the Python that will load it.
import { readFileSync } from "node:fs";
import { loadPyodide } from "pyodide";

// Tracebacks keep their line numbers without the columns, which would add a tenth to the download.
const pyodide = await loadPyodide({ env: { PYTHONNODEBUGRANGES: "1" } });
pyodide.mountNodeFS("/archives", process.argv[2]);
pyodide.runPython(readFileSync(new URL("bytecode.py", import.meta.url), "utf8"));
