// Runs the chunking page's work, each piece in the place of any before it, and says how it stands.

import { part, reveal, setText } from "../shared/dom.js";
import { CANCELLED } from "../shared/python.js";
import { setState } from "../shared/views.js";

/** @typedef {(signal: AbortSignal) => Promise<void>} Task */

export class Activity {
  #work = new AbortController();
  #again = () => {};
  #view;
  #bar;

  /** @param {HTMLElement} view */
  constructor(view) {
    this.#view = view;
    this.#bar = part(view, "progress", HTMLProgressElement);
    part(view, "retry").addEventListener("click", () => this.#again());
    part(view, "cancel").addEventListener("click", () => {
      this.stop(CANCELLED);
      this.report("idle", "Cancelled.");
      part(view, "unfinished").hidden = false;
      part(view, "result").focus({ preventScroll: true });
    });
  }

  /**
   * @param {string} status
   * @param {Task} task
   */
  async perform(status, task) {
    this.stop();
    this.#again = () => this.perform(status, task);
    const { signal } = this.#work;
    this.#bar.removeAttribute("value");
    this.report("working", status);
    try {
      await task(signal);
    } catch (error) {
      if (!signal.aborted) this.complain(/** @type {Error} */ (error).message);
    }
  }

  /** @param {unknown} [reason] */
  stop(reason) {
    this.#work.abort(reason);
    this.#work = new AbortController();
  }

  /** @type {(done: number, total: number) => void} */
  onProgress = (done, total) => {
    this.#bar.value = total ? done / total : 0;
  };

  /** @param {string} message */
  complain(message) {
    this.report("error", "", message);
    // Scrolling would take away a field that is being typed in.
    const isTyping = document.activeElement?.matches("textarea, [type=number]");
    if (!isTyping) reveal(part(this.#view, "result"));
  }

  /** @type {(state: import("../shared/views.js").State, status: string, alert?: string) => void} */
  report(state, status, alert = "") {
    const view = this.#view;
    part(view, "activity").hidden = state !== "working";
    part(view, "unfinished").hidden = true;
    part(view, "export", HTMLButtonElement).disabled = state !== "done";
    if (state !== "working") part(view, "outcome").hidden = state !== "done";
    setText(part(view, "status"), status);
    setText(part(view, "alert"), alert);
    setState(view, state);
  }
}
