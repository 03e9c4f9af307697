// Caches one release of the site, whole, and serves it without the network. It is bound by no
// Content-Security-Policy, and never sees a document: only requests for the site's own files.
// A new release waits for a click, or until every tab of the old one has closed.
// The build defines RELEASE above this line.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { scope } = worker.registration;
/** Several copies of the site can share one origin, each under its own path. */
const PREFIX = `tabdown ${scope} `;
const CACHE = PREFIX + RELEASE.version;
/** The folder of any release's assets. */
const VERSIONED = /^v-[0-9a-f]+\//;

worker.addEventListener("install", (event) => event.waitUntil(cacheRelease()));
worker.addEventListener("message", (event) => {
  event.waitUntil(event.data.takeOver ? worker.skipWaiting() : welcome(event));
});
worker.addEventListener("fetch", (event) => {
  const { origin, pathname } = new URL(event.request.url);
  const address = origin + pathname;
  if (!address.startsWith(scope)) return;
  const path = address.slice(scope.length) || "index.html";
  // Some hosts drop the ending from a page's address.
  const page = [path, `${path}.html`].find((each) => RELEASE.files.includes(each));
  // The rest is left to the browser: a download that stalled here would hold up a new release.
  if (page || VERSIONED.test(path)) event.respondWith(respond(page ?? path, event.request));
});

async function cacheRelease() {
  const cache = await caches.open(CACHE);
  await Promise.all(
    RELEASE.files.map(async (path) => {
      // An asset's address names its version; a page's does not, so no stale copy may answer.
      const cacheMode = VERSIONED.test(path) ? "force-cache" : "reload";
      const response = await fetch(path, { cache: cacheMode });
      const stale =
        !VERSIONED.test(path) &&
        path.endsWith(".html") &&
        !(await response.clone().text()).includes(RELEASE.version);
      if (!response.ok || stale) throw new Error(`${path} is not of this release`);
      // A fresh response, since one that was redirected cannot answer a navigation.
      await cache.put(path, new Response(response.body, response));
    }),
  );
}

/** @param {ExtendableMessageEvent} event A page's greeting, which names its release. */
async function welcome({ data, ports: [port] }) {
  await worker.clients.claim();
  const tabs = await worker.clients.matchAll();
  const { installing, waiting } = worker.registration;
  // Until then, an older tab may still need its files, or a newer release is being cached.
  if (data.greeting === RELEASE.version && tabs.length === 1 && !installing && !waiting) {
    await dropOtherReleases();
  }
  port?.postMessage(RELEASE.version);
}

async function dropOtherReleases() {
  const others = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(others.map((name) => caches.delete(name)));
}

/**
 * @param {string} path
 * @param {Request} request
 */
async function respond(path, request) {
  // A tab that has not switched yet finds its assets in the cache of its own release.
  const where = VERSIONED.test(path) ? {} : { cacheName: CACHE };
  return (await caches.match(path, { ...where, ignoreVary: true })) ?? fetch(request);
}
