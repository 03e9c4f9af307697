// The text box. It holds one stretch of a long result at a time, since more would slow the page.

import { config } from "../shared/config.js";
import { part, setText } from "../shared/dom.js";
import { indexer } from "../shared/offsets.js";
import { number } from "../shared/wording.js";

const SHOWN = config.limits.shown_characters;

/** Offsets that come in or go out are Python's, into the whole result. */
export class MarkdownPane {
  #text = "";
  #index = indexer("");
  #length = 0;
  #from = 0;
  #view;

  /** @param {HTMLElement} view */
  constructor(view) {
    this.#view = view;
    this.textarea = part(view, "markdown", HTMLTextAreaElement);
    part(view, "earlier-text").addEventListener("click", () => this.#showFrom(this.#from - SHOWN));
    part(view, "later-text").addEventListener("click", () => this.#showFrom(this.#from + SHOWN));
  }

  /**
   * @param {string} text
   * @param {boolean} keepPlace
   */
  show(text, keepPlace) {
    const top = keepPlace ? this.textarea.scrollTop : 0;
    this.#text = text;
    this.#index = indexer(text);
    this.#length = this.#index.back(text.length);
    this.#showFrom(keepPlace && this.#from < this.#length ? this.#from : 0, top);
  }

  get caret() {
    return this.#index.back(this.#index(this.#from) + this.textarea.selectionStart);
  }

  /** @type {(start: number, end: number) => string} */
  slice(start, end) {
    return this.#text.slice(this.#index(start), this.#index(end));
  }

  /** @type {(start: number, end: number) => void} */
  select(start, end) {
    const { textarea } = this;
    if (start < this.#from || end > this.#from + SHOWN) {
      const stretch = start - (start % SHOWN);
      this.#fill(end <= stretch + SHOWN ? stretch : start);
    }
    const [first, last] = [start, end].map((at) => this.#index(at) - this.#index(this.#from));
    // A textarea does not scroll to its selection, so measure the text above it.
    const shown = textarea.value;
    textarea.value = shown.slice(0, first);
    const above = textarea.scrollHeight > textarea.clientHeight ? textarea.scrollHeight : 0;
    textarea.value = shown;
    textarea.focus({ preventScroll: true });
    textarea.setSelectionRange(first, last);
    textarea.scrollTop = above - textarea.clientHeight / 3;
  }

  /** @param {number} from */
  #showFrom(from, top = 0) {
    if (from && from >= this.#length) return;
    this.#fill(Math.max(from, 0));
    this.textarea.setSelectionRange(0, 0);
    // Scrolling now would force a layout before the rest of the page has changed.
    requestAnimationFrame(() => this.textarea.scrollTo(0, top));
  }

  /** @param {number} from */
  #fill(from) {
    const to = Math.min(from + SHOWN, this.#length);
    this.#from = from;
    this.textarea.value = this.slice(from, to);
    part(this.#view, "shortened").hidden = to - from === this.#length;
    const stretch = from ? `Characters ${number(from + 1)} to` : "The first";
    const amount = from ? number(to) : `${number(to)} characters`;
    setText(part(this.#view, "stretch"), `${stretch} ${amount} of ${number(this.#length)}`);
  }
}
