// Rendering the panel under the table. `panel.js` says what is in it.
import { cardInline } from "../cards.js";
import { byId, h, update } from "../dom.js";
import { once } from "../waiting.js";
import { buttonOf, keyed, reviewLink, wagerControls } from "./buttons.js";
import { act, settle } from "./input.js";
import { currentPanel } from "./panel.js";
import { isMyTurn, ownPart, priceToCall, settings, state } from "./state.js";

/** @typedef {import("./panel.js").Panel} Panel */

const HYPHENATED = /((?:\w-)+\w\b)/;
let priceShown = 0;

export function renderPanel() {
  const root = byId("controls");
  const panel = currentPanel();
  const thrown = ownPart()?.own.discards ?? [];
  const turn = isMyTurn() && state.frame.deal?.turn; // a new turn resets the size of the bet
  const focused = root.contains(document.activeElement) ? document.activeElement : null;
  root.dataset.limit = settings().limit;
  if (!update(root, [panel, thrown, turn], () => [promptOf(panel, thrown), ...rowsOf(panel)])) {
    return;
  }
  root.classList.toggle("my-turn", isMyTurn());
  if (focused) restoreFocus(root, focused);
  if (isMyTurn() && priceToCall() !== priceShown) settle();
  priceShown = priceToCall();
}

/**
 * Focus stays on a toggle, but never lands on a bet that a stray Enter would make.
 * @param {HTMLElement} root
 * @param {Element} before
 */
function restoreFocus(root, before) {
  const key = before.getAttribute("aria-keyshortcuts");
  const toggle = root.querySelector(`[aria-keyshortcuts="${key}"][aria-pressed]`);
  (toggle instanceof HTMLElement ? toggle : root).focus({ preventScroll: true });
}

/**
 * @param {Panel} panel
 * @param {string[]} thrown
 */
function promptOf({ headline, text, results = [], aside, waitingFor, offersHint }, thrown) {
  const words = [
    headline && h("b", {}, headline),
    text,
    ...results.map(resultOf),
    aside && h("span", { class: "muted" }, aside),
    waitingFor && h("span", { class: "muted" }, "Waiting for ", h("bdi", {}, waitingFor)),
  ];
  return h(
    "div",
    { class: "prompt" },
    h("p", {}, words),
    offersHint && keyed("Hint", "H", { class: "hint", onclick: openHint }),
    thrown.length > 0 && h("p", { class: "thrown" }, "Thrown ", thrown.map(cardInline)),
  );
}

const openHint = once(async () => {
  const coach = await import("../coach/panel.js");
  coach.openHint(state.tableId);
});

/**
 * A result's sentence, in which a line never breaks at the hyphens of "8-6-5-2".
 * @param {string} text
 */
function resultOf(text) {
  const pieces = text.split(HYPHENATED).map((piece, at) => (at % 2 ? h("span", {}, piece) : piece));
  return h("span", { class: "result" }, pieces);
}

/**
 * The row of bet sizes, if there is one, and the row of buttons.
 * @param {Panel} panel
 */
function rowsOf({ slots }) {
  /** @type {HTMLElement | null} */
  let sizes = null;
  const buttons = slots.map((slot) => {
    if (!slot) return null;
    if (slot === "gap") return h("span");
    if ("reviewDeal" in slot) return reviewLink(state.tableId, slot.reviewDeal);
    if ("label" in slot) return buttonOf(slot);
    const wager = wagerControls(slot.raise, (to) => act({ action: "raise", to }));
    sizes = wager.sizes;
    return wager.button;
  });
  return [sizes, h("div", { class: "buttons" }, buttons)];
}
