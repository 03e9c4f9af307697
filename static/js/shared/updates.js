// Says that a new release is waiting, and switches to it only on a click.

import { part } from "./dom.js";

/** @param {ServiceWorkerRegistration} registration One that has an active worker. */
export function watchForUpdates(registration) {
  const watch = () => {
    if (registration.waiting) offerUpdate(registration);
    registration.installing?.addEventListener("statechange", watch, { once: true });
  };
  registration.addEventListener("updatefound", watch);
  watch();
}

/** @param {ServiceWorkerRegistration} registration */
export function offerUpdate(registration) {
  part(document, "update").hidden = false;
  part(document, "switch").onclick = () => {
    const { waiting } = registration;
    if (!waiting) return location.reload(); // Another tab has made the switch.
    waiting.onstatechange = () => waiting.state === "activated" && location.reload();
    waiting.postMessage({ takeOver: true });
  };
}

/** Asks the host, and resolves to whether it has a newer release than this page. */
export async function findUpdate() {
  const registration = await navigator.serviceWorker?.getRegistration().catch(() => undefined);
  await registration?.update().catch(() => {});
  const isComing = registration?.active && (registration.installing || registration.waiting);
  return Boolean(isComing) || !part(document, "update").hidden;
}
