// The page's line to the counting worker.

import { assetUrl } from "./config.js";

/** @type {Map<number, (counts: number[] | null) => void>} */
const waiting = new Map();
let lastId = 0;
/** @type {Worker | undefined} */
let worker;

function startWorker() {
  // A worker inherits the page's Content-Security-Policy only if it starts from a blob.
  const script = `import ${JSON.stringify(assetUrl("static/js/worker/counting.js"))};`;
  const url = URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
  const started = new Worker(url, { type: "module" });
  started.onmessage = ({ data: { id, counts } }) => {
    waiting.get(id)?.(counts);
    waiting.delete(id);
  };
  started.onerror = () => {
    for (const resolve of waiting.values()) resolve(null);
    waiting.clear();
    worker = undefined;
  };
  return started;
}

/**
 * @param {string[]} texts
 * @param {string} encoding
 * @returns {Promise<number[] | null>} Null if the tokenizer could not be loaded.
 */
export function countTokens(texts, encoding) {
  worker ??= startWorker();
  const id = ++lastId;
  worker.postMessage({ id, texts, encoding });
  return new Promise((resolve) => waiting.set(id, resolve));
}
