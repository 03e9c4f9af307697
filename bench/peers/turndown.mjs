// The HTML-to-Markdown step that mammoth and Readability need.

import { gfm } from "@joplin/turndown-plugin-gfm";
import Turndown from "turndown";

export const turndown = new Turndown({ headingStyle: "atx", codeBlockStyle: "fenced" }).use(gfm);
