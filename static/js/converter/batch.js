// The files being converted, each with its own state. They run in turn; one failure stops no other.

import { checkFile, claimedFormat, convertFile } from "../shared/conversion.js";
import { CANCELLED } from "../shared/python.js";
import { countTokens } from "../shared/tokens.js";
import { OcrJob } from "./ocr-job.js";

export class Entry {
  /** @type {"waiting" | "working" | "done" | "error" | "cancelled"} */
  state = "waiting";
  /** @type {{ done: number, total: number } | undefined} */
  progress;
  /** @type {import("../shared/conversion.js").Result | undefined} */
  result;
  /** @type {import("../shared/refusal.js").Refusal | undefined} */
  error;
  /** @type {string | undefined} The text whose tokens count as "before". */
  baseline;
  /** @type {{ before: number, after: number } | null | undefined} Null if counting failed. */
  tokens;
  /** @type {{ password: string | null, pages: string }} Options that belong to this file alone. */
  own = { password: null, pages: "" };
  ocr = new OcrJob();
  controller = new AbortController();

  /** @param {import("../shared/drops.js").Picked} picked */
  constructor({ file, path }) {
    this.file = file;
    this.path = path;
    this.format = claimedFormat(file)?.name;
  }

  get busy() {
    return this.state === "waiting" || this.state === "working";
  }
}

export class Batch {
  /** @type {Entry[]} */
  entries = [];
  #running = false;
  #settings;
  #changed;

  /**
   * @param {{ switches(): Record<string, boolean>, encoding(): string }} settings
   * @param {(entry: Entry) => void} changed
   */
  constructor(settings, changed) {
    this.#settings = settings;
    this.#changed = changed;
  }

  /** @param {Entry[]} entries */
  replace(entries) {
    for (const entry of this.entries) entry.controller.abort();
    this.entries = entries;
  }

  /** @param {Entry[]} entries */
  convert(entries) {
    for (const entry of entries) {
      entry.controller.abort();
      entry.controller = new AbortController();
      entry.progress = entry.result = entry.baseline = entry.tokens = undefined;
      entry.error = checkFile(entry.file);
      entry.state = entry.error ? "error" : "waiting";
    }
    entries.forEach(this.#changed);
    this.#run();
  }

  cancel() {
    const busy = this.entries.filter((each) => each.busy);
    const recognising = busy.filter((each) => each.ocr.accepted.length);
    for (const entry of busy) {
      entry.controller.abort(CANCELLED);
      entry.state = "cancelled";
      entry.ocr.accepted = [];
      this.#changed(entry);
    }
    // These still give their digital text, and the pages that are read already.
    this.convert(recognising);
  }

  /** @param {Entry} entry */
  async count(entry) {
    const { result, baseline } = entry;
    if (!result || baseline === undefined) return;
    const encoding = this.#settings.encoding();
    entry.tokens = undefined;
    this.#changed(entry);
    const counts = await countTokens([baseline, result.markdown], encoding);
    if (entry.result !== result || encoding !== this.#settings.encoding()) return;
    entry.tokens = counts && { before: counts[0], after: counts[1] };
    if (!entry.controller.signal.aborted) this.#changed(entry);
  }

  async #run() {
    if (this.#running) return;
    this.#running = true;
    const next = () => this.entries.find((entry) => entry.state === "waiting");
    for (let entry = next(); entry; entry = next()) await this.#convertOne(entry);
    this.#running = false;
  }

  /** @param {Entry} entry */
  async #convertOne(entry) {
    const { signal } = entry.controller;
    /** @param {Partial<Entry>} changes */
    const update = (changes) => signal.aborted || this.#changed(Object.assign(entry, changes));
    update({ state: "working" });
    try {
      /** @type {(done: number, total: number) => void} */
      const onProgress = (done, total) => update({ progress: { done, total } });
      await entry.ocr.run(entry, signal, onProgress);
      const readings = [...entry.ocr.readings.values()];
      const options = { ...this.#settings.switches(), ...entry.own, readings };
      const baseline = await convertFile(entry.file, options, signal, {
        onProgress,
        onResult: (result) => update({ state: "done", result, format: result.format }),
      });
      update({ baseline });
      this.count(entry);
    } catch (error) {
      const refusal = /** @type {Entry["error"]} */ (error);
      update(entry.result ? { tokens: null } : { state: "error", error: refusal });
    }
  }
}
