// The OCR engine's files: fetched only when the user says so, and then kept for offline use.

import { assetUrl, config } from "../shared/config.js";
import { Refusal } from "../shared/refusal.js";

/** Beyond this, memory runs short sooner than time is saved. */
const MOST_WORKERS = 4;
/** Apart from the site's own cache, so that the engine outlasts a release that leaves it as it is. */
const CACHE = `tabdown-ocr ${assetUrl("../")}`;
const FILES = config.ocr.files.map((file) => ({ ...file, url: assetUrl(`../${file.path}`) }));

export const ENGINE_BYTES = FILES.reduce((sum, file) => sum + file.bytes, 0);
export const WORKERS = Math.min(navigator.hardwareConcurrency || 1, MOST_WORKERS);
export const NOT_FETCHED = new Refusal(
  "no-ocr",
  "The OCR engine could not be fetched from this site; check the connection and try again.",
);

class Engine extends EventTarget {
  /** @type {"absent" | "fetching" | "present"} */
  state = "absent";
  received = 0;
  /** Whether the browser has stored it. Private windows and plain-HTTP sites may not. */
  kept = false;
  /** @type {Promise<Record<string, Blob>> | undefined} */
  #files;
  #controller = new AbortController();

  /** Looks for an earlier visit's copy, which takes no request. */
  async look() {
    this.kept = (await Promise.all(FILES.map(({ url }) => stored(url)))).every(Boolean);
    if (this.kept) this.#setState("present");
  }

  /** Rejects with NOT_FETCHED; the next call then tries again. */
  load() {
    this.#files ??= this.#gather().catch(() => {
      this.#controller.abort();
      this.#files = undefined;
      this.#setState("absent");
      throw NOT_FETCHED;
    });
    return this.#files;
  }

  stopFetching() {
    this.#controller.abort();
  }

  async #gather() {
    this.#controller = new AbortController();
    this.received = 0;
    if (!this.kept) this.#setState("fetching");
    const blobs = await Promise.all(FILES.map((file) => this.#get(file)));
    await dropOutdated().catch(() => {});
    await this.look();
    this.#setState("present");
    return Object.fromEntries(FILES.map(({ part }, index) => [part, blobs[index]]));
  }

  /** @param {(typeof FILES)[number]} file */
  async #get({ url, bytes }) {
    const copy = await stored(url);
    const response = copy ?? (await fetch(url, { signal: this.#controller.signal }));
    const counter = new TransformStream({
      transform: (chunk, output) => {
        this.received += chunk.length;
        this.dispatchEvent(new Event("progress"));
        output.enqueue(chunk);
      },
    });
    const blob = await new Response(response.body?.pipeThrough(counter)).blob();
    // Some hosts answer any address with a page of their own.
    if (!response.ok || blob.size !== bytes) throw new Error(`${url} is not the engine's`);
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
