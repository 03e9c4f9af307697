import mammoth from "mammoth";
import { offer } from "./page.mjs";
import { turndown } from "./turndown.mjs";

// By default it inlines each picture, which is work that tabdown does not do.
const convertImage = mammoth.images.imgElement(() => ({ src: "picture" }));

offer(async (file) => {
  const input = { arrayBuffer: await file.arrayBuffer() };
  return turndown.turndown((await mammoth.convertToHtml(input, { convertImage })).value);
});
