// Numbers and page lists as they read in a sentence.

/** @param {number} value */
export const number = (value) => value.toLocaleString("en");

/**
 * @param {number} count
 * @param {string} noun One whose plural is regular.
 */
export const counted = (count, noun) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;

/** Beyond this many, only the first and last page are named. */
const MOST_PAGES_LISTED = 4;

/** @param {number[]} pages In order. */
export function namePages(pages) {
  if (pages.length <= 1) return pages.length ? `page ${pages[0]}` : "";
  if (pages.length <= MOST_PAGES_LISTED) return `pages ${pages.join(", ")}`;
  return `${pages.length} pages from ${pages[0]} to ${pages.at(-1)}`;
}
