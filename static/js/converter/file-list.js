// The list of files, each with how it stands.

import { element, part, setText } from "../shared/dom.js";
import { counted } from "../shared/wording.js";
import { standingOf } from "./standing.js";

/** @typedef {import("./entry.js").Entry} Entry */
/** @typedef {{ item: HTMLElement, button: HTMLElement, state: HTMLElement }} Row */

const LABELS = {
  waiting: "Waiting",
  working: "Converting",
  done: "Done",
  scanned: "Needs OCR",
  locked: "Needs its password",
  failed: "Failed",
  cancelled: "Cancelled",
};

export class FileList {
  /** @type {Map<Entry, Row>} */
  #rows = new Map();
  /** @type {Set<Entry>} Those whose rows are out of date. A folder can bring thousands. */
  #changed = new Set();
  /** @type {Row | undefined} */
  #marked;
  #view;
  #documents;
  #select;

  /**
   * @param {HTMLElement} view
   * @param {import("./documents.js").Documents} documents
   * @param {(entry: Entry) => void} select
   */
  constructor(view, documents, select) {
    this.#view = view;
    this.#documents = documents;
    this.#select = select;
    documents.addEventListener("change", (event) => {
      for (const entry of /** @type {CustomEvent} */ (event).detail) this.#changed.add(entry);
    });
    part(view, "clear").addEventListener("click", () => this.#remove(documents.entries));
  }

  /** @param {Entry | undefined} selected */
  show(selected) {
    const { entries } = this.#documents;
    for (const entry of entries) if (!this.#rows.has(entry)) this.#addRow(entry);
    for (const entry of this.#changed) this.#describe(entry);
    this.#changed.clear();
    part(this.#view, "batch").hidden = !entries.length;
    const row = selected && this.#rows.get(selected);
    if (row === this.#marked) return;
    if (this.#marked) this.#marked.button.ariaCurrent = null;
    this.#marked = row;
    if (!row) return;
    row.button.ariaCurrent = "true";
    requestAnimationFrame(() => keepInSight(row.item, part(this.#view, "files")));
  }

  /** @param {Entry} entry */
  #addRow(entry) {
    const state = element("span", { className: "file-state" });
    const name = element("bdi", { className: "file-name" }, entry.label);
    const button = element("button", { className: "file" }, name, state);
    button.addEventListener("click", () => this.#select(entry));
    const ariaLabel = `Remove ${entry.label}`;
    const remove = element("button", { className: "remove", ariaLabel, title: "Remove" }, "×");
    remove.addEventListener("click", () => this.#remove([entry]));
    const item = part(this.#view, "files").appendChild(element("li", {}, button, remove));
    this.#rows.set(entry, { item, button, state });
  }

  /** @param {Entry[]} entries */
  #remove(entries) {
    for (const entry of entries) {
      this.#rows.get(entry)?.item.remove();
      this.#rows.delete(entry);
    }
    this.#documents.remove(entries);
    // The button that had the focus has gone.
    const { selected } = this.#documents;
    const next = selected && this.#rows.get(selected)?.button;
    (next ?? part(this.#view, "picker")).focus({ preventScroll: true });
  }

  /** @param {Entry} entry */
  #describe(entry) {
    const row = this.#rows.get(entry);
    if (!row) return;
    const standing = standingOf(entry);
    const { tokens, result } = entry.current ?? {};
    const facts = [
      tokens ? counted(tokens.after, "token") : LABELS[standing],
      entry.own.pages && `range ${entry.own.pages}`,
      result?.notices.length && counted(result.notices.length, "notice"),
      standing === "failed" && (entry.ocr.problem || entry.error?.message),
    ];
    row.button.dataset.status = standing;
    setText(row.state, facts.filter(Boolean).join(" · "));
  }
}

/**
 * Scrolls the list alone, where `scrollIntoView` would move the page too.
 *
 * @param {HTMLElement} item
 * @param {HTMLElement} list
 */
function keepInSight({ offsetTop, offsetHeight }, list) {
  const lowest = offsetTop + offsetHeight - list.clientHeight;
  list.scrollTop = Math.min(Math.max(list.scrollTop, lowest), offsetTop);
}
