// Starts the page. What is loaded, and in what order, never depends on a document.

import { startChunking } from "./chunking/view.js";
import { startConverter } from "./converter/view.js";
import { config } from "./shared/config.js";
import { part } from "./shared/dom.js";
import { prepareOffline } from "./shared/offline.js";
import { python } from "./shared/python.js";
import { countTokens } from "./shared/tokens.js";
import { setState, startViews, viewOf } from "./shared/views.js";

/** The commonest formats, whose readers are imported while the user is still choosing a file. */
const PRELOADED_READERS = ["pdf", "docx", "html", "text"];

const views = [viewOf("index.html"), viewOf("chunking.html")];
const starting = python.start();
startConverter(views[0]);
startChunking(views[1]);
startViews();
// A drop that no view takes would make the browser leave the page to open the file.
for (const type of /** @type {const} */ (["dragover", "drop"])) {
  addEventListener(type, (event) => {
    if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
  });
}

try {
  await starting;
  for (const format of PRELOADED_READERS) await python.ask({ kind: "preload", format });
  await Promise.all(config.encodings.map((encoding) => countTokens([], encoding)));
  await prepareOffline();
} catch (error) {
  for (const view of views) {
    part(view, "alert").textContent = /** @type {Error} */ (error).message;
    setState(view, "error");
  }
}
