// What PyScript loads as its interpreter: Pyodide, made to work on any host and to fail aloud.

const FOLDER = new URL("../../../pyodide/", import.meta.url).href;
const WASM_TYPE = "application/wasm";

/** @param {object} options */
export async function loadPyodide(options) {
  // Named .js, since some hosts give .mjs a type that browsers refuse.
  const [pyodide, emscripten] = await Promise.all(
    ["pyodide.js", "pyodide.asm.js"].map((name) => import(FOLDER + name)),
  );
  const instantiate = WebAssembly.instantiateStreaming;
  try {
    return await new Promise((resolve, reject) => {
      // Pyodide only logs a failure to download its WebAssembly, and then waits for ever.
      WebAssembly.instantiateStreaming = (source, imports) => {
        const instance = instantiate(Promise.resolve(source).then(typed), imports);
        instance.catch(reject);
        return instance;
      };
      // Without its standard library, it fails in a promise that nothing awaits.
      self.onunhandledrejection = (event) => {
        event.preventDefault();
        reject(event.reason);
      };
      const settings = { indexURL: FOLDER, createPyodideModule: emscripten.default };
      pyodide.loadPyodide({ ...options, ...settings }).then(resolve, reject);
    });
  } finally {
    WebAssembly.instantiateStreaming = instantiate;
    self.onunhandledrejection = null;
  }
}

/**
 * Only an untouched response lets the browser reuse the code that it compiled on the last visit.
 *
 * @param {Response} response
 */
function typed(response) {
  if (response.headers.get("Content-Type") === WASM_TYPE) return response;
  return new Response(response.body, { headers: { "Content-Type": WASM_TYPE } });
}
