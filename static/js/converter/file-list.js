// The list of a batch's files, and the downloads of all of them together.

import { download, element, part, setText } from "../shared/dom.js";
import { python } from "../shared/python.js";
import { counted } from "../shared/wording.js";

/** @typedef {import("./batch.js").Entry} Entry */

const STATE_LABELS = {
  waiting: "Waiting",
  working: "Converting",
  done: "Done",
  error: "Failed",
  cancelled: "Cancelled",
};

export class FileList {
  /** @type {Map<Entry, { button: HTMLElement, label: HTMLElement }>} */
  #rows = new Map();
  #view;
  #select;
  #buttons;

  /**
   * @param {HTMLElement} view
   * @param {(entry: Entry) => void} select
   */
  constructor(view, select) {
    this.#view = view;
    this.#select = select;
    this.#buttons = ["zip", "joined"].map((name) => part(view, name, HTMLButtonElement));
    const [zip, joined] = this.#buttons;
    zip.addEventListener("click", () => this.#save(true, "tabdown.zip", "application/zip"));
    joined.addEventListener("click", () => this.#save(false, "tabdown.md", "text/markdown"));
  }

  /** @param {Entry[]} entries */
  replace(entries) {
    this.#rows.clear();
    const list = part(this.#view, "files");
    list.replaceChildren();
    for (const entry of entries) {
      const label = element("span", { className: "file-state" });
      const name = element("bdi", { className: "file-name" }, entry.path);
      const button = element("button", { onclick: () => this.#select(entry) }, name, label);
      this.#rows.set(entry, { button, label });
      list.append(element("li", {}, button));
    }
    part(this.#view, "batch").hidden = entries.length < 2;
  }

  /** @param {Entry} entry */
  update(entry) {
    const row = this.#rows.get(entry);
    if (!row) return;
    row.button.dataset.status = entry.state;
    const notices = entry.result?.notices.length;
    const outcome = entry.tokens ? counted(entry.tokens.after, "token") : STATE_LABELS[entry.state];
    const remark = entry.error?.message ?? (notices ? counted(notices, "notice") : "");
    setText(row.label, remark ? `${outcome} · ${remark}` : outcome);
  }

  /** @param {Entry} selected */
  mark(selected) {
    for (const [entry, { button }] of this.#rows) button.ariaCurrent = String(entry === selected);
  }

  /** @param {boolean} enabled */
  enableDownloads(enabled) {
    for (const button of this.#buttons) button.disabled = !enabled;
  }

  /**
   * @param {boolean} zip
   * @param {string} name
   * @param {string} type
   */
  async #save(zip, name, type) {
    const documents = [...this.#rows.keys()].flatMap(({ path, result }) =>
      result ? [[path, result.markdown]] : [],
    );
    try {
      download(name, [(await python.ask({ kind: "bundle", zip, documents })).bytes], type);
    } catch (error) {
      setText(part(this.#view, "alert"), /** @type {Error} */ (error).message);
    }
  }
}
