// A click often changes the page, so the second half of a double click would press a button that
// was never aimed at: Cancel in the place of what started the work, or the next file's Remove.

/** Only a button with `data-repeats`, such as one that turns a page, takes both halves. */
export function ignoreSecondClicks() {
  addEventListener(
    "click",
    (event) => {
      const { detail, target } = event;
      if (detail > 1 && target instanceof Element && target.closest("button:not([data-repeats])")) {
        event.preventDefault();
        event.stopPropagation();
      }
    },
    { capture: true },
  );
}
