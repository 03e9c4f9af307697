// Drives the page from a frame around it, and reports to the test's server in an address.

const frame = document.querySelector("iframe");
const find = (selector) => frame.contentDocument?.querySelector(selector);
const part = (name) => find(`[data-part=${name}]`);

async function until(holds) {
  while (!holds()) await new Promise((resolve) => setTimeout(resolve, 50));
}

async function outcome() {
  await Promise.resolve(); // The page draws in a microtask.
  await until(() => find("body[data-state=done], body[data-state=error]"));
  return part("alert").textContent || part("markdown").value;
}

function choose(file) {
  const transfer = new DataTransfer();
  transfer.items.add(file);
  find("[type=file]").files = transfer.files;
  find("[type=file]").dispatchEvent(new Event("change"));
  return outcome();
}

const load = async (name) => new File([await (await fetch(name)).blob()], name);
const names = new URLSearchParams(location.search).getAll("file");
const files = await Promise.all(names.map(load));
const report = { markdown: {} };
await until(() => find("body[data-offline]"));
report.offline = find("body").dataset.offline;
await fetch("cached");

for (const file of files) {
  await choose(file);
  if (!part("ocr-offer").hidden) part("ocr-read").click();
  report.markdown[file.name] = await outcome();
}
await until(() => /\d/.test(part("tokens-after").textContent) && part("outlines").firstChild);
report.tokens = part("tokens-after").textContent;
report.listed = part("files").children.length;

part("pages").value = "2";
part("pages").dispatchEvent(new Event("input"));
part("to-chunking").click();
await until(() => find("[data-chunk]"));
report.chunk = find("[data-chunk]").textContent;
await fetch(`report?${new URLSearchParams({ json: JSON.stringify(report) })}`);
