import { createWorker } from "tesseract.js";
import { offer } from "./page.mjs";

// Its defaults, with its files from this folder in place of another site.
const folder = new URL("tesseract", location.href).href;
const worker = await createWorker("eng", undefined, {
  workerPath: `${folder}/worker.min.js`,
  corePath: folder,
  langPath: folder,
});
offer(async (file) => (await worker.recognize(file)).data.text);
