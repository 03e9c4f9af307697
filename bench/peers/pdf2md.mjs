import pdf2md from "@opendocsg/pdf2md";
import { offer } from "./page.mjs";

offer(async (file) => pdf2md(await file.arrayBuffer()));
