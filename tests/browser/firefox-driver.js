// Drives the page from a frame around it, and reports to the test's server in an address.

const frame = document.querySelector("iframe");
const find = (selector) => frame.contentDocument?.querySelector(selector);

async function until(selector, holds = () => true) {
  while (!(find(selector) && holds(find(selector)))) {
    await new Promise((resolve) => setTimeout(resolve, 50));
  }
  return find(selector);
}

const report = { markdown: {} };
await until("body[data-offline]");
for (const name of new URLSearchParams(location.search).getAll("file")) {
  const transfer = new DataTransfer();
  transfer.items.add(new File([await (await fetch(name)).blob()], name));
  find("[type=file]").files = transfer.files;
  find("[type=file]").dispatchEvent(new Event("change"));
  await until("body[data-state=done], body[data-state=error]");
  report.markdown[name] = find("#markdown").value || find("[role=alert]").textContent;
}
report.offline = find("body").dataset.offline;
report.tokens = (
  await until("[data-part=tokens-after]", (at) => /\d/.test(at.textContent))
).textContent;
await until("[data-part=outlines] button");
find("[data-part=to-chunking]").click();
report.chunk = (await until("[data-chunk]")).textContent;
await fetch(`report?${new URLSearchParams({ json: JSON.stringify(report) })}`);
