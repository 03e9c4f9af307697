// Carries messages between the page and Python, inside the Python worker.

import { useEngine } from "./ocr-bridge.js";

/**
 * @typedef {{ toJs(): Uint8Array }} PythonBytes
 * @typedef {(message: string, data?: PythonBytes) => void} Send
 * @typedef {(request: string, data: Uint8Array | undefined, send: Send) => Promise<void>} Answer
 */

/**
 * Makes the handler for the page's first message, which brings the port that all others use.
 *
 * @param {Answer} answer
 * @returns {(event: MessageEvent) => void}
 */
export function connect(answer) {
  return ({ ports: [port] }) => {
    /** @type {Send} */
    const send = (message, data) => {
      const bytes = data?.toJs();
      port.postMessage({ message, bytes }, bytes ? [bytes.buffer] : []);
    };
    // A crash in native code unwinds past Python, and can surface in any of these places.
    const reportCrash = () => port.postMessage({ crashed: true });
    addEventListener("error", reportCrash);
    addEventListener("unhandledrejection", reportCrash);
    port.onmessage = async ({ data: { request, bytes, engine } }) => {
      if (engine) useEngine(engine);
      try {
        await answer(request, bytes, send);
      } catch {
        reportCrash();
      }
    };
    port.postMessage({ connected: true });
  };
}
