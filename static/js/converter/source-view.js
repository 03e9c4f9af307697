// A PDF's page beside its Markdown. Picking a block on either side selects it on the other.

import { readBytes } from "../shared/conversion.js";
import { element, part, setText } from "../shared/dom.js";
import { indexer } from "../shared/offsets.js";
import { python } from "../shared/python.js";

/** @typedef {{ start: number, end: number, regions: import("../shared/conversion.js").Region[] }} Block */

/** Pixels to the point: sharp in half a desktop window, and still quick to draw. */
const SCALE = 1.5;
/** Someone flicking through pages or files would otherwise wait behind each one's drawing. */
const SETTLE_MS = 120;
const LABEL_LENGTH = 60;

export class SourceView {
  /** @type {import("./batch.js").Entry | undefined} */
  #entry;
  /** @type {import("../shared/conversion.js").Result | undefined} */
  #result;
  /** @type {Block[]} */
  #blocks = [];
  /** @type {Block | undefined} */
  #picked;
  /** @type {Map<HTMLElement, Block>} */
  #outlines = new Map();
  #page = 0;
  #drawing = new AbortController();
  #view;
  #textarea;
  #pageInput;

  /** @param {HTMLElement} view */
  constructor(view) {
    this.#view = view;
    this.#textarea = part(view, "markdown", HTMLTextAreaElement);
    this.#pageInput = part(view, "page-number", HTMLInputElement);
    this.#pageInput.addEventListener("change", () => this.#turnTo(this.#pageInput.valueAsNumber));
    part(view, "previous-page").addEventListener("click", () => this.#turnTo(this.#page - 1));
    part(view, "next-page").addEventListener("click", () => this.#turnTo(this.#page + 1));
    for (const type of ["click", "keyup", "select"]) {
      this.#textarea.addEventListener(type, () => this.#followCaret());
    }
  }

  /** @param {import("./batch.js").Entry} entry */
  show(entry) {
    const result = entry.result?.format === "pdf" ? entry.result : undefined;
    if (result === this.#result) return;
    this.#drawing.abort();
    [this.#entry, this.#result, this.#picked, this.#page] = [entry, result, undefined, 0];
    part(this.#view, "source").hidden = !result;
    part(this.#view, "sheet").hidden = true;
    const index = indexer(result?.markdown ?? "");
    this.#blocks = (result?.spans ?? []).map(([start, end, regions]) => ({
      start: index(start),
      end: index(end),
      regions,
    }));
    setText(part(this.#view, "page-count"), String(result?.metadata.page_count ?? ""));
    if (result) this.#turnTo(this.#blocks[0]?.regions[0][0] ?? 1);
  }

  /** @param {number} wanted */
  async #turnTo(wanted) {
    const last = this.#result?.metadata.page_count ?? 1;
    const page = Math.min(Math.max(Math.round(wanted) || 1, 1), last);
    this.#pageInput.value = String(page);
    if (page === this.#page || !this.#entry) return;
    this.#page = page;
    this.#drawing.abort();
    this.#drawing = new AbortController();
    const { signal } = this.#drawing;
    const { file } = this.#entry;
    const request = { kind: "render", page, scale: SCALE, password: this.#entry.own.password };
    await new Promise((resolve) => setTimeout(resolve, SETTLE_MS));
    if (signal.aborted) return;
    try {
      this.#draw(await python.ask(request, { bytes: await readBytes(file), signal }));
      setText(part(this.#view, "source-problem"), "");
    } catch {
      if (signal.aborted) return;
      part(this.#view, "sheet").hidden = true;
      setText(part(this.#view, "source-problem"), `Page ${page} could not be drawn.`);
    }
  }

  /** @param {{ bytes: Uint8Array<ArrayBuffer>, columns: number, width: number, height: number }} image */
  #draw({ bytes, columns, width, height }) {
    const pixels = new ImageData(new Uint8ClampedArray(bytes.buffer), columns);
    const canvas = part(this.#view, "canvas", HTMLCanvasElement);
    [canvas.width, canvas.height] = [pixels.width, pixels.height];
    canvas.ariaLabel = `Page ${this.#page} of the PDF`;
    canvas.getContext("2d")?.putImageData(pixels, 0, 0);
    this.#outlines.clear();
    for (const block of this.#blocks) {
      for (const [page, left, top, right, bottom] of block.regions) {
        if (page !== this.#page) continue;
        const text = this.#result?.markdown.slice(block.start, block.end).slice(0, LABEL_LENGTH);
        const outline = element("button", { ariaLabel: `Block: ${text}` });
        const edges = [top / height, 1 - right / width, 1 - bottom / height, left / width];
        outline.style.inset = edges.map((edge) => `${100 * edge}%`).join(" ");
        outline.addEventListener("click", () => this.#selectText(block));
        this.#outlines.set(outline, block);
      }
    }
    part(this.#view, "outlines").replaceChildren(...this.#outlines.keys());
    part(this.#view, "sheet").hidden = false;
    this.#pick(this.#picked);
  }

  /** @param {Block | undefined} block */
  #pick(block) {
    this.#picked = block;
    for (const [outline, outlined] of this.#outlines) {
      outline.ariaPressed = String(outlined === block);
    }
    const [first] = [...this.#outlines].find(([, outlined]) => outlined === block) ?? [];
    const pane = part(this.#view, "page-pane");
    const top = (first?.offsetTop ?? pane.scrollTop) - pane.scrollTop;
    if (top < 0 || top > pane.clientHeight) pane.scrollBy(0, top - pane.clientHeight / 4);
  }

  /** @param {Block} block */
  #selectText(block) {
    this.#pick(block);
    const textarea = this.#textarea;
    const text = textarea.value;
    const beyond = block.start >= text.length;
    const problem = "That block is past the part of the text that is shown here.";
    setText(part(this.#view, "source-problem"), beyond ? problem : "");
    if (beyond) return;
    // A textarea does not scroll to its selection, so measure the text above it.
    textarea.value = text.slice(0, block.start);
    const above = textarea.scrollHeight > textarea.clientHeight ? textarea.scrollHeight : 0;
    textarea.value = text;
    textarea.focus({ preventScroll: true });
    textarea.setSelectionRange(block.start, block.end);
    textarea.scrollTop = above - textarea.clientHeight / 3;
  }

  #followCaret() {
    const caret = this.#textarea.selectionStart;
    const block = this.#blocks.find(({ start, end }) => start <= caret && caret <= end);
    if (!block || block === this.#picked) return;
    this.#pick(block);
    const pages = block.regions.map(([page]) => page);
    if (!pages.includes(this.#page)) this.#turnTo(pages[0]);
  }
}
