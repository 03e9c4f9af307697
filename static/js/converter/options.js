// The options form. It shows only what applies to the chosen file.

import { part } from "../shared/dom.js";

export class OptionsForm {
  /** @param {HTMLElement} view */
  constructor(view) {
    this.form = part(view, "options", HTMLFormElement);
    this.pages = part(view, "pages", HTMLInputElement);
    this.encodingMenu = part(view, "encoding", HTMLSelectElement);
    this.form.addEventListener("submit", (event) => event.preventDefault());
  }

  /** The keywords for Python. A box that is on by default names the keyword that turns it off. */
  switches() {
    /** @type {NodeListOf<HTMLInputElement>} */
    const boxes = this.form.querySelectorAll("[type=checkbox]");
    return Object.fromEntries(
      Array.from(boxes, ({ name, checked, dataset }) =>
        dataset.off ? [dataset.off, !checked] : [name, checked],
      ),
    );
  }

  encoding() {
    return this.encodingMenu.value;
  }

  /**
   * @param {EventTarget | null} control
   * @param {string | undefined} format Undefined while it is not known.
   */
  applies(control, format) {
    const group = control instanceof Element && control.closest("[data-formats]");
    return !group || !format || !!group.getAttribute("data-formats")?.split(" ").includes(format);
  }

  /** @param {import("./batch.js").Entry} entry */
  showFor(entry) {
    for (const group of this.form.querySelectorAll("[data-formats]")) {
      group.toggleAttribute("hidden", !this.applies(group, entry.format));
    }
  }
}
