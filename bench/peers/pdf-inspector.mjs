import init, { processPdf } from "@firecrawl/pdf-inspector-wasm";
import wasm from "../node_modules/@firecrawl/pdf-inspector-wasm/pdf_inspector_wasm_bg.wasm";
import { bytesOf, offer } from "./page.mjs";

await init({ module_or_path: wasm });
offer(async (file) => processPdf(await bytesOf(file)).markdown);
