// A PDF's page as a picture, which can be turned and zoomed, with boxes laid over it.

import { part, setText } from "../shared/dom.js";
import { readBytes } from "../shared/file-bytes.js";
import { python } from "../shared/python.js";

/** @typedef {import("./entry.js").Entry} Entry */

/** Pixels to the point: sharp in half a desktop window, and still quick to draw. */
const SCALE = 1.5;
/** Of the pane's width. The last makes footnotes readable on a phone. */
const ZOOMS = [1, 1.5, 2, 3];
/** Someone flicking through pages or files would otherwise wait behind each one's drawing. */
const SETTLE_MS = 120;

export class PagePane {
  /** The page that is shown, or about to be. */
  page = 0;
  /** @type {{ page: number, width: number, height: number } | undefined} Sizes are in points. */
  drawn;
  /** @type {Entry | undefined} */
  #entry;
  #zoom = 0;
  #drawing = new AbortController();
  #view;
  #input;
  #onDrawn;

  /**
   * @param {HTMLElement} view
   * @param {() => void} onDrawn
   */
  constructor(view, onDrawn) {
    this.#view = view;
    this.#onDrawn = onDrawn;
    this.#input = part(view, "page-number", HTMLInputElement);
    this.#input.addEventListener("change", () => this.turnTo(this.#input.valueAsNumber));
    part(view, "previous-page").addEventListener("click", () => this.turnTo(this.page - 1));
    part(view, "next-page").addEventListener("click", () => this.turnTo(this.page + 1));
    part(view, "zoom-out").addEventListener("click", () => this.#zoomTo(this.#zoom - 1));
    part(view, "zoom-in").addEventListener("click", () => this.#zoomTo(this.#zoom + 1));
  }

  /** @param {Entry | undefined} entry One whose result is of a PDF. */
  open(entry) {
    if (entry === this.#entry) return;
    this.#drawing.abort();
    [this.#entry, this.page, this.drawn] = [entry, 0, undefined];
    part(this.#view, "source").hidden = !entry;
    part(this.#view, "sheet").hidden = true;
    setText(part(this.#view, "source-problem"), "");
    setText(part(this.#view, "page-count"), String(this.#pageCount()));
  }

  /** @param {number} wanted */
  turnTo(wanted) {
    const page = Math.min(Math.max(Math.round(wanted) || 1, 1), this.#pageCount());
    this.#input.value = String(page);
    if (page === this.page) return;
    this.page = page;
    this.#draw();
  }

  /** @param {HTMLElement} box */
  scrollTo({ offsetTop, offsetLeft }) {
    const pane = part(this.#view, "page-pane");
    const [top, left] = [offsetTop - pane.scrollTop, offsetLeft - pane.scrollLeft];
    if (top < 0 || top > pane.clientHeight * 0.9) pane.scrollBy(0, top - pane.clientHeight / 4);
    if (left < 0 || left > pane.clientWidth * 0.9) pane.scrollBy(left - pane.clientWidth / 10, 0);
  }

  #pageCount() {
    return this.#entry?.success?.result.metadata.page_count ?? 1;
  }

  /** @param {number} step */
  #zoomTo(step) {
    if (!(step in ZOOMS)) return;
    const pane = part(this.#view, "page-pane");
    const growth = ZOOMS[step] / ZOOMS[this.#zoom];
    const [left, top] = [pane.scrollLeft * growth, pane.scrollTop * growth];
    this.#zoom = step;
    part(this.#view, "sheet").style.width = `${100 * ZOOMS[step]}%`;
    setText(part(this.#view, "zoom"), `${100 * ZOOMS[step]}%`);
    pane.scrollTo(left, top);
    this.#draw();
  }

  async #draw() {
    if (!this.#entry) return;
    this.#drawing.abort();
    this.#drawing = new AbortController();
    const [{ signal }, { file, own }, { page }] = [this.#drawing, this.#entry, this];
    const scale = SCALE * ZOOMS[this.#zoom];
    await new Promise((resolve) => setTimeout(resolve, SETTLE_MS));
    if (signal.aborted) return;
    try {
      const request = { kind: "render", page, scale, password: own.password };
      const image = await python.ask(request, { bytes: await readBytes(file), signal });
      this.#paint(new ImageData(new Uint8ClampedArray(image.bytes.buffer), image.columns));
      this.drawn = { page, width: image.width, height: image.height };
    } catch {
      if (signal.aborted) return;
      this.drawn = undefined;
    }
    part(this.#view, "sheet").hidden = !this.drawn;
    const problem = this.drawn ? "" : `Page ${page} could not be drawn.`;
    setText(part(this.#view, "source-problem"), problem);
    this.#onDrawn();
  }

  /** @param {ImageData} pixels */
  #paint(pixels) {
    const canvas = part(this.#view, "canvas", HTMLCanvasElement);
    [canvas.width, canvas.height] = [pixels.width, pixels.height];
    canvas.ariaLabel = `Page ${this.page} of the PDF`;
    canvas.getContext("2d")?.putImageData(pixels, 0, 0);
  }
}
