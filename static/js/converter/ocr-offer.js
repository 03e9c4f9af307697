// Offers to read scanned pages, saying first what that takes, and fetches the engine ahead of time.

import { part, setText } from "../shared/dom.js";
import { counted, namePages } from "../shared/wording.js";
import { ENGINE_BYTES, engine, WORKERS } from "./ocr-engine.js";
import { pagesForOcr } from "./ocr-job.js";

/** @typedef {import("./entry.js").Entry} Entry */

/** For a full page of text on a laptop: the models' time, which workers share, and Python's. */
const MODEL_SECONDS = 8;
const OTHER_SECONDS = 1;
const SIZE = `${Math.round(ENGINE_BYTES / 1e6)} MB`;

export class OcrOffer {
  #view;
  #documents;

  /**
   * @param {HTMLElement} view
   * @param {import("./documents.js").Documents} documents
   */
  constructor(view, documents) {
    this.#view = view;
    this.#documents = documents;
    part(view, "ocr-read").addEventListener("click", () => {
      if (documents.selected) this.#accept([documents.selected]);
    });
    part(view, "ocr-read-all").addEventListener("click", () => this.#accept(this.#candidates()));
    showEngine(view);
  }

  /** @param {Entry | undefined} entry */
  show(entry) {
    const pages = entry ? pagesForOcr(entry) : [];
    part(this.#view, "ocr-offer").hidden = !pages.length;
    if (!pages.length) return;
    const all = this.#candidates();
    const total = all.reduce((sum, each) => sum + pagesForOcr(each).length, 0);
    const sentences = [
      `OCR can read ${counted(pages.length, "page")} of this file (${namePages(pages)}),`,
      `in about ${duration(pages.length)}.`,
      all.length > 1 &&
        `All ${all.length} files have ${total} such pages: about ${duration(total)}.`,
      engine.state !== "present" && `It needs a one-time download of ${SIZE} from this site.`,
      "The pages stay on this device.",
    ];
    setText(part(this.#view, "ocr-terms"), sentences.filter(Boolean).join(" "));
    part(this.#view, "ocr-read-all").hidden = all.length < 2;
  }

  #candidates() {
    return this.#documents.entries.filter((entry) => pagesForOcr(entry).length);
  }

  /** @param {Entry[]} entries */
  #accept(entries) {
    this.#documents.recognise(entries);
    // The button that had the focus is about to be hidden. On Cancel, a second Enter would undo it.
    part(this.#view, "result").focus({ preventScroll: true });
  }
}

/** @param {number} pages */
function duration(pages) {
  const seconds = pages * (MODEL_SECONDS / WORKERS + OTHER_SECONDS);
  if (seconds < 55) return counted(Math.ceil(seconds / 5) * 5, "second");
  return counted(Math.round(seconds / 60), "minute");
}

/** @param {HTMLElement} view */
function showEngine(view) {
  const [button, status] = [part(view, "ocr-fetch"), part(view, "ocr-status")];
  const bar = part(view, "ocr-progress", HTMLProgressElement);
  const show = () => {
    const where = engine.kept ? "is on this device" : "is ready until this tab is closed";
    const sentences = {
      absent: `Scans and photos need the OCR engine: ${SIZE}, fetched once from this site.`,
      fetching: `Fetching the OCR engine (${SIZE})…`,
      present: `The OCR engine ${where}.`,
    };
    setText(status, engine.problem || sentences[engine.state]);
    button.hidden = engine.state !== "absent";
    bar.hidden = engine.state !== "fetching";
  };
  engine.addEventListener("change", show);
  engine.addEventListener("progress", () => {
    bar.value = engine.received / ENGINE_BYTES;
  });
  button.addEventListener("click", () => engine.load().catch(show));
  show();
  engine.look();
}
