// Lists the blocks of a PDF that may be wrong. Each leads to its text and its place on the page.

import { element, part } from "../shared/dom.js";

/** @typedef {import("../shared/conversion.js").Result} Result */

export class DoubtList {
  /** @type {Result | undefined} */
  #result;
  #view;
  #showPlace;

  /**
   * @param {HTMLElement} view
   * @param {(place: import("../shared/conversion.js").Region) => void} showPlace
   */
  constructor(view, showPlace) {
    this.#view = view;
    this.#showPlace = showPlace;
  }

  /** @param {import("./entry.js").Entry | undefined} entry */
  show(entry) {
    const result = entry?.success?.result;
    if (result === this.#result) return;
    this.#result = result;
    const items = (result?.doubts ?? []).map(([reason, place]) => {
      const button = element("button", {}, element("strong", {}, `Page ${place[0]}`), ` ${reason}`);
      button.addEventListener("click", () => this.#showPlace(place));
      return element("li", {}, button);
    });
    part(this.#view, "doubts").replaceChildren(...items);
  }
}
