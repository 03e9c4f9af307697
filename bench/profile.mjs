// Times and profiles conversions in Pyodide under Node, on the checkout's current source.
// Usage, after one build: node bench/profile.mjs [--profile] FILE...

import { readdirSync, readFileSync } from "node:fs";
import { basename } from "node:path";
import { fileURLToPath } from "node:url";
import { loadPyodide } from "pyodide";
import * as pdfiumBulk from "../static/js/worker/pdfium_bulk.js";

/** @param {string} path */
const inCheckout = (path) => fileURLToPath(new URL(`../${path}`, import.meta.url));

const assets = readdirSync(inCheckout("dist")).find((name) => name.startsWith("v-"));
const pyodide = await loadPyodide();
pyodide.FS.writeFile(
  "/tmp/libraries.bin",
  readFileSync(inCheckout(`dist/${assets}/python/libraries.bin`)),
);
pyodide.mountNodeFS("/source", inCheckout("py"));
pyodide.registerJsModule("pdfium_bulk", { ...pdfiumBulk });

const measure = pyodide.runPython(`
import cProfile, gc, pstats, sys, timeit
from pathlib import Path
sys.path.append("/source")
sys.dont_write_bytecode = True
import tabdown
from unpacker import Unpacker

Unpacker(Path("/tmp"), Path("/packages")).install()

def measure(name, array, profile):
    data = array.to_bytes()
    run = lambda: tabdown.convert(data, name=name)
    first, *warm = timeit.repeat(run, gc.enable, number=1, repeat=3)
    print(f"{name}: first {first * 1000:.0f} ms, warm {min(warm) * 1000:.0f} ms")
    if profile:
        with cProfile.Profile() as profiler:
            run()
        pstats.Stats(profiler).strip_dirs().sort_stats("tottime").print_stats(35)

measure
`);

const paths = process.argv.slice(2).filter((argument) => argument !== "--profile");
for (const path of paths) {
  measure(basename(path), new Uint8Array(readFileSync(path)), process.argv.includes("--profile"));
}
