// What OCR needs of the browser, for Python: a pool of workers for the models, and its decoders.
// The pool belongs to the Python worker, so whatever stops Python stops the pool too.

/**
 * @typedef {Record<string, Blob>} Files
 * @typedef {{ toJs(): Uint8Array<ArrayBuffer> }} PythonBytes
 */

/** Each worker holds about 200 MB, which is given back once no page has come for this long. */
const IDLE_MS = 60_000;
/** Phones refuse a canvas as large as their own photos. */
const BAND_ROWS = 512;

/** @type {{ files: Files, workers: number }} */
let offered;
/** @type {Pool | undefined} */
let pool;
/** @type {ReturnType<typeof setTimeout> | undefined} */
let idleTimer;

class Pool {
  /** @type {Worker[]} */
  #all;
  /** @type {Worker[]} */
  #idle;
  /** @type {((worker: Worker) => void)[]} */
  #waiting = [];
  #address;

  /**
   * @param {Files} engine
   * @param {number} size
   */
  constructor(engine, size) {
    this.engine = engine;
    // Only a worker started from a blob is bound by the page's Content-Security-Policy.
    this.#address = URL.createObjectURL(engine.runner);
    this.#all = Array.from({ length: size }, () => new Worker(this.#address, { type: "module" }));
    this.#idle = [...this.#all];
  }

  /** @param {{ model: string, pixels: Uint8Array, shape: number[] }} task */
  async run(task) {
    /** @type {Worker} */
    const worker = this.#idle.pop() ?? (await new Promise((take) => this.#waiting.push(take)));
    /** @type {{ output?: Float32Array, failure?: string }} */
    const answer = await new Promise((resolve) => {
      worker.onmessage = ({ data }) => resolve(data);
      worker.onerror = () => resolve({ failure: "A worker did not start" });
      worker.postMessage({ ...task, engine: this.engine }, [task.pixels.buffer]);
    });
    const next = this.#waiting.shift();
    if (next) next(worker);
    else this.#idle.push(worker);
    return answer;
  }

  stop() {
    for (const worker of this.#all) worker.terminate();
    URL.revokeObjectURL(this.#address);
  }
}

/** @param {typeof offered} engine Its files are still compressed. */
export function useEngine(engine) {
  offered = engine;
}

/** @returns {Promise<string>} The recogniser's alphabet. */
export async function start() {
  clearTimeout(idleTimer);
  const unpack = () => Promise.all(Object.entries(offered.files).map(decompress));
  pool ??= new Pool(Object.fromEntries(await unpack()), offered.workers);
  return pool.engine.alphabet.text();
}

/** @param {[string, Blob]} file */
async function decompress([part, blob]) {
  const stream = blob.stream().pipeThrough(new DecompressionStream("gzip"));
  // Two of the parts are imported as modules, and to the others the type is nothing.
  return [part, new Blob([await new Response(stream).blob()], { type: "text/javascript" })];
}

export function rest() {
  idleTimer = setTimeout(() => {
    pool?.stop();
    pool = undefined;
  }, IDLE_MS);
}

/**
 * @param {string} model
 * @param {PythonBytes} pixels
 * @param {...number} shape
 */
export async function run(model, pixels, ...shape) {
  const answer = await pool?.run({ model, pixels: pixels.toJs(), shape });
  if (!answer?.output) throw new Error(answer?.failure);
  return answer.output;
}

/**
 * A PNG, JPEG or WebP file as RGBA, turned as its EXIF data says.
 *
 * @param {PythonBytes} file
 */
export async function decodePicture(file) {
  const blob = new Blob([file.toJs()]);
  // Pillow, which decodes for the command, applies no colour profile either.
  const bitmap = await createImageBitmap(blob, { colorSpaceConversion: "none" }).catch(() => {});
  if (!bitmap) return undefined;
  const { width, height } = bitmap;
  const canvas = new OffscreenCanvas(width, BAND_ROWS);
  const context = /** @type {OffscreenCanvasRenderingContext2D} */ (
    canvas.getContext("2d", { willReadFrequently: true })
  );
  const pixels = new Uint8Array(width * height * 4);
  for (let top = 0; top < height; top += BAND_ROWS) {
    context.clearRect(0, 0, width, BAND_ROWS);
    context.drawImage(bitmap, 0, -top);
    const band = context.getImageData(0, 0, width, Math.min(BAND_ROWS, height - top));
    pixels.set(band.data, top * width * 4);
  }
  bitmap.close();
  return { pixels, width, height };
}
