// Drawing cards. A card is its text, as the server sends it: "As", "Td".
import { h, svg } from "./dom.js";

export const RANKS = "A23456789TJQK";
export const SUITS = "cdhs";

const RANK_NAMES = "ace two three four five six seven eight nine ten jack queen king".split(" ");
const SUIT_NAMES = ["clubs", "diamonds", "hearts", "spades"];
const SUIT_PATHS = [
  "M12 1.5a5.1 5.1 0 0 0-4.5 7.5A5.1 5.1 0 1 0 11 16.5c-.2 2.6-1.1 4.5-3 6h8c-1.9-1.5-2.8-3.4-3-6A5.1 5.1 0 1 0 16.5 9 5.1 5.1 0 0 0 12 1.5z",
  "M12 1c2.6 4.1 5.5 7.7 9 11-3.5 3.3-6.4 6.9-9 11-2.6-4.1-5.5-7.7-9-11 3.5-3.3 6.4-6.9 9-11z",
  "M12 22.5C9.5 18.5 1.5 14 1.5 7.9 1.5 4.6 3.9 2.3 6.8 2.3c2.4 0 4.3 1.4 5.2 3.7.9-2.3 2.8-3.7 5.2-3.7 2.9 0 5.3 2.3 5.3 5.6 0 6.1-8 10.6-10.5 14.6z",
  "M12 1C9.5 5 2 9.2 2 14.2c0 2.8 2.1 4.7 4.6 4.7 1.9 0 3.5-1 4.4-2.5-.2 2.7-1.1 4.6-3 6.1h8c-1.9-1.5-2.8-3.4-3-6.1.9 1.5 2.5 2.5 4.4 2.5 2.5 0 4.6-1.9 4.6-4.7C22 9.2 14.5 5 12 1z",
];
const SUIT_SYMBOLS = "♣♦♥♠♧♢♡♤";

/** What people put between cards. */
export const BETWEEN_CARDS = /[\s,;/|()[\]{}<>'"‘’“”\u2010-\u2015\u2212\u200b-\u200f\ufeff-]+/;

/**
 * The cards in typed text, read as the server reads them, or null if it holds anything else.
 * @param {string} text
 */
export function readCards(text) {
  const words = text
    .normalize("NFKC")
    .replace(/\ufe0e|\ufe0f/g, "")
    .replaceAll("❤", "♥")
    .replace(/ ?([♠-♧])/g, (_, symbol) => SUITS[SUIT_SYMBOLS.indexOf(symbol) % SUITS.length])
    .replaceAll("10", "T")
    .split(BETWEEN_CARDS);
  if (!words.every((word) => /^([2-9atjqk][cdhs])*$/i.test(word))) return null;
  const cards = words.join("").match(/../g) ?? [];
  return cards.map(([rank, suit]) => rank.toUpperCase() + suit.toLowerCase());
}

/**
 * As it is said aloud: "ace of spades".
 * @param {string} card
 */
export function cardName(card) {
  return `${RANK_NAMES[RANKS.indexOf(card[0])]} of ${SUIT_NAMES[SUITS.indexOf(card[1])]}`;
}

/**
 * The symbol of a suit, in the colour of the text round it.
 * @param {string} suit
 */
export function suitIcon(suit) {
  const path = svg("path", { d: SUIT_PATHS[SUITS.indexOf(suit)] });
  return svg("svg", { class: "suit", viewBox: "0 0 24 24", "aria-hidden": true }, path);
}

/**
 * A card, or for null its back. The CSS variable `--card` sets the width.
 * @param {string | null} card
 * @param {{ idle?: boolean }} [options] `idle` marks a card that does not play.
 */
export function cardFace(card, { idle = false } = {}) {
  if (!card) return h("span", { class: "card back", role: "img", "aria-label": "hidden card" });
  const label = cardName(card) + (idle ? ", does not play" : "");
  return h(
    "span",
    { class: idle ? "card idle" : "card", "data-card": card, role: "img", "aria-label": label },
    h("b", {}, card[0] === "T" ? "10" : card[0]),
    suitIcon(card[1]),
  );
}

/**
 * Cards side by side. Given `plays`, the others stand back.
 * @param {(string | null)[]} cards
 * @param {string[]} [plays]
 */
export function cardRow(cards, plays) {
  const idle = (/** @type {string | null} */ card) => !!card && !!plays && !plays.includes(card);
  const faces = cards.map((card) => cardFace(card, { idle: idle(card) }));
  return h("span", { class: "cards" }, faces);
}

/**
 * A card within a line of text.
 * @param {string} card
 */
export function cardInline(card) {
  const attributes = { class: "pip", "data-card": card, role: "img", "aria-label": cardName(card) };
  return h("span", attributes, card[0] === "T" ? "10" : card[0], suitIcon(card[1]));
}

/**
 * Text, with the cards that it names drawn in. It must hold no player's name, which could be "As".
 * @param {string} text
 */
export function withCards(text) {
  const parts = text.split(/\b([2-9ATJQK][cdhs])\b/);
  return parts.map((part, at) => (at % 2 ? cardInline(part) : part));
}
