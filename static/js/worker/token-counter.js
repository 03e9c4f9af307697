// Exact token counts, for the counting worker and for the chunker in Python.

/** Text that spells a special token counts as ordinary text. */
const NO_SPECIAL_TOKENS = { disallowedSpecial: new Set() };

/**
 * @param {string} encoding
 * @returns {Promise<(text: string) => number>}
 */
export async function loadCounter(encoding) {
  const { countTokens } = await import(`../../../gpt-tokenizer/encoding/${encoding}.js`);
  return (text) => countTokens(text, NO_SPECIAL_TOKENS);
}
