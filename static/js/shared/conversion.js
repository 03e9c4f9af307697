// One file's way to Markdown: checked by name, type and size, then read and handed to Python.

import { config } from "./config.js";
import { readBytes } from "./file-bytes.js";
import { pool } from "./pool.js";
import { python } from "./python.js";
import { Refusal, sharedRefusal } from "./refusal.js";
import { Spread } from "./spreading.js";
import { joined, keepStock, stocksOf } from "./stocks.js";

/**
 * @typedef {[page: number, left: number, top: number, right: number, bottom: number]} Region
 * @typedef {[start: number, end: number, regions: Region[]]} Span
 * @typedef {number | [page: number, kind: string, ...rest: unknown[]]} Subject A page, or a patch.
 *
 * @typedef {object} Result
 * @property {string} format
 * @property {string} markdown
 * @property {string} downloadName
 * @property {{ page_count: number | null }} metadata
 * @property {{ code: string, message: string, pages: number[] }[]} notices
 * @property {{ reason: string, text: string, pages: number[] }[]} omissions
 * @property {{ title: string, start: number, end: number }[]} tables
 * @property {[name: string, size: number][]} pictures
 * @property {Uint8Array<ArrayBuffer>} bytes Those of the pictures, one after another.
 * @property {Span[]} spans
 * @property {[start: number, end: number][]} wholes Figures, and tables with their captions.
 * @property {{ unit: string, labels: Record<number, string> } | null} paging
 * @property {[reason: string, place: Region][]} doubts
 * @property {Subject[]} unread What OCR would add.
 *
 * @typedef {object} Hooks
 * @property {(done: number, total: number) => void} onProgress
 * @property {(markdown: string) => void} [onPreview] Gets the first pages of a long PDF.
 * @property {(result: Result) => void} onResult
 */

const MEGABYTE = 1024 * 1024;
/** A dot followed by digits, as in "2401.00123v2", is part of a name. */
const EXTENSION = /\.[a-z][a-z0-9]{0,7}$/;
const UNKNOWN_TYPES = ["", "application/octet-stream"];

/** @param {File} file */
const extensionOf = (file) => EXTENSION.exec(file.name.toLowerCase())?.[0] ?? "";

/**
 * What a file claims to be. Python decides by its bytes.
 *
 * @param {File} file
 */
export function claimedFormat(file) {
  const extension = extensionOf(file);
  return config.formats.find((format) =>
    extension ? format.extensions.includes(extension) : format.media_type === file.type,
  );
}

/**
 * Why a file cannot be converted, as far as that shows without reading it.
 *
 * @param {File} file
 * @returns {Refusal | undefined}
 */
export function checkFile(file) {
  const extension = extensionOf(file);
  const bytesDecide = extension
    ? config.sniffedExtensions.includes(extension)
    : UNKNOWN_TYPES.includes(file.type);
  if (!claimedFormat(file) && !bytesDecide) {
    const kind = extension || file.type;
    const message = `A ${kind} file cannot be converted; tabdown reads ${config.supported} files.`;
    return new Refusal("unsupported", message);
  }
  if (file.size > config.limits.file_mb * MEGABYTE) return sharedRefusal("too-large");
}

/**
 * @param {File} file
 * @param {Record<string, unknown>} options The keywords of `tabdown.convert`.
 * @param {AbortSignal} signal
 * @param {Hooks} hooks
 * @returns {Promise<string>} The text to count as "before", which comes after the result.
 */
export async function convertFile(file, options, signal, hooks) {
  try {
    return await pool.lend((lead) => convertWith(lead, file, options, signal, hooks));
  } catch (error) {
    // Between two stretches, the end of other work can take a worker's open file with it.
    if (/** @type {Refusal} */ (error)?.code !== "lost") throw error;
    return convertFile(file, options, signal, hooks);
  }
}

/**
 * @param {import("./python.js").Python} lead
 * @param {File} file
 * @param {Record<string, unknown>} options
 * @param {AbortSignal} signal
 * @param {Hooks} hooks
 */
async function convertWith(lead, file, options, signal, { onProgress, onPreview, onResult }) {
  /** @type {Spread | undefined} */
  let spread;
  /** @param {Result & { type: string, done: number, total: number, stretches: number[][] }} sent */
  const onMessage = (sent) => {
    if (sent.type === "partial") onResult(sent);
    else if (sent.type === "preview") onPreview?.(sent.markdown);
    else if (sent.type === "plan") spread = new Spread(sent.stretches, job);
    else if (!spread) onProgress(sent.done, sent.total);
  };
  const request = { name: file.name, options, previews: Boolean(onPreview) };
  const job = { file, options, signal, onProgress };
  /** @type {(kind: string, parts: ReturnType<typeof joined>) => Promise<any>} */
  const ask = (kind, { sizes, bytes }) =>
    lead.ask({ kind, ...request, stocks: sizes }, { bytes, signal, onMessage });
  try {
    let reply = await ask("convert", joined(stocksOf(file), await readBytes(file)));
    if (spread) reply = await ask("finish", joined(await spread.readWith(lead)));
    keepStock(file, reply.bytes);
    return reply.baseline;
  } catch (error) {
    spread?.stop();
    if (lead.ready) lead.ask({ kind: "close" }).catch(() => {});
    throw error;
  }
}

/**
 * @param {File} file
 * @param {Record<string, unknown>} options Those that its result was made with.
 * @returns {Promise<string[]>} Each of its tables as CSV.
 */
export async function readTables(file, options) {
  const { sizes, bytes } = joined(stocksOf(file), await readBytes(file));
  const request = { kind: "tables", name: file.name, options, stocks: sizes };
  return (await python.ask(request, { bytes })).tables;
}
