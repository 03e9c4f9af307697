// Makes a file of what is pasted.

import { fromFiles } from "../shared/drops.js";

const BYTE_ORDER_MARK = "\ufeff";
/**
 * A declaration, or a first tag that has an attribute, holds another tag, or is closed again.
 * A line of chat, such as "<alice> hello", has none of these.
 */
const HTML_SOURCE = /^\s*<(?:[!?]|([a-z][\w-]*)(?:\s[^<>]*=|>\s*<[a-z]|[\s>].*<\/\1\s*>))/is;
const WEB_ADDRESS = /^\s*(?:https?:\/\/|www\.)\S+\s*$/i;

export const NOT_AN_ADDRESS =
  "That is the address of a page, and tabdown fetches nothing; open the page, " +
  "select all of it, copy that and paste it here.";

/** @param {DataTransfer} clipboard */
export const holdsAddress = (clipboard) =>
  !clipboard.files.length && WEB_ADDRESS.test(clipboard.getData("text/plain"));

/**
 * @param {DataTransfer} clipboard
 * @param {boolean} intoSourceBox There, source text is pasted as usual, to be edited first.
 */
export function fromClipboard(clipboard, intoSourceBox) {
  const [text, html] = [clipboard.getData("text/plain"), clipboard.getData("text/html")];
  // Source copied from an editor also comes as rich text: a coloured picture of that source.
  const isSource = HTML_SOURCE.test(text);
  if (html && text && !isSource) return fromText(html, "html");
  if (clipboard.files.length) return fromFiles(clipboard.files);
  if (intoSourceBox || !(text || html)) return [];
  return fromText(text || html, isSource || !text ? "html" : "txt");
}

/**
 * The mark overrules any character set that the pasted source declares.
 *
 * @param {string} text
 * @param {string} extension
 */
export const fromText = (text, extension) =>
  fromFiles([new File(text ? [BYTE_ORDER_MARK, text] : [], `pasted.${extension}`)]);
