// Pyodide as npm ships it, with nothing loaded into it: the floor under tabdown's start.

const indexURL = new URL("pyodide/", location.href).href;
const { loadPyodide } = await import(new URL("pyodide.mjs", indexURL).href);
await loadPyodide({ indexURL });
document.body.dataset.state = "ready";
