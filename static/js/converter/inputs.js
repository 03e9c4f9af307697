// The ways a document arrives: picked, dropped, pasted, or one of the samples.

import { assetUrl, config } from "../shared/config.js";
import { element, part } from "../shared/dom.js";
import { onDrop, onPick } from "../shared/drops.js";
import { fromClipboard, fromText, holdsAddress, NOT_AN_ADDRESS } from "./clipboard.js";

/** Fields that take text. A check box or a file picker with the focus has no use for a paste. */
const TEXT_FIELDS = "input:not([type=checkbox], [type=file])";

/**
 * @param {HTMLElement} view
 * @param {(picked: import("../shared/drops.js").Picked[]) => void} take
 * @param {(message: string) => void} complain
 */
export function listenForInput(view, take, complain) {
  const picker = part(view, "picker", HTMLInputElement);
  const extensions = config.formats.flatMap((format) => format.extensions);
  picker.accept = [...extensions, ...config.sniffedExtensions].join(",");
  onPick(picker, take);
  onDrop(view, (picked) =>
    picked.length ? take(picked) : complain("That folder holds no files."),
  );
  // A file may have been chosen between the first paint and this script.
  if (picker.files?.length) picker.dispatchEvent(new Event("change"));

  const folderPicker = element("input", { type: "file", webkitdirectory: true });
  onPick(folderPicker, take);
  part(view, "pick-folder").addEventListener("click", () => folderPicker.click());

  const source = part(view, "html-source", HTMLTextAreaElement);
  part(view, "convert-source").addEventListener("click", () =>
    take(fromText(source.value, "html")),
  );
  document.addEventListener("paste", (event) => {
    const { target, clipboardData } = event;
    const inField = target instanceof Element && target.matches(TEXT_FIELDS);
    if (!view.isConnected || !clipboardData || inField || (target === source && source.value))
      return;
    if (holdsAddress(clipboardData)) return complain(NOT_AN_ADDRESS);
    const picked = fromClipboard(clipboardData, target === source);
    if (!picked.length) return;
    event.preventDefault();
    take(picked);
  });

  for (const button of view.querySelectorAll("[data-sample]")) {
    button.addEventListener("click", async () => {
      const path = button.getAttribute("data-sample") ?? "";
      const response = await fetch(assetUrl(`static/samples/${path}`)).catch(() => undefined);
      const content = response?.ok && (await response.blob());
      if (content) take([{ file: new File([content], path), path, isSample: true }]);
      else complain("The sample could not be loaded; check the connection.");
    });
  }
}
