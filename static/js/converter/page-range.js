// The Page range field. A range belongs to the file on screen, unless it was typed on the way to
// choosing the next ones. Either way, those say what became of it.

import { part } from "../shared/dom.js";
import { applies } from "./options.js";

/** @typedef {import("./entry.js").Entry} Entry */

export class PageRange {
  /** Whether the field holds a range that no file has taken yet. */
  #isDraft = false;
  #isChoosingFiles = false;
  #field;
  #documents;

  /**
   * @param {HTMLElement} view
   * @param {import("./documents.js").Documents} documents
   */
  constructor(view, documents) {
    this.#documents = documents;
    this.#field = part(view, "pages", HTMLInputElement);
    this.#isDraft = Boolean(this.#field.value); // typed between the first paint and this script
    this.#field.addEventListener("input", () => {
      this.#isDraft = true;
      this.#isChoosingFiles = false;
    });
    this.#field.addEventListener("keydown", ({ key }) => key === "Enter" && this.commit());
    this.#field.addEventListener("change", () => {
      // The window loses the focus when files are fetched from another, to be dropped here.
      if (!this.#isChoosingFiles && document.hasFocus()) this.commit();
    });
    addEventListener("pointerdown", ({ target }) => {
      this.#isChoosingFiles = target instanceof Node && part(view, "input").contains(target);
      if (!this.#isChoosingFiles && target !== this.#field) this.commit();
    });
  }

  commit() {
    const entry = this.#documents.selected;
    if (!entry || !this.#isDraft) return;
    this.#isDraft = false;
    const pages = this.#field.value.trim();
    if (pages !== entry.own.pages) this.#documents.setOwn(entry, { pages });
  }

  /** @param {Entry[]} added Before they join the list. */
  handTo(added) {
    const pages = this.#field.value.trim();
    const owner = this.#isDraft ? undefined : this.#documents.selected;
    this.#isDraft = false;
    for (const entry of pages ? added : []) {
      if (!applies(this.#field, entry.format)) {
        if (!owner) entry.remark = "A page range does not apply to this kind of file.";
      } else if (owner) {
        entry.remark = `The page range “${pages}” stays with ${owner.label}; this file is converted whole.`;
      } else {
        entry.own.pages = pages;
        entry.sharesRange = added.length > 1;
      }
    }
  }

  /** @param {Entry | undefined} entry */
  show(entry) {
    const pages = entry?.own.pages ?? "";
    if (!this.#isDraft && this.#field.value.trim() !== pages) this.#field.value = pages;
  }
}
