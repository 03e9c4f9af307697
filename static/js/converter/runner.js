// Does the list's work, a step for each worker: a conversion, or one page or picture of OCR.

import { convertFile } from "../shared/conversion.js";
import { readAhead } from "../shared/file-bytes.js";
import { pool } from "../shared/pool.js";
import { countTokens } from "../shared/tokens.js";
import { engine } from "./ocr-engine.js";

/** @typedef {import("./entry.js").Entry} Entry */
/** @typedef {import("./entry.js").Run} Run */
/** @typedef {import("../shared/refusal.js").Refusal} Refusal */

export class Runner {
  #converting = 0;
  #recognising = false;
  #documents;
  #options;

  /**
   * @param {import("./documents.js").Documents} documents
   * @param {import("./options.js").OptionsForm} options
   */
  constructor(documents, options) {
    this.#documents = documents;
    this.#options = options;
    pool.addEventListener("change", () => this.wake());
  }

  /** The file on screen goes first, and no conversion waits for minutes of OCR. */
  async wake() {
    if (this.#converting + Number(this.#recognising) >= pool.members.length) return;
    const { selected, entries } = this.#documents;
    const waiting = [selected, ...entries].filter((entry) => entry?.state === "waiting");
    const next = waiting.find((entry) => !entry?.ocr.unread.length);
    if (next) {
      const after = waiting.find((entry) => entry !== next);
      if (after) readAhead(after.file);
      this.#converting++;
      await this.#convert(next);
      this.#converting--;
    } else if (waiting[0] && engine.files && !this.#recognising) {
      this.#recognising = true;
      await this.#recognise(waiting[0]);
      this.#recognising = false;
    } else return;
    this.wake();
  }

  /** @param {Entry} entry */
  async #recognise(entry) {
    const { signal } = this.#begin(entry).controller;
    await entry.ocr.readNext(entry, signal);
    if (!signal.aborted) this.#end(entry);
  }

  /** @param {Entry} entry */
  async #convert(entry) {
    // All switches go along, since the file's bytes may show another format than its name.
    const settings = entry.settingsWith(this.#options.switches());
    const run = this.#begin(entry, settings);
    const { signal } = run.controller;
    const options = { ...settings, readings: entry.ocr.readings };
    /** @type {Entry["success"]} */
    let success;
    /** @param {string} markdown */
    const onPreview = (markdown) => {
      run.preview = markdown;
      this.#changed(entry);
    };
    try {
      const baseline = await convertFile(entry.file, options, signal, {
        onProgress: (done, total) => {
          run.progress = { done, total };
          this.#changed(entry);
        },
        onPreview: entry === this.#documents.selected ? onPreview : undefined,
        onResult: (result) => {
          success = { settings, options, result };
          Object.assign(entry, { success, format: result.format, failure: undefined });
          this.#end(entry);
        },
      });
      if (success) success.baseline = baseline;
      this.count(entry);
    } catch (error) {
      if (signal.aborted) return;
      if (success) success.tokens = null;
      else fail(entry, settings, /** @type {Refusal} */ (error));
      this.#end(entry);
    }
  }

  /** @param {Entry} entry */
  async count(entry) {
    const { success } = entry;
    if (success?.baseline === undefined) return;
    const encoding = this.#options.encoding();
    success.tokens = undefined;
    const counts = await countTokens([success.baseline, success.result.markdown], encoding);
    if (encoding !== this.#options.encoding()) return;
    success.tokens = counts && { before: counts[0], after: counts[1] };
    this.#changed(entry);
  }

  /**
   * @param {Entry} entry
   * @param {Run["settings"]} [settings]
   */
  #begin(entry, settings) {
    /** @type {Run} */
    const run = { controller: new AbortController(), settings };
    entry.run = run;
    this.#changed(entry);
    return run;
  }

  /** @param {Entry} entry */
  #end(entry) {
    entry.run = undefined;
    this.#changed(entry);
  }

  /** @param {Entry} entry */
  #changed(entry) {
    if (this.#documents.entries.includes(entry)) this.#documents.review([entry]);
  }
}

/**
 * @param {Entry} entry
 * @param {import("./entry.js").Settings} settings
 * @param {Refusal} error
 */
function fail(entry, settings, error) {
  if (error.code === "page-range" && entry.sharesRange) {
    entry.remark = `The page range “${entry.own.pages}” does not fit this file, so it is converted whole.`;
    entry.own.pages = "";
  } else entry.failure = { settings, error };
}
