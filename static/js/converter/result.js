// Shows the chosen file's name, token counts, notices and omissions.

import { config } from "../shared/config.js";
import { element, part, setText } from "../shared/dom.js";
import { firstCharacters } from "../shared/offsets.js";
import { counted, namePages, number } from "../shared/wording.js";

/** @typedef {import("../shared/conversion.js").Result} Result */
/** @typedef {import("./entry.js").Entry} Entry */

/** The list is for checking a decision, and a long one would only slow the page. */
const MOST_OMISSIONS = 500;
const LONGEST_OMISSION = 600;
/** After its fact, a notice may give advice in the command's words, and then name its pages. */
const ADVICE = /(?:;.*?)?( \([^()]*\))?\.$/;
/** These notices go on in what follows the list: the blocks in doubt, or a menu. */
const LAST_CODES = ["check-pages", "guessed-encoding"];

export class ResultPanel {
  /** @type {Result | undefined} */
  #result;
  #view;
  #options;

  /**
   * @param {HTMLElement} view
   * @param {import("./options.js").OptionsForm} options
   */
  constructor(view, options) {
    this.#view = view;
    this.#options = options;
    part(view, "omissions").addEventListener("toggle", () => this.#listOmissions());
  }

  /** @param {Entry | undefined} entry */
  show(entry) {
    const result = entry?.success?.result;
    setText(part(this.#view, "name"), entry?.label ?? "Result");
    setText(part(this.#view, "remark"), entry?.remark ?? "");
    part(this.#view, "outdated").hidden = !result || Boolean(entry.current) || entry.busy;
    part(this.#view, "result").classList.toggle("outdated", Boolean(result && !entry.current));
    this.#showTokens(entry?.success);
    if (result === this.#result) return;
    this.#result = result;
    const { notices = [], omissions = [] } = result ?? {};
    const items = notices
      .toSorted((a, b) => Number(LAST_CODES.includes(a.code)) - Number(LAST_CODES.includes(b.code)))
      .map((notice) => element("li", {}, this.#word(notice)));
    part(this.#view, "notices").replaceChildren(...items);
    part(this.#view, "omissions").hidden = !omissions.length;
    setText(part(this.#view, "omission-count"), counted(omissions.length, "item"));
    this.#listOmissions();
  }

  /** @param {Result["notices"][number]} notice */
  #word({ code, message }) {
    const advice = this.#options.adviceFor(code);
    return advice ? message.replace(ADVICE, `$1; ${advice} to keep that.`) : message;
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

  /** @param {Entry["success"]} success */
  #showTokens(success) {
    const { result, tokens } = success ?? {};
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
