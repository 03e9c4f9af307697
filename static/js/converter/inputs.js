// The ways a document arrives: picked, dropped, pasted, or one of the samples.

import { assetUrl, config } from "../shared/config.js";
import { element, part } from "../shared/dom.js";
import { fromFiles, onDrop, onPick } from "../shared/drops.js";

const BYTE_ORDER_MARK = "\ufeff";
const LOOKS_LIKE_HTML = /^\s*<[a-z!?]/i;

/**
 * @param {HTMLElement} view
 * @param {(picked: import("../shared/drops.js").Picked[]) => void} take
 */
export function listenForInput(view, take) {
  const picker = part(view, "picker", HTMLInputElement);
  const extensions = config.formats.flatMap((format) => format.extensions);
  picker.accept = [...extensions, ...config.sniffedExtensions].join(",");
  let arrivals = 0;
  /** @type {typeof take} */
  const arrive = (picked) => {
    arrivals++;
    take(picked);
  };
  onPick(picker, arrive);
  onDrop(view, arrive);
  // A file may have been chosen between the first paint and this script.
  if (picker.files?.length) picker.dispatchEvent(new Event("change"));

  const folderPicker = element("input", { type: "file", webkitdirectory: true });
  onPick(folderPicker, arrive);
  part(view, "pick-folder").addEventListener("click", () => folderPicker.click());

  const source = part(view, "html-source", HTMLTextAreaElement);
  part(view, "convert-source").addEventListener("click", () =>
    arrive(pasted(source.value, "html")),
  );
  document.addEventListener("paste", (event) => {
    const { target, clipboardData } = event;
    const typing = target instanceof HTMLInputElement || (target === source && source.value);
    if (!view.isConnected || !clipboardData || typing) return;
    const picked = fromClipboard(clipboardData, target === source);
    if (!picked.length) return;
    event.preventDefault();
    arrive(picked);
  });

  for (const button of view.querySelectorAll("[data-sample]")) {
    button.addEventListener("click", async () => {
      const name = button.getAttribute("data-sample") ?? "";
      const arrival = ++arrivals;
      const response = await fetch(assetUrl(`static/samples/${name}`)).catch(() => undefined);
      const content = response?.ok && (await response.blob());
      if (arrival !== arrivals) return;
      if (content) take(fromFiles([new File([content], name)]));
      else
        part(view, "alert").textContent = "The sample could not be loaded; check the connection.";
    });
  }
}

/**
 * @param {DataTransfer} clipboard
 * @param {boolean} intoSourceBox There, source text is pasted as usual, to be edited first.
 */
function fromClipboard(clipboard, intoSourceBox) {
  const [text, html] = [clipboard.getData("text/plain"), clipboard.getData("text/html")];
  // Source copied from an editor also comes as rich text: a coloured picture of that source.
  const isSource = LOOKS_LIKE_HTML.test(text);
  if (html && text && !isSource) return pasted(html, "html");
  if (clipboard.files.length) return fromFiles(clipboard.files);
  if (intoSourceBox || !(text || html)) return [];
  return pasted(text || html, isSource || !text ? "html" : "txt");
}

/**
 * The mark overrules any character set that the pasted source declares.
 *
 * @param {string} text
 * @param {string} extension
 */
const pasted = (text, extension) =>
  fromFiles([new File(text ? [BYTE_ORDER_MARK, text] : [], `pasted.${extension}`)]);
