// Has the service worker cache the site, and says when that is done.

import { part } from "./dom.js";

export async function prepareOffline() {
  const label = part(document, "offline");
  try {
    const registration = await navigator.serviceWorker.register("service-worker.js");
    await Promise.race([navigator.serviceWorker.ready, failure(registration)]);
    if (!navigator.serviceWorker.controller) await takeControl(registration);
    document.body.dataset.offline = "ready";
    label.textContent = "Works offline";
  } catch {
    // Private windows and plain-HTTP sites have no service workers. All else still works.
    document.body.dataset.offline = "unavailable";
  }
}

/** @param {ServiceWorkerRegistration} registration */
function failure({ installing }) {
  return new Promise((_, reject) => {
    installing?.addEventListener("statechange", () => {
      if (installing.state === "redundant") reject(new Error("The site could not be cached"));
    });
  });
}

/** @param {ServiceWorkerRegistration} registration */
function takeControl(registration) {
  return new Promise((resolve) => {
    navigator.serviceWorker.addEventListener("controllerchange", resolve);
    registration.active?.postMessage("claim");
  });
}
