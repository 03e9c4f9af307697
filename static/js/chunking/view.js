// The chunking page: takes text, has Python cut it, and shows the chunks.

import { checkFile, convertFile } from "../shared/conversion.js";
import { download, part, reveal, setText } from "../shared/dom.js";
import { onDrop, onPick } from "../shared/drops.js";
import { receive } from "../shared/hand-over.js";
import { askBeforeLeaving } from "../shared/leaving.js";
import { python } from "../shared/python.js";
import { useSettingsLink } from "../shared/settings-link.js";
import { goTo } from "../shared/views.js";
import { counted } from "../shared/wording.js";
import { Activity } from "./activity.js";
import { ChunkText } from "./chunk-text.js";
import { drawHistogram } from "./histogram.js";
import { NO_TEXT, Source } from "./source.js";

/** @typedef {import("../shared/drops.js").Picked} Picked */

/** Typing pauses for about this long between thoughts, not between keys. */
const TYPING_PAUSE_MS = 250;

/**
 * @param {HTMLElement} view
 * @param {(picked: Picked[]) => void} convert Adds files to the converter's list.
 */
export function startChunking(view, convert) {
  const form = part(view, "settings", HTMLFormElement);
  const encodingMenu = part(view, "encoding", HTMLSelectElement);
  const display = new ChunkText(view);
  const activity = new Activity(view);
  const source = new Source(view, { onEdit: () => cut(TYPING_PAUSE_MS), onRestore: load });
  /** @type {import("./chunk-text.js").Chunk[]} */
  let chunks = [];
  /** @type {Picked[]} */
  let opened = [];

  function cut(delay = 0) {
    const { name, markdown, spans } = source.text;
    if (!name) offerConverter([]);
    if (!markdown) {
      activity.stop();
      return activity.report("idle", "");
    }
    activity.perform("Cutting…", async (signal) => {
      if (delay) await new Promise((resolve) => setTimeout(resolve, delay));
      const { size, overlap, unit, strategy, encoding } = Object.fromEntries(new FormData(form));
      const [limit, shared] = [size, overlap].map((value) => Math.floor(Number(value)));
      const settings = { size: limit, overlap: shared, unit, strategy };
      ({ chunks } = await python.ask(
        { kind: "chunk", settings, encoding, spans, typed: !name },
        {
          bytes: new TextEncoder().encode(markdown),
          signal,
          onMessage: ({ done, total }) => activity.onProgress(done, total),
        },
      ));
      display.show(markdown, chunks);
      const sizes = chunks.map(({ tokens, text }) =>
        unit === "tokens" ? tokens : [...text].length,
      );
      drawHistogram(view, sizes, limit, String(unit));
      activity.report("done", `${counted(chunks.length, "chunk")}.`);
    });
  }

  /** @param {import("./source.js").Text} text */
  function load(text) {
    source.load(text);
    offerConverter([]);
    cut();
  }

  /**
   * The converter has what this page lacks: options, passwords and OCR.
   *
   * @param {Picked[]} picked
   */
  function offerConverter(picked, notices = "") {
    opened = picked;
    part(view, "converter-offer").hidden = !picked.length;
    setText(part(view, "notices"), notices);
  }

  /** @param {Picked[]} picked */
  function open(picked) {
    load(NO_TEXT);
    reveal(part(view, "result"));
    activity.perform("Converting…", async (signal) => {
      try {
        const { downloadName, markdown, spans, notices } = await convertOne(picked, signal);
        load({ name: downloadName, markdown, spans });
        if (notices.length) offerConverter(picked, notices.map(({ message }) => message).join(" "));
      } catch (error) {
        if (!signal.aborted) offerConverter(picked);
        throw error;
      }
    });
  }

  /**
   * @param {Picked[]} picked
   * @param {AbortSignal} signal
   */
  async function convertOne(picked, signal) {
    if (picked.length !== 1) throw new Error("This page takes one file at a time.");
    const [{ file }] = picked;
    const refusal = checkFile(file);
    if (refusal) throw refusal;
    /** @type {import("../shared/conversion.js").Result[]} */
    const results = [];
    const hooks = { onProgress: activity.onProgress, onResult: results.push.bind(results) };
    await convertFile(file, {}, signal, hooks);
    return results[0];
  }

  useSettingsLink(view, form);
  view.addEventListener("show", () => {
    const parcel = receive();
    if (!parcel) return;
    encodingMenu.value = parcel.encoding;
    encodingMenu.dispatchEvent(new Event("change"));
    load(parcel);
    reveal(part(view, "result"));
  });
  onPick(part(view, "picker", HTMLInputElement), open);
  onDrop(view, open);
  // Without text there is nothing to cut again, and a file that is being converted must go on.
  const followSettings = () => source.text.markdown && cut();
  form.addEventListener("input", followSettings);
  form.addEventListener("change", ({ target }) => target === form && followSettings());
  form.addEventListener("submit", (event) => event.preventDefault());
  part(view, "clear").addEventListener("click", () => {
    source.clear();
    cut();
  });
  part(view, "to-converter").addEventListener("click", () => {
    goTo("index.html");
    convert(opened);
  });
  part(view, "export").addEventListener("click", () => {
    const lines = chunks.map((chunk) => `${JSON.stringify(chunk)}\n`);
    const name = source.text.name.replace(/\.md$/, "") || "chunks";
    download(`${name}.jsonl`, lines, "application/jsonl");
    source.text.unsaved = false;
  });
  askBeforeLeaving(() => Boolean(source.text.unsaved));
  return { complain: (/** @type {string} */ message) => activity.complain(message) };
}
