// The OCR engine's files: fetched only when the user says so, and then kept for offline use.

import { assetUrl, config, STALL_MS } from "../shared/config.js";
import { CANCELLED } from "../shared/python.js";
import { findUpdate } from "../shared/updates.js";

/** Beyond this, memory runs short sooner than time is saved. */
const MOST_WORKERS = 4;
/** Apart from the site's own cache, so that the engine outlasts a release that leaves it as it is. */
const CACHE = `tabdown-ocr ${assetUrl("../")}`;
const FILES = config.ocr.files.map((file) => ({ ...file, url: assetUrl(`../${file.path}`) }));

export const ENGINE_BYTES = FILES.reduce((sum, file) => sum + file.bytes, 0);
export const WORKERS = Math.min(navigator.hardwareConcurrency || 1, MOST_WORKERS);
const NOT_FETCHED =
  "The OCR engine could not be fetched from this site; check the connection and try again.";
const REPLACED =
  "This site has a new version, with another OCR engine; " +
  "switch to it at the top of the page, then try again.";
/** The host answered, but not with the engine. */
const NOT_THERE = new Error();

class Engine extends EventTarget {
  /** @type {"absent" | "fetching" | "present"} */
  state = "absent";
  received = 0;
  /** Whether the browser has stored it. Private windows and plain-HTTP sites may not. */
  kept = false;
  /** @type {Record<string, Blob> | undefined} Once it is loaded. */
  files;
  /** Why the last fetch failed. */
  problem = "";
  /** @type {Promise<void> | undefined} */
  #loading;
  #stallTimer = 0;
  #controller = new AbortController();

  /** Looks for an earlier visit's copy, which takes no request. */
  async look() {
    this.kept = (await Promise.all(FILES.map(({ url }) => stored(url)))).every(Boolean);
    if (this.kept) this.#setState("present");
  }

  /** After a failure, the next call tries again. */
  load() {
    this.#loading ??= this.#gather().catch(async (error) => {
      const isCancelled = this.#controller.signal.reason === CANCELLED;
      this.#controller.abort();
      const isReplaced = error === NOT_THERE && (await findUpdate());
      this.problem = isCancelled ? "" : isReplaced ? REPLACED : NOT_FETCHED;
      this.#loading = undefined;
      this.#setState("absent");
      throw new Error(this.problem);
    });
    return this.#loading;
  }

  stopFetching() {
    this.#controller.abort(CANCELLED);
  }

  async #gather() {
    this.#controller = new AbortController();
    this.received = 0;
    this.problem = "";
    this.#watchForStall();
    if (!this.kept) this.#setState("fetching");
    const all = Promise.all(FILES.map((file) => this.#get(file)));
    const blobs = await all.finally(() => clearTimeout(this.#stallTimer));
    await dropOutdated().catch(() => {});
    await this.look();
    this.files = Object.fromEntries(FILES.map(({ part }, index) => [part, blobs[index]]));
    this.#setState("present");
  }

  #watchForStall() {
    const controller = this.#controller;
    clearTimeout(this.#stallTimer);
    this.#stallTimer = setTimeout(() => controller.abort(), STALL_MS);
  }

  /** @param {(typeof FILES)[number]} file */
  async #get({ url, bytes }) {
    const copy = await stored(url);
    const response = copy ?? (await fetch(url, { signal: this.#controller.signal }));
    const counter = new TransformStream({
      transform: (chunk, output) => {
        this.received += chunk.length;
        this.#watchForStall();
        this.dispatchEvent(new Event("progress"));
        output.enqueue(chunk);
      },
    });
    const blob = await new Response(response.body?.pipeThrough(counter)).blob();
    // Some hosts answer any address with a page of their own.
    if (!response.ok || blob.size !== bytes) throw NOT_THERE;
    if (!copy) await store(url, blob).catch(() => {});
    return blob;
  }

  /** @param {Engine["state"]} state */
  #setState(state) {
    this.state = state;
    this.dispatchEvent(new Event("change"));
  }
}

/** @param {string} url */
const stored = async (url) => globalThis.caches?.match(url, { cacheName: CACHE }).catch(() => {});

/** @type {(url: string, blob: Blob) => Promise<void>} */
const store = async (url, blob) => (await caches.open(CACHE)).put(url, new Response(blob));

async function dropOutdated() {
  const cache = await caches.open(CACHE);
  for (const request of await cache.keys()) {
    if (!FILES.some(({ url }) => url === request.url)) await cache.delete(request);
  }
}

export const engine = new Engine();
