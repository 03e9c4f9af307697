// Caches one release of the site, whole, and serves it without the network.
// A new release waits until every tab of the old one has closed, so no one's work is reloaded.
// The build defines RELEASE above this line.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
/** Several copies of the site can share one origin, each under its own path. */
const PREFIX = `tabdown ${worker.registration.scope} `;
const CACHE = PREFIX + RELEASE.version;

worker.addEventListener("install", (event) => event.waitUntil(cacheRelease()));
worker.addEventListener("activate", (event) => event.waitUntil(dropOtherReleases()));
worker.addEventListener("message", (event) => event.waitUntil(worker.clients.claim()));
worker.addEventListener("fetch", (event) => event.respondWith(respond(event.request)));

async function cacheRelease() {
  const cache = await caches.open(CACHE);
  await Promise.all(
    RELEASE.files.map(async (path) => {
      // An asset's address names its version; a page's does not, so no stale copy may answer.
      const versioned = path.startsWith(RELEASE.assets);
      const response = await fetch(path, { cache: versioned ? "force-cache" : "reload" });
      const stale =
        !versioned &&
        path.endsWith(".html") &&
        !(await response.clone().text()).includes(RELEASE.assets);
      if (!response.ok || stale) throw new Error(`${path} is not of this release`);
      // A fresh response, since one that was redirected cannot answer a navigation.
      await cache.put(path, new Response(response.body, response));
    }),
  );
}

async function dropOtherReleases() {
  const others = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(others.map((name) => caches.delete(name)));
}

/** @param {Request} request */
async function respond(request) {
  const url = new URL(request.url);
  if (url.pathname.endsWith("/")) url.pathname += "index.html";
  const cached = await caches.match(url, {
    cacheName: CACHE,
    ignoreSearch: true,
    ignoreVary: true,
  });
  return cached ?? fetch(request);
}
