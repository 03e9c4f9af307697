// The counting worker. It is apart from Python's, so that a count never holds up a conversion.

import { loadCounter } from "./token-counter.js";

addEventListener("message", async ({ data: { id, texts, encoding } }) => {
  try {
    postMessage({ id, counts: texts.map(await loadCounter(encoding)) });
  } catch {
    postMessage({ id, counts: null });
  }
});
