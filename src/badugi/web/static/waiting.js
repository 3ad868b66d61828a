// Waiting for the server, done right in one place. Every form and button uses one of these two.
//
// To DO something, `once`: one tap acts once, and a failure is shown.
//
//     const add = once((chips) => api("/api/add", { body: { chips } }));
//     h("button", { onclick: () => add(50) });        form.onsubmit = once(() => save());
//
// To ASK something, `latest`: an old answer never stands beside a new question.
//
//     const ask = latest(byId("answer"));
//     ask(async (signal) => fill(byId("answer"), draw(await api(url, { signal }))));
import { failure, fill, reason, toast } from "./dom.js";

const DOUBLE_TAP_MS = 400;
const DOUBLE_TAP_PIXELS = 24;

let isByFinger = false;
/** @type {MouseEvent | undefined} */
let lastTap;
/** @type {MouseEvent | undefined} The last tap that set off an action. */
let spentTap;

/**
 * Guard an action. Calls are ignored until the promise that it returns has settled, and the second
 * half of a double tap is ignored whatever it lands on. What it throws is shown as a toast. As a
 * form's `onsubmit`, it also keeps the browser on the page.
 *
 * Guard an action once, not at each redraw of its button: each guard waits by itself.
 * @template {unknown[]} Given
 * @param {(...given: Given) => unknown} action
 * @returns {(...given: Given) => Promise<void>}
 */
export function once(action) {
  let isWaiting = false;
  return async (...given) => {
    if (given[0] instanceof SubmitEvent) given[0].preventDefault();
    if (isWaiting) return;
    isWaiting = true;
    spentTap = lastTap;
    try {
      await action(...given);
    } catch (error) {
      toast(reason(error));
    } finally {
      isWaiting = false;
    }
  };
}

/**
 * Make the function by which `region` gets its answers. Each call dims the region until its `work`
 * is done, and aborts the work before it: pass the signal to `api`, and a late answer is dropped.
 * Work that draws a first answer and then goes on calls `shown()`, to end the dimming early.
 * @param {HTMLElement} region
 * @param {(why: string) => void} [fail] Shows why the work threw, and must take the old answer
 *   away. Left out, the reason replaces all that is in the region.
 * @returns {(work: (signal: AbortSignal, shown: () => void) => unknown) => Promise<void>}
 */
export function latest(region, fail = (why) => fill(region, failure(why))) {
  let asking = new AbortController();
  return async (work) => {
    asking.abort();
    asking = new AbortController();
    const { signal } = asking;
    const shown = () => signal.aborted || markStale(region, false);
    markStale(region, true);
    try {
      await work(signal, shown);
    } catch (error) {
      if (!signal.aborted) fail(reason(error));
    }
    shown();
  };
}

/**
 * Run `work` when the page is shown, and again at intervals while it is in view.
 * @param {() => unknown} work
 * @param {number} seconds
 * @param {HTMLElement} trouble Says why it last failed, while the old answer stays.
 */
export function keepFresh(work, seconds, trouble) {
  async function refresh() {
    if (document.hidden) return;
    try {
      await work();
      trouble.textContent = "";
    } catch (error) {
      trouble.textContent = reason(error);
    }
  }
  addEventListener("pageshow", refresh);
  document.addEventListener("visibilitychange", refresh);
  setInterval(refresh, 1000 * seconds);
}

/**
 * Go to another page. An action that awaits this goes on waiting while that page loads.
 * @param {string} address
 */
export function leaveFor(address) {
  location.href = address;
  return new Promise((resolve) => addEventListener("pageshow", resolve, { once: true }));
}

/**
 * @param {HTMLElement} region
 * @param {boolean} isStale
 */
function markStale(region, isStale) {
  region.ariaBusy = String(isStale);
  region.classList.toggle("stale", isStale);
}

/**
 * Whether a tap is the second half of one that has acted. A mouse counts its own clicks, but not
 * every browser counts a finger's taps.
 * @param {MouseEvent} tap
 */
function isEcho(tap) {
  if (!spentTap || tap.timeStamp - spentTap.timeStamp > DOUBLE_TAP_MS) return false;
  const distance = Math.hypot(tap.clientX - spentTap.clientX, tap.clientY - spentTap.clientY);
  return isByFinger ? distance < DOUBLE_TAP_PIXELS : tap.detail > 1;
}

/** @param {PointerEvent} event */
function notePointer(event) {
  isByFinger = event.pointerType === "touch";
}

/** @param {MouseEvent} tap */
function dropEcho(tap) {
  if (!tap.detail) return; // a key pressed the button
  if (isEcho(tap)) {
    tap.preventDefault();
    tap.stopImmediatePropagation();
  } else lastTap = tap;
}

addEventListener("pointerdown", notePointer, { capture: true });
addEventListener("click", dropEcho, { capture: true });
