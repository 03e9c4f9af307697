// One file's recognition. The page keeps what has been read, so Cancel and options lose none of it.

import { config } from "../shared/config.js";
import { readBytes } from "../shared/file-bytes.js";
import { python } from "../shared/python.js";
import { engine, WORKERS } from "./ocr-engine.js";

/** @typedef {import("./entry.js").Entry} Entry */

export class OcrJob {
  /** @type {Map<number, string>} What Python made of each page. Only Python looks inside. */
  readings = new Map();
  /** @type {number[]} The pages that the user has asked to have read, until they are. */
  unread = [];
  /** How many the user asked for. */
  total = 0;
  /** Why the last attempt stopped short. */
  problem = "";

  /** @param {number[]} pages */
  accept(pages) {
    [this.unread, this.total, this.problem] = [pages, pages.length, ""];
  }

  /** Whatever text there is still converts, and the offer stands for the rest. */
  stop(problem = "") {
    [this.unread, this.problem] = [[], problem];
  }

  /**
   * @param {Entry} entry
   * @param {AbortSignal} signal
   */
  async readNext({ file, own }, signal) {
    const [page] = this.unread;
    try {
      const { reading } = await python.ask(
        { kind: "recognise", name: file.name, password: own.password, page },
        { bytes: await readBytes(file), engine: { files: engine.files, workers: WORKERS }, signal },
      );
      this.readings.set(page, reading);
      this.unread = this.unread.filter((each) => each !== page);
    } catch (error) {
      if (!signal.aborted) this.stop(/** @type {Error} */ (error).message);
    }
  }
}

/**
 * The pages that a finished conversion says OCR would add.
 *
 * @param {Entry} entry
 */
export function pagesForOcr({ error, current }) {
  const remarks = error ? [error] : (current?.result.notices ?? []);
  const pages = remarks.flatMap(({ code, pages }) =>
    config.ocr.codes.includes(code) ? pages : [],
  );
  return [...new Set(pages)].sort((a, b) => a - b);
}
