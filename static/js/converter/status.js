// Says how the work stands: to the eye, to screen readers, and in `<body data-state>`.

import { part, setText } from "../shared/dom.js";
import { python } from "../shared/python.js";
import { setState } from "../shared/views.js";
import { counted, number } from "../shared/wording.js";

/** @typedef {import("./batch.js").Entry} Entry */

/** Progress is put into words in quarters, since a screen reader would lag behind each page. */
const SPOKEN_STEP_PERCENT = 25;

/**
 * @param {HTMLElement} view
 * @param {Entry[]} entries
 * @param {Entry} selected
 */
export function showStatus(view, entries, selected) {
  const tally = { waiting: 0, working: 0, done: 0, error: 0, cancelled: 0 };
  for (const entry of entries) tally[entry.state]++;
  const busy = tally.waiting + tally.working;
  const working = entries.find((entry) => entry.state === "working");
  const steps = working?.progress;
  const recognising = Boolean(working?.ocr.accepted.length);
  const partDone = steps?.total ? steps.done / steps.total : 0;
  const share = (entries.length - busy + partDone) / entries.length;

  part(view, "activity").hidden = !busy;
  const bar = part(view, "progress", HTMLProgressElement);
  if (share) bar.value = share;
  else bar.removeAttribute("value");
  const byPage = steps && (recognising || (entries.length === 1 && selected.format === "pdf"));
  setText(
    part(view, "steps"),
    byPage ? `${number(steps.done)} of ${counted(steps.total, "page")}` : "",
  );
  setText(
    part(view, "status"),
    busy ? describeProgress(share, recognising) : describeOutcome(tally),
  );
  setText(part(view, "alert"), selected.ocr.problem || (selected.error?.message ?? ""));
  part(view, "retry").hidden = selected.state !== "cancelled";
  setState(view, busy ? "working" : tally.done ? "done" : tally.error ? "error" : "idle");
}

/**
 * @param {number} share
 * @param {boolean} recognising
 */
function describeProgress(share, recognising) {
  if (!python.ready) return "Starting the converter…";
  const percent = Math.floor((100 * share) / SPOKEN_STEP_PERCENT) * SPOKEN_STEP_PERCENT;
  const doing = recognising ? "Reading with OCR…" : "Converting…";
  return percent ? `${doing} ${percent}%` : doing;
}

/** @param {Record<Entry["state"], number>} tally */
function describeOutcome({ done, error, cancelled }) {
  if (done + error + cancelled === 1) return done ? "Converted." : cancelled ? "Cancelled." : "";
  const parts = [
    `${counted(done, "file")} converted`,
    error && `${number(error)} failed`,
    cancelled && `${number(cancelled)} cancelled`,
  ];
  return `${parts.filter(Boolean).join(", ")}.`;
}
