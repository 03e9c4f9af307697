// Shows the page that the address names. The others wait outside the document with their work
// intact, so going to the chunker and back costs neither a conversion nor a second Python.

import { python } from "./python.js";

/** @typedef {"idle" | "working" | "done" | "error"} State */

const HOME = "index.html";

/** @type {Map<string, HTMLElement>} */
const views = new Map();
for (const root of [
  document,
  ...Array.from(document.querySelectorAll("body > template"), contentOf),
]) {
  const main = root.querySelector("main");
  if (main) views.set(main.dataset.page ?? "", main.isConnected ? main : document.adoptNode(main));
}

/** @param {Element} template */
function contentOf(template) {
  return /** @type {HTMLTemplateElement} */ (template).content;
}

const current = () => /** @type {HTMLElement} */ (document.querySelector("main"));

/** @param {string} page A file name such as "chunking.html". */
export const viewOf = (page) => /** @type {HTMLElement} */ (views.get(page));

/**
 * @param {HTMLElement} view
 * @param {State} state
 */
export function setState(view, state) {
  view.dataset.work = state;
  publishState();
}

function publishState() {
  const state = current().dataset.work ?? "idle";
  const idle = python.ready ? "ready" : "starting";
  document.body.dataset.state = state === "idle" ? idle : state;
}

/** @param {string} page */
export function goTo(page) {
  if (viewOf(page) !== current()) history.pushState(null, "", page);
  followAddress();
  scrollTo(0, 0);
}

/** The view gets a "show" event, also when only the fragment has changed. */
function followAddress() {
  // Some hosts drop the ending from an address.
  const named = location.pathname.replace(/.*\//, "").replace(/(\.html)?$/, ".html");
  const page = views.has(named) ? named : HOME;
  const view = viewOf(page);
  if (view !== current()) {
    current().replaceWith(view);
    view.focus({ preventScroll: true });
  }
  document.title = view.dataset.title ?? "";
  for (const link of document.querySelectorAll("nav a")) {
    link.ariaCurrent = link.getAttribute("href") === page ? "page" : null;
  }
  view.dispatchEvent(new Event("show"));
  publishState();
}

export function startViews() {
  python.addEventListener("change", publishState);
  addEventListener("popstate", followAddress);
  document.addEventListener("click", (event) => {
    const link = event.target instanceof Element && event.target.closest("a");
    const page = link ? (link.getAttribute("href") ?? "") : "";
    if (views.has(page) && !(event.ctrlKey || event.metaKey || event.shiftKey)) {
      event.preventDefault();
      goTo(page);
    }
  });
  followAddress();
}
