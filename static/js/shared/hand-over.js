// Passes a result to the chunking page through this tab's sessionStorage, never the address.

/**
 * @typedef {object} Parcel
 * @property {string} name
 * @property {string} markdown
 * @property {import("./conversion.js").Span[]} spans
 * @property {string} encoding The one that its tokens were counted in.
 */

const KEY = "tabdown.chunking";

/** @type {Parcel | undefined} */
let overflow;

/** @param {Parcel} parcel */
export function send(parcel) {
  try {
    sessionStorage.setItem(KEY, JSON.stringify(parcel));
  } catch {
    overflow = parcel; // Storage holds about five million characters, and can be turned off.
  }
}

/** @returns {Parcel | undefined} What was sent, once. */
export function receive() {
  const held = overflow;
  overflow = undefined;
  try {
    const stored = sessionStorage.getItem(KEY);
    sessionStorage.removeItem(KEY);
    return stored ? JSON.parse(stored) : held;
  } catch {
    return held;
  }
}
