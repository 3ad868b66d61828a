// Telling a player who is not looking: a sound, the tab's title, and speech.
import { cardName } from "../cards.js";
import { chime } from "../chime.js";
import { byId, h } from "../dom.js";
import { gameTitle, isMyTurn, startsDeal, state } from "./state.js";

/** @typedef {import("../server").StateFrame} StateFrame */

const MOST_SPOKEN_LINES = 30;

/** @type {string | undefined} */
let announcedTurn;

/**
 * Say what is new in a frame, and call the player if their turn has come.
 * @param {StateFrame} frame
 */
export function alertPlayer(frame) {
  const { deal, log, chat } = frame;
  const speech = byId("speech");
  const newChat = speech.hasChildNodes() ? chat : []; // the first frame holds all that was said
  const lines = [
    ...(startsDeal(frame) ? [`Deal ${deal?.number}`] : []),
    ...(log?.lines ?? []).map((line) => line.text),
    ...newChat.map(({ name, text }) => (name ? `${name} says: ${text}` : text)),
  ];
  const isAwaited = isMyTurn() && state.answeredTurn !== deal?.turn;
  if (isAwaited && announcedTurn !== deal?.turn) {
    announcedTurn = deal?.turn;
    lines.push(announcement(frame));
    chime();
  }
  speech.append(...lines.map((line) => h("p", {}, line)));
  while (speech.childElementCount > MOST_SPOKEN_LINES) speech.firstElementChild?.remove();
  document.title = isAwaited ? "● Your turn · Badugi" : `${gameTitle()} · Badugi`;
}

/**
 * What a screen reader says when the turn comes.
 * @param {StateFrame} frame
 */
function announcement({ deal, own, options }) {
  if (!deal || !own || !options) return "";
  const holding = `You hold ${own.hand.cards.map(cardName).join(", ")}: ${own.hand.name}.`;
  if (options.drawing) return `Your turn. ${holding} Choose cards to throw.`;
  const price = options.call ? `${options.call} to call` : "You may check";
  return `Your turn. ${holding} ${price}. The pot is ${deal.pot}.`;
}
