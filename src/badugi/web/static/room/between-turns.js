// What the panel under the table says and offers when the player has no bet or draw to make.
import { ask } from "./connection.js";
import { openInvitation } from "./invite.js";
import { openLedger } from "./ledger.js";
import { openAddBot, openJoin } from "./menu.js";
import {
  hasEmptyChair,
  hasTimeToAct,
  isDealInPlay,
  isGameOver,
  isHost,
  isMyTurn,
  isSeated,
  mayTakeOverAsHost,
  me,
  ownPart,
  seatedPlayers,
  sitsOut,
  state,
} from "./state.js";

/** @typedef {import("./panel.js").Panel} Panel */
/** @typedef {import("./panel.js").Button} Button */

/**
 * What takes the panel's place even during a deal: a pause, the game's end, or stepping away.
 * @returns {Panel | null}
 */
export function interruption() {
  const status = me()?.status;
  if (state.frame.table.paused) {
    const resume = isHost() && mainButton("Resume", { type: "start" });
    return { text: "The host has paused the game.", slots: [resume, takeOverButton()] };
  }
  if (status === "leaving") {
    const stay = mainButton("Stay", { type: "come_back" });
    return { text: "You leave when this deal ends.", slots: [stay] };
  }
  if (isGameOver()) {
    const playOn = isHost() && mainButton("Play on", { type: "start" });
    const slots = [{ label: "Standings", press: openLedger }, playOn];
    return { ...resultsOr("The game has ended."), slots };
  }
  if (sitsOut(me()) && !(isMyTurn() && hasTimeToAct())) {
    const byChoice = ownPart() ? "You sit out from the next deal." : "You are sitting out.";
    const headline = status === "away" ? "You ran out of time, and sit out." : byChoice;
    return { headline, ...resultsOr(""), slots: [mainButton("I'm back", { type: "come_back" })] };
  }
  return null;
}

/**
 * For one who watches, has folded, or waits for a deal.
 * @returns {Panel}
 */
export function outOfTheDeal() {
  const { started, locked } = state.frame.table;
  if (isHost() && !started) {
    return {
      text: "Invite friends or add bots, then start the game.",
      slots: [
        { label: "Invite", press: openInvitation },
        hasEmptyChair() && { label: "Add a bot", press: () => openAddBot() },
        seatedPlayers().length > 1 && mainButton("Start", { type: "start" }),
      ],
    };
  }
  if (!isSeated()) {
    const maySit = hasEmptyChair() && (isHost() || !locked);
    return {
      ...resultsOr(locked ? "The table is locked. You are watching." : "You are watching."),
      slots: [maySit && { label: "Take a seat", look: "primary", press: () => openJoin() }],
    };
  }
  if (!started) {
    return { text: "Waiting for the host to start the game.", slots: [takeOverButton()] };
  }
  return untilTheNextDeal();
}

/** @returns {Panel} */
function untilTheNextDeal() {
  const { deal, own, timer } = state.frame;
  const isBroke = !me()?.stack && !me()?.pending;
  const rebuy = isBroke && mainButton("Buy more chips", { type: "top_up" });
  const idle = timer ? "" : "Waiting for another player.";
  if (!deal || isDealInPlay()) {
    if (isBroke) return { text: "You are out of chips.", slots: [rebuy] };
    if (!deal) return { text: idle, slots: [] };
    return { text: own ? "You have folded." : "You are dealt in from the next deal.", slots: [] };
  }
  const isReady = me()?.ready;
  const next = mainButton(isReady ? "Ready" : "Next deal", { type: "next" });
  const canShow = own && !deal.seats[own.seat].hand;
  return {
    results: state.results,
    aside: isBroke ? "" : idle,
    slots: [
      canShow && { label: "Show cards", key: "S", press: () => ask({ type: "show" }) },
      own && { reviewDeal: deal.number },
      rebuy || (timer && { ...next, key: "N", disabled: isReady }),
    ],
  };
}

/**
 * The results of a deal that has just ended, or else this text.
 * @param {string} text
 */
function resultsOr(text) {
  return state.frame.deal && !isDealInPlay() ? { results: state.results } : { text };
}

/**
 * @param {string} label
 * @param {import("./connection.js").Request} request
 * @returns {Button}
 */
function mainButton(label, request) {
  return { label, look: "primary", press: () => ask(request) };
}

function takeOverButton() {
  const press = () => ask({ type: "take_host" });
  return mayTakeOverAsHost() && { label: "Take over as host", press };
}
