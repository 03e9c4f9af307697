// Readies the workers while nobody needs them. A browser optimises code only after it has run.

import { assetUrl } from "./config.js";
import { pool, wantedWorkers } from "./pool.js";

/** @typedef {import("./python.js").Python} Python */
/** @typedef {{ name: string, bytes: Uint8Array }} Exercise */

/** The commonest formats, whose readers are imported while the user is still choosing a file. */
const PRELOADED_READERS = ["pdf", "docx", "html", "text"];
/** How often each is converted. Each is quick, so a file that arrives meanwhile hardly waits. */
const EXERCISES = {
  "samples/report.pdf": 4,
  "samples/memo.docx": 3,
  "samples/news-page.html": 3,
  "exercises/income-statement.pdf": 10,
  "exercises/paper-with-tables.pdf": 10,
  "exercises/contract.pdf": 8,
  "exercises/mathematics.pdf": 6,
  "exercises/policy-tagged.pdf": 6,
};
const PAUSE_MS = 500;

/** @param {Python} member */
export async function preload(member) {
  for (const format of PRELOADED_READERS) await member.ask({ kind: "preload", format });
}

/** A worker that cannot be started is done without. */
export async function fillPool() {
  while (pool.members.length < wantedWorkers()) {
    try {
      await pool.grow(preload);
    } catch {
      return;
    }
  }
}

/** They are fetched whether or not they come to be used, as with all else. */
export async function fetchExercises() {
  const fetched = Object.entries(EXERCISES).map(async ([name, times]) => {
    const bytes = new Uint8Array(await (await fetch(assetUrl(`static/${name}`))).arrayBuffer());
    return Array.from({ length: times }, () => ({ name, bytes }));
  });
  return (await Promise.all(fetched).catch(() => [])).flat();
}

/**
 * Also each worker that later replaces one that was ended, as by Cancel.
 *
 * @param {Exercise[]} exercises
 */
export async function warmUp(exercises) {
  const cold = new Set(pool.members);
  const exerciseCold = async () => {
    const members = [...cold];
    cold.clear();
    if (!members.length || !exercises.length) return;
    for (const { name, bytes } of exercises) {
      await whenIdle(members, { kind: "convert", name, options: {} }, bytes);
    }
    await whenIdle(members, { kind: "preload_glyphs" });
  };
  // After a failure no more is tried: an exercise that ends its worker would end the next one too.
  let warming = exerciseCold();
  for (const member of pool.members) {
    member.addEventListener("change", () => {
      if (!member.ready) return;
      cold.add(member);
      warming = warming.then(exerciseCold);
      warming.catch(() => {});
    });
  }
  await warming.catch(() => {});
  document.body.dataset.workers = String(pool.members.length);
}

/**
 * @param {Python[]} members
 * @param {{ kind: string, [field: string]: unknown }} request
 * @param {Uint8Array} [bytes]
 */
async function whenIdle(members, request, bytes) {
  while (!pool.isIdle) await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
  // Asking one that is not running would start it, and nothing may be fetched for an exercise.
  const running = members.filter((each) => each.ready);
  await Promise.all(running.map((each) => each.ask(request, { bytes: bytes?.slice() })));
}
