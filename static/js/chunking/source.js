// The text to be cut, and the box in which it is edited.

import { config } from "../shared/config.js";
import { part } from "../shared/dom.js";
import { firstCharacters } from "../shared/offsets.js";
import { followEdit } from "./edits.js";

/**
 * @typedef {object} Text
 * @property {string} name Empty unless it came from a file.
 * @property {string} markdown
 * @property {import("../shared/conversion.js").Span[]} spans
 * @property {boolean} [unsaved] Whether it has been edited since it came or was exported.
 */

/** @type {Text} */
export const NO_TEXT = { name: "", markdown: "", spans: [] };

export class Source {
  text = NO_TEXT;
  /** As it came, since an edit that is undone must bring its page numbers back. */
  #loaded = NO_TEXT;
  /** @type {Text | undefined} Edited text whose place another has taken. */
  #displaced;
  #view;
  #textarea;

  /**
   * @param {HTMLElement} view
   * @param {{ onEdit(): void, onRestore(text: Text): void }} hooks
   */
  constructor(view, { onEdit, onRestore }) {
    this.#view = view;
    this.#textarea = part(view, "text", HTMLTextAreaElement);
    this.#textarea.addEventListener("input", () => {
      this.text = this.#edited(this.#textarea.value);
      onEdit();
    });
    part(view, "restore").addEventListener("click", () => {
      const displaced = this.#displaced ?? NO_TEXT;
      this.#displaced = undefined;
      onRestore(displaced);
      this.#textarea.focus();
    });
  }

  /** @param {Text} text */
  load(text) {
    if (this.text.unsaved) this.#displaced = this.text;
    this.text = this.#loaded = text;
    const shown = text.unsaved
      ? text.markdown
      : firstCharacters(text.markdown, config.limits.shown_characters);
    this.#textarea.value = shown;
    this.#textarea.readOnly = shown.length < text.markdown.length;
    part(this.#view, "shortened").hidden = !this.#textarea.readOnly;
    part(this.#view, "restore").hidden = !this.#displaced;
  }

  clear() {
    this.text = NO_TEXT;
    this.#displaced = undefined;
    this.load(NO_TEXT);
  }

  /**
   * @param {string} markdown
   * @returns {Text}
   */
  #edited(markdown) {
    if (markdown === this.#loaded.markdown) return this.#loaded;
    const spans = followEdit(this.text.spans, this.text.markdown, markdown);
    const name = spans ? this.text.name : "";
    return { name, markdown, spans: spans ?? [], unsaved: Boolean(markdown) };
  }
}
