// Keeps a form's settings in the address's fragment, which never holds anything of a document.
// Links are a stored format: every name and value that a release wrote must keep its meaning.

import { copy, part, setText } from "./dom.js";

/** @typedef {HTMLInputElement | HTMLSelectElement} Control */

const VERSION = 1;
const NOT_UNDERSTOOD =
  "This link is damaged or from a newer tabdown, so some of its settings were not applied.";

/** @param {HTMLFormElement} form */
const controlsOf = (form) =>
  /** @type {Control[]} */ (Array.from(form.querySelectorAll("[data-setting]")));

/**
 * The form gets a "change" event when a link has changed it.
 *
 * @param {HTMLElement} view
 * @param {HTMLFormElement} form
 */
export function useSettingsLink(view, form) {
  const status = part(view, "link-status");
  const addressOf = () => `${location.origin}${location.pathname}#${writeSettings(form)}`;

  function remember() {
    const isPlain = controlsOf(form).every((control) => read(control) === defaultOf(control));
    if (view.isConnected) history.replaceState(null, "", isPlain ? location.pathname : addressOf());
    setText(status, "");
  }

  view.addEventListener("show", () => {
    const link = new URLSearchParams(location.hash.slice(1));
    if (!link.has("v")) return remember();
    const before = writeSettings(form);
    const isUnderstood = readSettings(link, form);
    const isChanged = writeSettings(form) !== before;
    if (isChanged) form.dispatchEvent(new Event("change"));
    const taken = isChanged ? "Settings were taken from the address." : "";
    setText(status, isUnderstood ? taken : NOT_UNDERSTOOD);
  });
  for (const control of controlsOf(form)) {
    // A number takes effect as it is typed, well before its "change".
    control.addEventListener(control.type === "number" ? "input" : "change", remember);
  }
  part(view, "copy-link").addEventListener("click", async () => {
    history.replaceState(null, "", addressOf());
    setText(status, (await copy(addressOf(), "a link to these settings")).message);
  });
}

/**
 * A setting that is younger than the format is left out at its default, so that older releases
 * still open such a link.
 *
 * @param {HTMLFormElement} form
 */
function writeSettings(form) {
  const link = new URLSearchParams({ v: String(VERSION) });
  for (const control of controlsOf(form)) {
    const value = read(control);
    const isImplied = control.dataset.setting === "added" && value === defaultOf(control);
    if (accepts(control, value) && !isImplied) link.set(control.name, value);
  }
  return link.toString();
}

/**
 * @param {URLSearchParams} link
 * @param {HTMLFormElement} form
 * @returns {boolean} Whether all of it was understood.
 */
function readSettings(link, form) {
  if (link.get("v") !== String(VERSION)) return false;
  let applied = 1;
  for (const control of controlsOf(form)) {
    const given = link.get(control.name);
    const isUsable = given !== null && accepts(control, given);
    const value = isUsable ? given : defaultOf(control);
    if (isSwitch(control)) control.checked = value === "1";
    else control.value = value;
    applied += Number(isUsable);
  }
  return applied === [...link].length;
}

/** @param {Control} control */
const read = (control) => (isSwitch(control) ? String(Number(control.checked)) : control.value);

/** @param {Control} control */
function defaultOf(control) {
  if (control instanceof HTMLSelectElement) return control.options[0].value;
  return isSwitch(control) ? String(Number(control.defaultChecked)) : control.defaultValue;
}

/**
 * @param {Control} control
 * @param {string} value
 */
function accepts(control, value) {
  if (control instanceof HTMLSelectElement) {
    return Array.from(control.options).some((option) => option.value === value);
  }
  return (isSwitch(control) ? /^[01]$/ : /^\d+$/).test(value);
}

/**
 * @param {Control} control
 * @returns {control is HTMLInputElement & { type: "checkbox" }}
 */
const isSwitch = (control) => control.type === "checkbox";
