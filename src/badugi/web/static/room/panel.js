// What the panel under the table says and offers in a deal, as data. `render-panel.js` renders it.
import { chips, potOdds } from "../words.js";
import { interruption, outOfTheDeal } from "./between-turns.js";
import { act, chooseCards, drawChosenCards, togglePlan } from "./input.js";
import { isMyTurn, mayChooseCards, ownPart, priceToCall, seatedPlayers, state } from "./state.js";
import { awayFromPlay } from "./tournament-panel.js";

/** @typedef {import("../server").DealState} DealState */
/** @typedef {import("../server").OwnSeat} OwnSeat */

/** @typedef {import("./buttons.js").Button} Button */

/**
 * One place in the row of buttons. A gap keeps the others where they usually are.
 * @typedef {Button | { reviewDeal: number } | { raise: import("../server").RaiseOffer } | "gap"} Slot
 */

/**
 * The words come in the order of these properties.
 * @typedef {object} Panel
 * @property {string} [headline]
 * @property {string} [text]
 * @property {string[]} [results]
 * @property {string} [aside] Fainter.
 * @property {string} [waitingFor] A player's name.
 * @property {boolean} [offersHint]
 * @property {(Slot | false | null)[]} slots Those that are false or null take no room.
 */

/** @returns {Panel} */
export function currentPanel() {
  const { tournament } = state.frame;
  const interrupted = (tournament && awayFromPlay(tournament)) ?? interruption();
  if (interrupted) return interrupted;
  const part = ownPart();
  if (!part) return outOfTheDeal();
  const panel = part.deal.drawing ? drawing(part.deal, part.own) : betting(part.deal, part.own);
  // The server, too, gives a hint only where nobody else is a person.
  const people = seatedPlayers().filter((player) => !player.level);
  return { ...panel, offersHint: isMyTurn() && (tournament?.may_hint ?? people.length === 1) };
}

/**
 * @param {DealState} deal
 * @param {OwnSeat} own
 * @returns {Panel}
 */
function betting(deal, own) {
  const price = priceToCall();
  const callLabel = price ? `Call ${chips(price)}` : "Check";
  if (!isMyTurn()) {
    const fold = planButton(price ? "Fold" : "Check or fold", "F", { action: "fold", price: null });
    const call = planButton(callLabel, "C", { action: "call", price });
    const isAllIn = !deal.seats[own.seat].stack;
    return { waitingFor: actorName(deal), slots: isAllIn ? [] : [fold, call, "gap"] };
  }
  const raise = own.options?.raise;
  const checkOrCall = () => act({ action: price ? "call" : "check" });
  return {
    headline: "Your turn.",
    text: price ? ` ${potOdds(Number(deal.pot), price)}` : "",
    slots: [
      price ? { label: "Fold", key: "F", press: () => act({ action: "fold" }) } : "gap",
      { label: callLabel, key: "C", look: "call", press: checkOrCall },
      raise ? { raise } : "gap",
    ],
  };
}

/**
 * @param {DealState} deal
 * @param {OwnSeat} own
 * @returns {Panel}
 */
function drawing(deal, { usual = [] }) {
  if (!mayChooseCards()) return { waitingFor: actorName(deal), slots: [] };
  const count = state.chosen.length;
  const label = count ? `Draw ${count}` : "Stand pat";
  const text = "Tap the cards to throw.";
  const suggestion = usual.length ? usualButton(usual) : "gap";
  if (!isMyTurn()) {
    return { text, slots: [suggestion, planButton(label, "D", { action: "draw", price: null })] };
  }
  const isSensible = count > 0 || usual.length === 0;
  const look = isSensible ? "primary" : undefined;
  return {
    headline: "Your draw. ",
    text,
    slots: [suggestion, { label, key: "D", look, press: drawChosenCards }],
  };
}

/**
 * @param {string[]} cards The usual discard.
 * @returns {Button}
 */
function usualButton(cards) {
  const { chosen } = state;
  const pressed = cards.length === chosen.length && cards.every((card) => chosen.includes(card));
  const press = () => chooseCards(pressed ? [] : cards);
  return { label: "Usual:", key: "U", cards, pressed, press };
}

/**
 * @param {string} label
 * @param {string} key
 * @param {import("./state.js").Plan} plan
 * @returns {Button}
 */
function planButton(label, key, plan) {
  const pressed = state.plan?.action === plan.action;
  return { label, key, look: "plan", pressed, press: () => togglePlan(plan) };
}

/** @param {DealState} deal */
function actorName({ seats, actor }) {
  return actor === null ? "" : seats[actor].name;
}
