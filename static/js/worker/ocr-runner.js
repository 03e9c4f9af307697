// One of the workers that run the OCR models. It is handed all that it needs, and fetches nothing.

/** @typedef {Record<string, Blob>} Engine */

/** @type {Promise<any> | undefined} */
let runtime;
/** @type {Record<string, Promise<any>>} */
const sessions = {};

/** @param {Engine} engine */
async function startRuntime(engine) {
  const ort = await import(URL.createObjectURL(engine.runtime));
  // Threads need headers that a static host may not send, so the work is spread over workers.
  ort.env.wasm.numThreads = 1;
  ort.env.wasm.wasmBinary = await engine.wasm.arrayBuffer();
  ort.env.logLevel = "error";
  return ort;
}

/** @param {{ engine: Engine, model: string, pixels: Uint8Array, shape: number[] }} task */
async function run({ engine, model, pixels, shape }) {
  runtime ??= startRuntime(engine);
  const ort = await runtime;
  // A memory plan would be kept for every width of line.
  const settings = { enableMemPattern: false, logSeverityLevel: 3 };
  sessions[model] ??= ort.InferenceSession.create(await engine[model].arrayBuffer(), settings);
  const session = await sessions[model];
  const input = new ort.Tensor("uint8", pixels, [1, 1, ...shape]);
  const outputs = await session.run({ [session.inputNames[0]]: input });
  return outputs[session.outputNames[0]].data;
}

addEventListener("message", ({ data }) =>
  run(data).then(
    (output) => postMessage({ output }, [output.buffer]),
    (error) => postMessage({ failure: String(error) }),
  ),
);

export {};
