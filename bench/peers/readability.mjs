import { Readability } from "@mozilla/readability";
import { documentOf, offer } from "./page.mjs";
import { turndown } from "./turndown.mjs";

// Handing Turndown the element saves writing HTML and parsing it again.
const options = { serializer: (element) => element };

offer(async (file) => {
  const article = new Readability(await documentOf(file), options).parse();
  return article ? turndown.turndown(article.content) : "";
});
