// One file's recognition. The page keeps what has been read, so Cancel and options lose none of it.

import { config } from "../shared/config.js";
import { readBytes } from "../shared/conversion.js";
import { CANCELLED, python } from "../shared/python.js";
import { engine, NOT_FETCHED, WORKERS } from "./ocr-engine.js";

/** @typedef {import("./batch.js").Entry} Entry */

export class OcrJob {
  /** @type {Map<number, string>} What Python made of each page. Only Python looks inside. */
  readings = new Map();
  /** @type {number[]} The pages that the user has asked to have read, until they are. */
  accepted = [];
  /** Why the last attempt stopped short. */
  problem = "";

  /**
   * @param {Entry} entry
   * @param {AbortSignal} signal
   * @param {(done: number, total: number) => void} onProgress
   */
  async run(entry, signal, onProgress) {
    this.problem = "";
    if (!this.accepted.length) return;
    try {
      await this.#recognise(entry, signal, onProgress);
    } catch (error) {
      if (signal.aborted) throw error;
      this.accepted = [];
      // Whatever text there is still converts, and the offer stands for the rest.
      if (error !== NOT_FETCHED && !this.readings.size) throw error;
      this.problem = /** @type {Error} */ (error).message;
    }
  }

  /** @type {OcrJob["run"]} */
  async #recognise({ file, own }, signal, onProgress) {
    const { accepted, readings } = this;
    const unread = () => accepted.filter((page) => !readings.has(page));
    const report = () => onProgress(accepted.length - unread().length, accepted.length);
    const files = await loadEngine(signal);
    report();
    /** @param {{ type: string, page: number, reading: string }} message */
    const onMessage = ({ type, page, reading }) => {
      if (type !== "partial") return;
      readings.set(page, reading);
      report();
    };
    await python.ask(
      { kind: "recognise", name: file.name, password: own.password, pages: unread() },
      { bytes: await readBytes(file), engine: { files, workers: WORKERS }, signal, onMessage },
    );
    this.accepted = [];
  }
}

/** @param {AbortSignal} signal */
function loadEngine(signal) {
  return new Promise((resolve, reject) => {
    signal.addEventListener("abort", () => {
      if (signal.reason === CANCELLED) engine.stopFetching();
      reject(signal.reason);
    });
    engine.load().then(resolve, reject);
  });
}

/**
 * The pages that a finished conversion says OCR would add.
 *
 * @param {Entry} entry
 */
export function pagesForOcr({ error, result }) {
  const remarks = error ? [error] : (result?.notices ?? []);
  const pages = remarks.flatMap(({ code, pages }) =>
    config.ocr.codes.includes(code) ? pages : [],
  );
  return [...new Set(pages)].sort((a, b) => a - b);
}
