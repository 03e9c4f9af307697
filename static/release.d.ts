/** Put at the top of the service worker by the build. */
declare const RELEASE: { version: string; files: string[] };
