// Puts a peer behind a file input and a textarea, with the same states as tabdown's page.
// It runs on the main thread, which spares it the messages to and from a worker.

/** @param {(file: File) => Promise<string>} convert */
export function offer(convert) {
  const { dataset } = document.body;
  const [input, alert, textarea] = document.body.children;
  input.addEventListener("change", async () => {
    const [file] = input.files;
    input.value = "";
    textarea.value = "";
    dataset.state = "working";
    try {
      // No more than tabdown shows, since laying out a long text is slow.
      textarea.value = ((await convert(file)) ?? "").slice(0, Number(dataset.shownCharacters));
      dataset.state = "done";
    } catch (error) {
      alert.textContent = String(error?.message ?? error);
      dataset.state = "error";
    }
  });
  dataset.state = "ready";
}

export const bytesOf = async (file) => new Uint8Array(await file.arrayBuffer());

/** Such a document runs no script and loads nothing. */
export const documentOf = async (file) =>
  new DOMParser().parseFromString(await file.text(), "text/html");
