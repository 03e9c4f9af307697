import init, { toMarkdownBytes } from "@firecrawl/anydoc-wasm";
import wasm from "../node_modules/@firecrawl/anydoc-wasm/anydoc_wasm_bg.wasm";
import { bytesOf, offer } from "./page.mjs";

await init({ module_or_path: wasm });
offer(async (file) => toMarkdownBytes(await bytesOf(file)));
