// Shows the chosen file's Markdown, token counts, notices and omissions, and acts on them.

import { config } from "../shared/config.js";
import { copy, download, element, part, setText } from "../shared/dom.js";
import { send } from "../shared/hand-over.js";
import { firstCharacters } from "../shared/offsets.js";
import { goTo } from "../shared/views.js";
import { counted, namePages, number } from "../shared/wording.js";

/** @typedef {import("../shared/conversion.js").Result} Result */

/** The list is for checking a decision, and a long one would only slow the page. */
const MOST_OMISSIONS = 500;
const LONGEST_OMISSION = 600;

export class ResultPanel {
  /** @type {Result | undefined} */
  #result;
  #view;
  #actions;

  /** @param {HTMLElement} view */
  constructor(view) {
    this.#view = view;
    /** @type {Record<string, (result: Result) => unknown>} */
    const actions = {
      copy: async ({ markdown }) => setText(part(view, "status"), await copy(markdown, "the text")),
      download: ({ downloadName, markdown }) => download(downloadName, [markdown], "text/markdown"),
      "to-chunking": ({ downloadName, markdown, spans }) => {
        send({ name: downloadName, markdown, spans });
        goTo("chunking.html");
      },
    };
    this.#actions = Object.entries(actions).map(([name, act]) => {
      const button = part(view, name, HTMLButtonElement);
      button.addEventListener("click", () => this.#result && act(this.#result));
      return button;
    });
    part(view, "omissions").addEventListener("toggle", () => this.#listOmissions());
  }

  /** @param {import("./batch.js").Entry} entry */
  show(entry) {
    this.#showTokens(entry);
    if (entry.result === this.#result) return;
    this.#result = entry.result;
    const { markdown = "", notices = [], omissions = [] } = entry.result ?? {};
    const shown = firstCharacters(markdown, config.limits.shown_characters);
    const textarea = part(this.#view, "markdown", HTMLTextAreaElement);
    textarea.value = shown;
    textarea.setSelectionRange(0, 0);
    // Scrolling now would force a layout before the rest of the page has changed.
    requestAnimationFrame(() => textarea.scrollTo(0, 0));
    part(this.#view, "shortened").hidden = shown.length === markdown.length;
    for (const button of this.#actions) button.disabled = !entry.result;
    const items = notices.map(({ message }) => element("li", {}, message));
    part(this.#view, "notices").replaceChildren(...items);
    part(this.#view, "omissions").hidden = !omissions.length;
    setText(part(this.#view, "omission-count"), counted(omissions.length, "item"));
    this.#listOmissions();
  }

  #listOmissions() {
    const open = part(this.#view, "omissions", HTMLDetailsElement).open;
    const omissions = (open && this.#result?.omissions) || [];
    const items = omissions.slice(0, MOST_OMISSIONS).map(({ reason, text, pages }) => {
      const excerpt = firstCharacters(text, LONGEST_OMISSION);
      const label = element("strong", {}, pages.length ? `${reason}, ${namePages(pages)}` : reason);
      return element("li", {}, label, element("bdi", {}, excerpt === text ? text : `${excerpt}…`));
    });
    const unlisted = omissions.length - items.length;
    if (unlisted) items.push(element("li", {}, `and ${number(unlisted)} more`));
    part(this.#view, "omission-list").replaceChildren(...items);
  }

  /** @param {import("./batch.js").Entry} entry */
  #showTokens({ result, tokens }) {
    const baseline = config.formats.find(({ name }) => name === result?.format)?.baseline;
    const pending = tokens === null ? "not counted" : "…";
    const saved = tokens?.before ? Math.round(100 * (1 - tokens.after / tokens.before)) : 0;
    /** @type {(name: string, text: string) => void} */
    const write = (name, text) => setText(part(this.#view, name), text);
    part(this.#view, "tokens").hidden = !result;
    part(this.#view, "comparison").hidden = !baseline;
    write("tokens-after", tokens ? number(tokens.after) : pending);
    write("tokens-before", tokens ? number(tokens.before) : pending);
    write("baseline", baseline ?? "");
    write(
      "tokens-saved",
      tokens?.before ? `${Math.abs(saved)}% ${saved < 0 ? "more" : "saved"}` : "",
    );
    part(this.#view, "tokens-saved").classList.toggle("gain", saved > 0);
  }
}
