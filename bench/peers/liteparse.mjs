import init, { LiteParse } from "@llamaindex/liteparse-wasm";
import wasm from "../node_modules/@llamaindex/liteparse-wasm/pkg/liteparse_wasm_bg.wasm";
import { bytesOf, offer } from "./page.mjs";

await init({ module_or_path: wasm });
const parser = new LiteParse({
  outputFormat: "markdown",
  ocrEnabled: false,
  imageMode: "off",
  quiet: true,
  maxPages: 100_000, // Its default stops early on a long file.
});
offer(async (file) => (await parser.parse(await bytesOf(file))).text);
