// What the panel under the table says and offers when the player has no bet or draw to make.
import { chips, ordinal } from "../words.js";
import { openAddBot } from "./add-bot.js";
import { askOnce } from "./connection.js";
import { openInvitation } from "./invite.js";
import { openLedger } from "./ledger.js";
import { openJoin } from "./menu.js";
import {
  hasEmptyChair,
  hasTimeToAct,
  isDealInPlay,
  isGameOver,
  isHost,
  isMyTurn,
  isSeated,
  maySit,
  mayTakeOverAsHost,
  mayWaitForChair,
  me,
  ownPart,
  placeInLine,
  seatedPlayers,
  settings,
  sitsOut,
  state,
} from "./state.js";

/** @typedef {import("./panel.js").Panel} Panel */
/** @typedef {import("./buttons.js").Button} Button */

/** @type {Record<NonNullable<import("../server").TournamentAtTable["waits_for"]>, string>} */
const TABLE_WAITS = {
  paused: "The host has paused the game.",
  break: "Play goes on after the break.",
  last_table: "The last table is drawn once the other deals have ended.",
  hand_for_hand: "Hand for hand: waiting for the other tables.",
  alone: "Waiting for players from another table.",
};

/**
 * What takes the panel's place even during a deal: a removal, a pause, the end, or stepping away.
 * @returns {Panel | null}
 */
export function interruption() {
  const status = me()?.status;
  const remover = me()?.removed_by;
  if (remover) return { text: `${remover} has removed you from the table.`, slots: [] };
  if (state.frame.table.paused) {
    const resume = isHost() && mainButton("Resume", { type: "start" });
    return { text: "The host has paused the game.", slots: [resume, takeOverButton()] };
  }
  if (status === "leaving") {
    const stay = mainButton("Stay", { type: "come_back" });
    return { text: "You leave when this deal ends.", slots: [stay] };
  }
  if (isGameOver()) {
    const { closed } = state.frame.table;
    const playOn = isHost() && !closed && mainButton("Play on", { type: "start" });
    const slots = [{ label: "Standings", press: openLedger }, playOn];
    if (closed) return { text: "The server's owner has closed this game.", slots };
    return { ...resultsOr("The game has ended."), slots };
  }
  if (sitsOut(me()) && !(isMyTurn() && hasTimeToAct())) {
    if (state.frame.tournament) {
      const text = " You still pay the blinds, and your hands are folded.";
      const headline = status === "away" ? "You ran out of time." : "You are sitting out.";
      return { headline, text, slots: [backButton()] };
    }
    const byChoice = ownPart() ? "You sit out from the next deal." : "You are sitting out.";
    const headline = status === "away" ? "You ran out of time, and sit out." : byChoice;
    return { headline, ...resultsOr(""), slots: [waitButton(), backButton()] };
  }
  if (status === "waiting" && !ownPart()) {
    return { headline: "You wait for the big blind.", ...resultsOr(""), slots: [backButton()] };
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
  if (placeInLine()) {
    const leave = { label: "Leave the list", press: () => askOnce({ type: "leave" }) };
    return { text: `You are ${ordinal(placeInLine())} on the waiting list.`, slots: [leave] };
  }
  if (!isSeated()) {
    const label = maySit() ? "Take a seat" : mayWaitForChair() && "Join the waiting list";
    return {
      ...resultsOr(locked ? "The table is locked. You are watching." : "You are watching."),
      slots: [label && { label, look: "primary", press: () => openJoin() }],
    };
  }
  if (!started) {
    return { text: "Waiting for the host to start the game.", slots: [takeOverButton()] };
  }
  return untilTheNextDeal();
}

/** @returns {Panel} */
function untilTheNextDeal() {
  const { deal, own, timer, tournament } = state.frame;
  const isBroke = !tournament && !me()?.stack && !me()?.pending;
  const rebuy = isBroke && mainButton("Buy more chips", { type: "top_up" });
  const idle = whyNoDeal();
  if (!deal || isDealInPlay()) {
    if (isBroke) return { text: "You are out of chips.", slots: [rebuy] };
    if (!deal) return { text: idle, slots: [] };
    if (own) return { text: "You have folded.", slots: [] };
    const price = me()?.owes_blind ? ", and post a big blind" : "";
    return { text: `You are dealt in from the next deal${price}.`, slots: [waitButton()] };
  }
  const isReady = me()?.ready;
  const next = mainButton(isReady ? "Ready" : "Next deal", { type: "next" });
  const canShow = own && !deal.seats[own.seat].hand;
  return {
    results: state.results,
    aside: isBroke ? "" : idle,
    slots: [
      canShow && { label: "Show cards", key: "S", press: () => askOnce({ type: "show" }) },
      own && { reviewDeal: deal.number },
      !isBroke && waitButton(),
      rebuy || (timer && { ...next, key: "N", disabled: isReady }),
    ],
  };
}

function whyNoDeal() {
  const { timer, tournament } = state.frame;
  if (tournament) return tournament.waits_for ? TABLE_WAITS[tournament.waits_for] : "";
  return timer ? "" : "Waiting for another player.";
}

/**
 * The results of a deal that has just ended, or else this text.
 * @param {string} text
 */
export function resultsOr(text) {
  return state.frame.deal && !isDealInPlay() ? { results: state.results } : { text };
}

/**
 * @param {string} label
 * @param {import("./connection.js").Request} request
 * @returns {Button}
 */
function mainButton(label, request) {
  return { label, look: "primary", press: () => askOnce(request) };
}

function backButton() {
  const label = me()?.owes_blind ? `Post ${chips(settings().big_blind)} and play` : "I'm back";
  return mainButton(label, { type: "come_back" });
}

function waitButton() {
  const press = () => askOnce({ type: "wait_for_blind" });
  return !!me()?.owes_blind && { label: "Wait for the big blind", press };
}

function takeOverButton() {
  const press = () => askOnce({ type: "take_host" });
  return mayTakeOverAsHost() && { label: "Take over as host", press };
}
