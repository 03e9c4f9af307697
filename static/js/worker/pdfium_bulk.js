// Calls one PDFium function many times without returning to Python in between: a ctypes call
// costs about 5 µs in Pyodide, and a page needs several calls for each glyph.
// py/tabdown/readers/pdf/extract/bulk.py is the only caller, and holds the CPython twin.

/**
 * @typedef {object} EmscriptenModule
 * @property {WebAssembly.Table} wasmTable
 * @property {Int32Array} HEAP32 Emptied and replaced whenever memory grows.
 */

/** The step that marks an argument as the address of an array of values. */
const FROM_ARRAY = -1;
const MAX_ARGUMENTS = 6;
const values = new Int32Array(MAX_ARGUMENTS);
/** @type {Map<number, (...values: number[]) => number>} Reading the table is slow. */
const functions = new Map();

/**
 * Calls a C function of 32-bit integers `count` times, and stores what it returns.
 *
 * @param {EmscriptenModule} module
 * @param {number} address The function's index in the module's table.
 * @param {number} count
 * @param {number} results The address of `count` 32-bit integers.
 * @param {...number} series A start and a step for each of up to six arguments.
 */
export function call_each(module, address, count, results, ...series) {
  if (series.length > 2 * MAX_ARGUMENTS) throw new RangeError("too many arguments for a bulk call");
  const target = functions.get(address) ?? module.wasmTable.get(address);
  functions.set(address, target);
  const arity = series.length / 2;
  let heap = module.HEAP32;
  for (let index = 0; index < count; index++) {
    for (let place = 0; place < arity; place++) {
      const start = series[2 * place];
      const step = series[2 * place + 1];
      values[place] = step === FROM_ARRAY ? heap[(start >>> 2) + index] : start + step * index;
    }
    // WebAssembly ignores arguments beyond a function's own.
    const result = target(values[0], values[1], values[2], values[3], values[4], values[5]);
    if (heap.length === 0) heap = module.HEAP32;
    heap[(results >>> 2) + index] = result;
  }
}
