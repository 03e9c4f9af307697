// The converter page: ties its inputs, its batch and its panels together.

import { part, setText } from "../shared/dom.js";
import { python } from "../shared/python.js";
import { useSettingsLink } from "../shared/settings-link.js";
import { setState } from "../shared/views.js";
import { Batch, Entry } from "./batch.js";
import { FileList } from "./file-list.js";
import { listenForInput } from "./inputs.js";
import { OcrOffer } from "./ocr-offer.js";
import { OptionsForm } from "./options.js";
import { ResultPanel } from "./result.js";
import { SourceView } from "./source-view.js";
import { showStatus } from "./status.js";

/** Most files convert within this, and a progress bar for them would only flicker and cost time. */
const BLINK_MS = 120;

/** @param {HTMLElement} view */
export function startConverter(view) {
  const options = new OptionsForm(view);
  const list = new FileList(view, select);
  const passwordForm = part(view, "password-form", HTMLFormElement);
  const password = part(view, "password", HTMLInputElement);
  /** @type {Entry | undefined} */
  let selected;
  let refreshQueued = false;
  let showsWork = false;
  let blinkTimer = 0;

  const batch = new Batch(options, (entry) => {
    list.update(entry);
    // One refresh serves all the files that change together.
    if (!refreshQueued) queueMicrotask(refresh);
    refreshQueued = true;
  });
  const panels = [new ResultPanel(view), new SourceView(view), new OcrOffer(view, batch)];

  function refresh() {
    refreshQueued = false;
    if (!selected) return;
    if (!batch.entries.some((each) => each.busy)) {
      clearTimeout(blinkTimer);
      blinkTimer = 0;
      showsWork = false;
    } else if (!showsWork) {
      setState(view, "working");
      blinkTimer ||= setTimeout(() => {
        showsWork = true;
        refresh();
      }, BLINK_MS);
      return;
    }
    draw(selected);
  }

  /** @param {Entry} entry */
  function draw(entry) {
    setText(part(view, "name"), entry.path);
    options.showFor(entry);
    for (const panel of panels) panel.show(entry);
    const asksAgain = passwordForm.hidden;
    passwordForm.hidden = !entry.error?.code.startsWith("password-");
    if (asksAgain && !passwordForm.hidden) password.focus();
    const { entries } = batch;
    list.enableDownloads(entries.some((each) => each.result) && !entries.some((each) => each.busy));
    showStatus(view, entries, entry);
  }

  /** @param {Entry} entry */
  function select(entry) {
    selected = entry;
    list.mark(entry);
    options.pages.value = entry.own.pages;
    password.value = "";
    refresh();
  }

  /** @param {Partial<Entry["own"]>} changes */
  function convertAgain(changes) {
    if (!selected) return;
    Object.assign(selected.own, changes);
    selected.ocr.accepted = []; // The offer was for other pages.
    batch.convert([selected]);
  }

  listenForInput(view, (picked) => {
    if (!picked.length) return setText(part(view, "alert"), "That folder holds no files.");
    const entries = picked.map((each) => new Entry(each));
    // A range typed before the first file is meant for it; later ones belong to their own file.
    for (const entry of selected ? [] : entries) entry.own.pages = options.pages.value;
    view.classList.add("has-files");
    batch.replace(entries);
    list.replace(entries);
    batch.convert(entries);
    select(entries[0]);
  });

  options.form.addEventListener("change", ({ target }) => {
    if (target === options.pages) convertAgain({ pages: options.pages.value });
    else if (target === options.encodingMenu) for (const entry of batch.entries) batch.count(entry);
    else batch.convert(batch.entries.filter((entry) => options.applies(target, entry.format)));
  });
  passwordForm.addEventListener("submit", (event) => {
    event.preventDefault();
    convertAgain({ password: password.value });
    password.value = "";
  });
  part(view, "cancel").addEventListener("click", () => batch.cancel());
  part(view, "retry").addEventListener("click", () => {
    batch.convert(batch.entries.filter((entry) => entry.state === "cancelled"));
  });
  python.addEventListener("change", refresh);
  useSettingsLink(view, options.form);
}
