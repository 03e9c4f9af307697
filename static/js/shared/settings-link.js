// A link that holds a form's settings in its fragment, and nothing of any document.
// Links are a stored format: every name and value that a release wrote must keep its meaning.

import { copy, part } from "./dom.js";

const VERSION = 1;

/** @param {HTMLFormElement} form */
const settingsOf = (form) =>
  /** @type {NodeListOf<HTMLInputElement | HTMLSelectElement>} */ (
    form.querySelectorAll("[data-setting]")
  );

/**
 * Wires up a view's "Copy link" button, and applies the link that the page was opened with.
 *
 * @param {HTMLElement} view
 * @param {HTMLFormElement} form
 */
export function useSettingsLink(view, form) {
  const status = part(view, "link-status");
  part(view, "copy-link").addEventListener("click", async () => {
    const url = new URL(location.pathname, location.origin);
    url.hash = writeSettings(form);
    history.replaceState(history.state, "", url);
    status.textContent = await copy(url.href, "a link to these settings");
  });
  const apply = () => {
    const link = new URLSearchParams(location.hash.slice(1));
    if (!view.isConnected || !link.has("v")) return;
    status.textContent = readSettings(link, form)
      ? "Settings were taken from the link."
      : "This link is damaged or from a newer tabdown, so some of its settings were not applied.";
    form.dispatchEvent(new Event("change"));
  };
  addEventListener("hashchange", apply);
  apply();
}

/** @param {HTMLFormElement} form */
function writeSettings(form) {
  const link = new URLSearchParams({ v: String(VERSION) });
  for (const control of settingsOf(form)) {
    const value = isSwitch(control) ? String(Number(control.checked)) : control.value;
    link.set(control.name, value);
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
  for (const control of settingsOf(form)) {
    const value = link.get(control.name);
    if (value === null || !accepts(control, value)) continue;
    if (isSwitch(control)) control.checked = value === "1";
    else control.value = value;
    applied++;
  }
  return applied === [...link].length;
}

/**
 * @param {HTMLInputElement | HTMLSelectElement} control
 * @param {string} value
 */
function accepts(control, value) {
  if (control instanceof HTMLSelectElement) {
    return Array.from(control.options).some((option) => option.value === value);
  }
  return (control.type === "checkbox" ? /^[01]$/ : /^\d+$/).test(value);
}

/**
 * @param {HTMLInputElement | HTMLSelectElement} control
 * @returns {control is HTMLInputElement & { type: "checkbox" }}
 */
const isSwitch = (control) => control.type === "checkbox";
