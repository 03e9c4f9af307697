// Runs bytecode.py in Pyodide, since bytecode must come from the Python that will load it.
import { readFileSync } from "node:fs";
import { loadPyodide } from "pyodide";

const pyodide = await loadPyodide();
pyodide.mountNodeFS("/archives", process.argv[2]);
pyodide.runPython(readFileSync(new URL("bytecode.py", import.meta.url), "utf8"));
