// The chunking page: takes text, has Python cut it, and shows the chunks.

import { config } from "../shared/config.js";
import { checkFile, convertFile } from "../shared/conversion.js";
import { download, part, setText } from "../shared/dom.js";
import { onDrop, onPick } from "../shared/drops.js";
import { receive } from "../shared/hand-over.js";
import { firstCharacters } from "../shared/offsets.js";
import { CANCELLED, python } from "../shared/python.js";
import { useSettingsLink } from "../shared/settings-link.js";
import { setState } from "../shared/views.js";
import { counted } from "../shared/wording.js";
import { ChunkText } from "./chunk-text.js";
import { drawHistogram } from "./histogram.js";

/** @typedef {import("./chunk-text.js").Chunk} Chunk */

/** Typing pauses for about this long between thoughts, not between keys. */
const TYPING_PAUSE_MS = 250;

/** @param {HTMLElement} view */
export function startChunking(view) {
  const form = part(view, "settings", HTMLFormElement);
  const textarea = part(view, "text", HTMLTextAreaElement);
  const bar = part(view, "progress", HTMLProgressElement);
  const display = new ChunkText(view);
  /** @type {import("../shared/hand-over.js").Parcel} */
  let source = { name: "", markdown: "", spans: [] };
  /** @type {Chunk[]} */
  let chunks = [];
  let work = new AbortController();
  let converting = false;
  let typingTimer = 0;

  /** @type {(state: import("../shared/views.js").State, status: string, alert?: string) => void} */
  function report(state, status, alert = "") {
    part(view, "activity").hidden = state !== "working";
    part(view, "export", HTMLButtonElement).disabled = state !== "done";
    if (state !== "working") part(view, "outcome").hidden = state !== "done";
    setText(part(view, "status"), status);
    setText(part(view, "alert"), alert);
    setState(view, state);
  }

  /**
   * Runs one piece of work in the place of any before it.
   *
   * @param {string} status
   * @param {(signal: AbortSignal) => Promise<void>} task
   */
  async function perform(status, task) {
    stop();
    const { signal } = work;
    bar.removeAttribute("value");
    report("working", status);
    try {
      await task(signal);
    } catch (error) {
      if (signal.aborted) return;
      converting = false;
      report("error", "", /** @type {Error} */ (error).message);
    }
  }

  /** @param {unknown} [reason] */
  function stop(reason) {
    clearTimeout(typingTimer);
    work.abort(reason);
    work = new AbortController();
    converting = false;
  }

  /** @type {(done: number, total: number) => void} */
  const onProgress = (done, total) => {
    bar.value = total ? done / total : 0;
  };

  function cut() {
    if (converting) return; // The file's text is cut as soon as it is there.
    const { markdown, spans } = source;
    if (!markdown) {
      stop();
      return report("idle", "");
    }
    perform("Cutting…", async (signal) => {
      const { size, overlap, unit, strategy, encoding } = Object.fromEntries(new FormData(form));
      const [limit, shared] = [size, overlap].map((value) => Math.floor(Number(value)));
      const settings = { size: limit, overlap: shared, unit, strategy };
      ({ chunks } = await python.ask(
        { kind: "chunk", settings, encoding, spans, typed: !source.name },
        {
          bytes: new TextEncoder().encode(markdown),
          signal,
          onMessage: ({ done, total }) => onProgress(done, total),
        },
      ));
      display.show(markdown, chunks);
      const sizes = chunks.map(({ tokens, text }) =>
        unit === "tokens" ? tokens : [...text].length,
      );
      drawHistogram(view, sizes, limit, String(unit));
      report("done", `${counted(chunks.length, "chunk")}.`);
    });
  }

  /** @param {typeof source} parcel */
  function load(parcel) {
    stop();
    source = parcel;
    const shown = firstCharacters(parcel.markdown, config.limits.shown_characters);
    textarea.value = shown;
    textarea.readOnly = shown.length < parcel.markdown.length;
    part(view, "shortened").hidden = !textarea.readOnly;
    part(view, "notices").textContent = "";
    cut();
  }

  /** @param {import("../shared/drops.js").Picked[]} picked */
  function open(picked) {
    perform("Converting…", async (signal) => {
      if (picked.length !== 1) throw new Error("This page takes one file at a time.");
      const [{ file }] = picked;
      const refusal = checkFile(file);
      if (refusal) throw refusal;
      /** @type {import("../shared/conversion.js").Result[]} */
      const results = [];
      converting = true;
      await convertFile(file, {}, signal, { onProgress, onResult: (each) => results.push(each) });
      const [{ downloadName, markdown, spans, notices }] = results;
      load({ name: downloadName, markdown, spans });
      part(view, "notices").textContent = notices.map(({ message }) => message).join(" ");
    });
  }

  view.addEventListener("show", () => {
    const parcel = receive();
    if (parcel) load(parcel);
  });
  textarea.addEventListener("input", () => {
    stop();
    source = { name: "", markdown: textarea.value, spans: [] };
    report("working", "Cutting…");
    typingTimer = setTimeout(cut, TYPING_PAUSE_MS);
  });
  onPick(part(view, "picker", HTMLInputElement), open);
  onDrop(view, open);
  form.addEventListener("input", cut);
  form.addEventListener("change", ({ target }) => target === form && cut());
  form.addEventListener("submit", (event) => event.preventDefault());
  part(view, "clear").addEventListener("click", () => load({ name: "", markdown: "", spans: [] }));
  part(view, "cancel").addEventListener("click", () => {
    stop(CANCELLED);
    report("idle", "Cancelled.");
  });
  part(view, "export").addEventListener("click", () => {
    const lines = chunks.map((chunk) => `${JSON.stringify(chunk)}\n`);
    download(`${source.name.replace(/\.md$/, "") || "chunks"}.jsonl`, lines, "application/jsonl");
  });
  useSettingsLink(view, form);
}
