// Small helpers for the page. Text only ever enters it as text nodes.

/**
 * The element under `root` with this `data-part`.
 *
 * @template {Element} [T=HTMLElement]
 * @param {ParentNode} root
 * @param {string} name
 * @param {new () => T} [type]
 * @returns {T}
 */
export function part(root, name, type) {
  const found = root.querySelector(`[data-part="${name}"]`);
  if (!(found instanceof (type ?? HTMLElement))) throw new Error(`The page has no ${name}`);
  return /** @type {T} */ (found);
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {...(Node | string)} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/**
 * Leaves equal text alone, so that a screen reader does not announce it again.
 *
 * @param {HTMLElement} target
 * @param {string} text
 */
export function setText(target, text) {
  if (target.textContent !== text) target.textContent = text;
}

/** Long enough for any browser to have started saving. */
const DOWNLOAD_LIFE_MS = 30_000;

/**
 * @param {string} name
 * @param {BlobPart[]} content
 * @param {string} type
 */
export function download(name, content, type) {
  const href = URL.createObjectURL(new Blob(content, { type }));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_LIFE_MS);
}

/**
 * Browsers let only a click copy, so text that is not ready yet is handed to them as a promise.
 *
 * @param {string | Promise<string>} text
 * @param {string} what Its name, for the message.
 */
export async function copy(text, what) {
  const type = "text/plain";
  const content = Promise.resolve(text).then((ready) => new Blob([ready], { type }));
  content.catch(() => {}); // Whoever promised the text says why it never came.
  try {
    await navigator.clipboard.write([new ClipboardItem({ [type]: content })]);
    return { copied: true, message: `Copied ${what}.` };
  } catch {
    return { copied: false, message: `The browser did not let this page copy ${what}.` };
  }
}

/**
 * Scrolls to a card unless its top is in the upper part of the window. On a phone, it seldom is.
 *
 * @param {HTMLElement} card
 */
export function reveal(card) {
  // Measuring now would force a layout before the rest of the page has changed.
  requestAnimationFrame(() => {
    const { top } = card.getBoundingClientRect();
    if (top < 0 || top > innerHeight / 2) card.scrollIntoView();
  });
}
