import Defuddle from "defuddle/full";
import { documentOf, offer } from "./page.mjs";

// A saved page has no address of its own, and relative links need one.
const options = { markdown: true, useAsync: false, url: location.href };

offer(async (file) => new Defuddle(await documentOf(file), options).parse().content);
