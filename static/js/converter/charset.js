// The menu that overrules a guess at one document's character set.

import { element, part } from "../shared/dom.js";

/** The notice and the refusal that call for it. */
const CHARSET_CODES = ["guessed-encoding", "not-text"];
const CHARSETS = {
  Unicode: ["utf-8", "utf-16le", "utf-16be"],
  "Western European": ["windows-1252", "iso-8859-15", "macintosh", "cp850"],
  "Central European": ["windows-1250", "iso-8859-2", "cp852"],
  Baltic: ["windows-1257", "iso-8859-13"],
  Cyrillic: ["windows-1251", "koi8-r", "koi8-u", "ibm866", "iso-8859-5"],
  Greek: ["windows-1253", "iso-8859-7"],
  Turkish: ["windows-1254"],
  Hebrew: ["windows-1255", "iso-8859-8"],
  Arabic: ["windows-1256", "iso-8859-6"],
  Vietnamese: ["windows-1258"],
  Thai: ["windows-874"],
  Japanese: ["shift_jis", "euc-jp", "iso-2022-jp"],
  Chinese: ["gb18030", "big5"],
  Korean: ["euc-kr"],
};

export class CharsetMenu {
  #row;
  #menu;

  /**
   * @param {HTMLElement} view
   * @param {import("./documents.js").Documents} documents
   */
  constructor(view, documents) {
    this.#row = part(view, "charset-row");
    this.#menu = part(view, "charset", HTMLSelectElement);
    for (const [label, names] of Object.entries(CHARSETS)) {
      this.#menu.append(element("optgroup", { label }, ...names.map((name) => new Option(name))));
    }
    this.#menu.addEventListener("change", () => {
      const { selected } = documents;
      if (selected) documents.setOwn(selected, { charset: this.#menu.value || null });
    });
  }

  /** @param {import("./entry.js").Entry | undefined} entry */
  show(entry) {
    const said = [entry?.error, ...(entry?.success?.result.notices ?? [])];
    const isGuessed = said.some((each) => each && CHARSET_CODES.includes(each.code));
    // It stays until the text has changed back, so that it keeps the focus.
    const isChosen = entry?.own.charset || entry?.success?.settings.charset;
    this.#row.hidden = !isGuessed && !isChosen;
    this.#menu.value = entry?.own.charset ?? "";
  }
}
