// Work is only ever in this tab's memory, so the browser is told to ask before it drops any.

/** @param {() => boolean} holdsUnsavedWork */
export function askBeforeLeaving(holdsUnsavedWork) {
  addEventListener("beforeunload", (event) => {
    if (holdsUnsavedWork()) event.preventDefault();
  });
}
