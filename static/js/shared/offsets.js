// Python counts characters, and JavaScript counts UTF-16 units: an emoji is one or two.

const ASTRAL = /[\u{10000}-\u{10ffff}]/gu;

/**
 * From an offset of Python's to an index into `text`, and with `back` the other way.
 *
 * @param {string} text
 */
export function indexer(text) {
  const indices = Array.from(text.matchAll(ASTRAL), (match) => match.index);
  const offsets = indices.map((index, before) => index - before);
  return Object.assign((/** @type {number} */ offset) => offset + countBelow(offsets, offset), {
    back: (/** @type {number} */ index) => index - countBelow(indices, index),
  });
}

/**
 * @param {number[]} ascending
 * @param {number} limit
 */
function countBelow(ascending, limit) {
  let [low, high] = [0, ascending.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (ascending[middle] < limit) low = middle + 1;
    else high = middle;
  }
  return low;
}

/**
 * @param {string} text
 * @param {number} characters
 */
export function firstCharacters(text, characters) {
  if (text.length <= characters) return text;
  return text.slice(0, indexer(text.slice(0, 2 * characters))(characters));
}
