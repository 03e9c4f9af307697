// Has the workers that are free read a long PDF's pages, a stretch at a time. The leading worker
// lays out the pages as they come, and reads only when it has none to lay out.

import { readBytes } from "./file-bytes.js";
import { pool } from "./pool.js";
import { joined, keepStock } from "./stocks.js";

/** @typedef {import("./python.js").Python} Python */

/** Each worker holds the file twice, so a larger one stays with one worker. */
const MOST_SPREAD_BYTES = 64 * 1024 * 1024;
/** Each round of layout checks all the pages before, so the rounds of a long file grow longer. */
const LEAST_GROWTH = 1.1;

export class Spread {
  /** @type {Uint8Array[]} What the helpers have read, until the leading worker has it. */
  #stocks = [];
  /** @type {Set<Promise<void>>} */
  #underWay = new Set();
  /** @type {unknown} */
  #failure;
  #left;
  #stretches;
  #unread;
  #job;

  /**
   * @param {number[][]} stretches The leading worker is reading the first.
   * @param {{
   *   file: File,
   *   options: Record<string, unknown>,
   *   signal: AbortSignal,
   *   onProgress(done: number, total: number): void,
   * }} job
   */
  constructor(stretches, job) {
    this.#job = job;
    this.#left = stretches.slice(1);
    this.#stretches = stretches;
    this.#unread = new Set(this.#left);
    if (job.file.size <= MOST_SPREAD_BYTES) {
      for (const _ of pool.members.slice(1)) this.#findHelp();
    }
  }

  /**
   * @param {Python} lead
   * @returns {Promise<Uint8Array[]>} The stocks that it still lacks, once every page is read.
   */
  async readWith(lead) {
    /** @param {{ kind: string, [field: string]: unknown }} request */
    const ask = (request) => {
      const { sizes, bytes } = joined(this.#stocks.splice(0));
      return lead.ask({ ...request, stocks: sizes }, { bytes, signal: this.#job.signal });
    };
    let laidOut = 0;
    while (this.#left.length || this.#underWay.size) {
      const ready = this.#stretches.findIndex((stretch) => this.#unread.has(stretch));
      if (this.#underWay.size && ready > LEAST_GROWTH * laidOut) {
        laidOut = ready;
        await ask({ kind: "lay_out" });
      } else if (this.#left.length) {
        const stretch = /** @type {number[]} */ (this.#left.shift());
        await ask({ kind: "read", stretch, helps: false });
        this.#count(stretch);
      } else await Promise.race(this.#underWay);
    }
    if (this.#failure) throw this.#failure;
    return this.#stocks;
  }

  stop() {
    this.#left = [];
  }

  #findHelp() {
    pool.lend((helper) => this.#help(helper), true);
  }

  /** @param {Python} helper It leaves as soon as another file needs it. */
  async #help(helper) {
    let opens = true;
    while (this.#left.length && helper.ready && !pool.isWanted) {
      const reading = this.#read(helper, /** @type {number[]} */ (this.#left.shift()), opens);
      this.#underWay.add(reading);
      await reading;
      this.#underWay.delete(reading);
      opens = false;
    }
    if (!opens) helper.ask({ kind: "close" }).catch(() => {});
    if (this.#left.length && pool.isWanted) this.#findHelp();
  }

  /** @type {(helper: Python, stretch: number[], opens: boolean) => Promise<void>} */
  async #read(helper, stretch, opens) {
    const { file, options, signal } = this.#job;
    try {
      const request = { kind: "read", stretch, helps: true, opens, options: opens ? options : {} };
      const bytes = opens ? await readBytes(file) : undefined;
      const reply = await helper.ask(request, { bytes, signal });
      this.#stocks.push(reply.bytes);
      keepStock(file, reply.bytes);
      this.#count(stretch);
    } catch (error) {
      this.#failure ??= error;
      this.stop();
    }
  }

  /** @param {number[]} stretch */
  #count(stretch) {
    this.#unread.delete(stretch);
    const total = this.#stretches.flat().length;
    this.#job.onProgress(total - [...this.#unread].flat().length, total);
  }
}
