// Reads files. A browser cannot read one again once it has been moved, renamed or edited, so the
// bytes of those in use are kept while there is room.

import { Refusal } from "./refusal.js";

/** An eighth of what a tab can have. */
const MOST_KEPT_BYTES = 256 * 1024 * 1024;
/** Beside converting a larger file, the wait for its bytes is nothing. */
const MOST_READ_AHEAD = 4 * 1024 * 1024;

/** @type {WeakMap<File, Uint8Array>} */
const kept = new WeakMap();
let keptBytes = 0;
/** @type {FinalizationRegistry<number>} */
const freed = new FinalizationRegistry((length) => {
  keptBytes -= length;
});

/**
 * @param {File} file
 * @returns {Promise<Uint8Array>} The caller's own copy.
 */
export async function readBytes(file) {
  const bytes = kept.get(file) ?? new Uint8Array(await file.arrayBuffer().catch(unreadable));
  if (!kept.has(file) && claimRoom(file, bytes.length)) kept.set(file, bytes);
  return kept.has(file) ? bytes.slice() : bytes;
}

/** @param {File} file One that is next in turn. A failure shows when that turn comes. */
export function readAhead(file) {
  if (file.size <= MOST_READ_AHEAD && !kept.has(file)) readBytes(file).catch(() => {});
}

/** @type {(file: File, length: number) => boolean} The room is free again once the file is gone. */
export function claimRoom(file, length) {
  if (keptBytes + length > MOST_KEPT_BYTES) return false;
  keptBytes += length;
  freed.register(file, length);
  return true;
}

/** @returns {never} */
function unreadable() {
  const message = "This file could not be read, perhaps because it has changed; choose it again.";
  throw new Refusal("unreadable", message);
}
