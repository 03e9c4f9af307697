// Turns a drop or a file picker's choice into a list of files, walking folders.

/** @typedef {{ file: File, path: string, isSample?: boolean }} Picked */

/** Hidden files, and the lock files that Office leaves beside an open document. */
const NOT_A_DOCUMENT = /\/(\.|~\$)/;

/**
 * @param {Iterable<File>} files
 * @returns {Picked[]}
 */
export function fromFiles(files) {
  return Array.from(files, (file) => ({ file, path: file.webkitRelativePath || file.name })).filter(
    ({ path }) => !NOT_A_DOCUMENT.test(path),
  );
}

/**
 * @param {HTMLInputElement} input
 * @param {(picked: Picked[]) => void} take
 */
export function onPick(input, take) {
  input.addEventListener("change", () => {
    const picked = fromFiles(input.files ?? []);
    input.value = ""; // The same file can then be chosen again.
    if (picked.length) take(picked);
  });
}

/**
 * Takes files dropped anywhere on the page while `view` is shown.
 *
 * @param {HTMLElement} view
 * @param {(picked: Picked[]) => void} take
 */
export function onDrop(view, take) {
  /** @param {DragEvent} event */
  const wanted = (event) => view.isConnected && event.dataTransfer?.types.includes("Files");
  addEventListener("dragover", (event) => {
    if (!wanted(event)) return;
    event.preventDefault();
    view.classList.add("dragging");
  });
  addEventListener("dragleave", (event) => {
    if (!event.relatedTarget) view.classList.remove("dragging");
  });
  addEventListener("drop", async (event) => {
    if (!wanted(event) || !event.dataTransfer) return;
    event.preventDefault();
    view.classList.remove("dragging");
    take(await fromTransfer(event.dataTransfer));
  });
}

/** @param {DataTransfer} transfer */
async function fromTransfer(transfer) {
  const found = Array.from(transfer.items, (item) => {
    const entry = item.webkitGetAsEntry();
    const file = item.getAsFile();
    return entry?.isDirectory ? walk(entry) : fromFiles(file ? [file] : []);
  });
  return (await Promise.all(found)).flat();
}

/**
 * @param {FileSystemEntry} entry
 * @returns {Promise<Picked[]>}
 */
async function walk(entry) {
  if (entry.isFile) {
    const file = await new Promise((resolve, reject) =>
      /** @type {FileSystemFileEntry} */ (entry).file(resolve, reject),
    );
    return [{ file, path: entry.fullPath.slice(1) }];
  }
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  /** @type {FileSystemEntry[]} */
  const children = [];
  for (let count = -1; count < children.length; ) {
    count = children.length; // Entries come in batches, until an empty one.
    children.push(...(await new Promise((resolve, reject) => reader.readEntries(resolve, reject))));
  }
  const documents = children
    .filter((child) => !NOT_A_DOCUMENT.test(`/${child.name}`))
    .sort((a, b) => a.name.localeCompare(b.name));
  return (await Promise.all(documents.map(walk))).flat();
}
