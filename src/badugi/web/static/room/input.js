// What the player's presses and keys do in a deal: they change the state, or send an action.
import { byId } from "../dom.js";
import { buttonForKey, isShortcut } from "./buttons.js";
import { ask } from "./connection.js";
import { openIntro } from "./intro.js";
import { changed, isMyTurn, priceToCall, state } from "./state.js";

/** @typedef {Omit<import("../server").ActMessage, "id" | "type" | "turn">} Action */

const SETTLING_MS = 400;
let settlingTimer = 0;

/**
 * Send an action, unless one has been sent for this turn.
 * @param {Action} action
 */
export async function act(action) {
  const turn = state.frame.deal?.turn;
  if (!turn || state.answeredTurn === turn) return;
  state.answeredTurn = turn;
  state.plan = null;
  if (!(await ask({ type: "act", turn, ...action }))) state.answeredTurn = null;
}

export function drawChosenCards() {
  act({ action: "draw", cards: state.chosen });
}

/** @param {string[]} cards */
export function chooseCards(cards) {
  state.chosen = cards;
  state.plan = null;
  changed();
}

/** @param {string} card */
export function toggleCard(card) {
  const { chosen } = state;
  chooseCards(chosen.includes(card) ? chosen.filter((each) => each !== card) : [...chosen, card]);
}

/** @param {import("./state.js").Plan} plan */
export function togglePlan(plan) {
  state.plan = state.plan?.action === plan.action ? null : plan;
  changed();
}

/** Make the action that was chosen in advance, if its turn has come. */
export function followPlan() {
  if (!state.plan || !isMyTurn()) return;
  if (state.plan.action === "draw") drawChosenCards();
  else act({ action: priceToCall() ? state.plan.action : "check" });
}

/** Take no press for a moment: a double tap, or one meant for what was there, must not bet. */
export function settle() {
  const panel = byId("controls");
  panel.classList.add("settling");
  clearTimeout(settlingTimer);
  settlingTimer = setTimeout(() => panel.classList.remove("settling"), SETTLING_MS);
}

export function listenForInput() {
  byId("controls").addEventListener("click", ({ target }) => {
    const isAction =
      target instanceof Element && target.closest(".buttons > button:not([aria-pressed])");
    if (isAction) settle();
  });
  document.addEventListener("keydown", pressButtonFor);
}

/** @param {KeyboardEvent} event */
function pressButtonFor(event) {
  if (event.key === "?" && isShortcut(event)) openIntro();
  const button = buttonForKey(event);
  if (!button?.closest(".settling")) button?.click();
}
