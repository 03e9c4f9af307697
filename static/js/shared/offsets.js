// Python counts characters, and JavaScript counts UTF-16 units: an emoji is one or two.

const ASTRAL = /[\u{10000}-\u{10ffff}]/gu;

/**
 * @param {string} text
 * @returns {(offset: number) => number} From an offset of Python's to an index into `text`.
 */
export function indexer(text) {
  const offsets = Array.from(text.matchAll(ASTRAL), (match, before) => match.index - before);
  return (offset) => {
    let [low, high] = [0, offsets.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (offsets[middle] < offset) low = middle + 1;
      else high = middle;
    }
    return offset + low;
  };
}

/**
 * @param {string} text
 * @param {number} characters
 */
export function firstCharacters(text, characters) {
  if (text.length <= characters) return text;
  return text.slice(0, indexer(text.slice(0, 2 * characters))(characters));
}
