// Waiting for the page. In every function that the executor calls, a thrown string is the call's error.

const MAX_PAINT_WAIT_MS = 1000;

let downloadAsked = false;
let scrolls = 0;
globalThis.navigation?.addEventListener("navigate", (event) => (downloadAsked ||= event.downloadRequest !== null));
addEventListener("scroll", () => scrolls++, { capture: true, passive: true });

/** Lets queued tasks run, such as a form's submission. Says whether a link asked for a download. */
exported.finishTasks = async () => {
  // Timers never fire in a document that may not run scripts, but this does.
  await scheduler.postTask(() => {}, { priority: "background" });
  const asked = downloadAsked;
  downloadAsked = false;
  return asked;
};

const nextFrame = () =>
  Promise.race([new Promise(requestAnimationFrame), scheduler.postTask(() => {}, { delay: MAX_PAINT_WAIT_MS })]);

exported.painted = async () => {
  await nextFrame();
  await nextFrame();
};

exported.scrollEnded = async () => {
  for (let round = 0, seen = -1; seen !== scrolls && round < 30; round++) {
    seen = scrolls;
    await exported.painted();
  }
};

/** `autofocus` takes effect with the first paint, which can come after the load. */
exported.readyForKeys = async () => {
  if (document.activeElement === document.body && document.querySelector("[autofocus]")) await exported.painted();
};

function focusedElement() {
  let focus = document.activeElement;
  while (focus?.shadowRoot?.activeElement) focus = focus.shadowRoot.activeElement;
  return focus;
}

/** A frame counts, since its focus may be out of sight. The parts of a date, a time or a code take only keys. */
exported.focusTakesText = () =>
  focusedElement()?.matches(":read-write:not([type^=date], [type=month], [type=time], [type=week], [maxlength='1']), iframe") ?? false;
