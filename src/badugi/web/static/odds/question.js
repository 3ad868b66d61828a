// The question that the page is asking, which its address holds.
import { readCards } from "../cards.js";

/** @typedef {"equity" | "draw" | "discard" | "starting"} View */
/** @typedef {{ view: View, hands: string[], draws: number, dead: string, pat: string, keep: string }} Question */

export const MOST_HANDS = 8;

/** @type {View[]} */
const VIEWS = ["equity", "draw", "discard", "starting"];
const EXAMPLE = ["As2h3dKs", "hit:tri:7"];

/**
 * @param {string} search
 * @returns {Question}
 */
export function fromAddress(search) {
  const given = new URLSearchParams(search);
  const hands = given.has("hand") ? given.getAll("hand").slice(0, MOST_HANDS) : [...EXAMPLE];
  return {
    view: VIEWS.find((view) => view === given.get("view")) ?? "equity",
    hands: hands.length > 1 ? hands : [...hands, "any"],
    draws: Number(given.get("draws")?.match(/^[0-3]$/)?.[0] ?? 3),
    dead: given.get("dead") ?? "",
    pat: given.get("pat") ?? "",
    keep: given.get("keep") ?? "",
  };
}

/** @param {Question} question */
export function toAddress({ view, hands, draws, dead, pat, keep }) {
  const pairs = [
    ["view", view],
    ...hands.map((hand) => ["hand", hand]),
    ["draws", String(draws)],
    ...Object.entries({ dead, pat, keep }).filter(([, value]) => value),
  ];
  return `?${new URLSearchParams(pairs)}`.replaceAll("%3A", ":");
}

/**
 * The cards in a field, before any policy, or null if it holds something else.
 * @param {string} text
 */
export function cardsIn(text) {
  return readCards(text.split("@")[0]);
}

/**
 * A field with other cards or another range in it, and the same policy.
 * @param {string} text
 * @param {string} holding
 */
export function withHolding(text, holding) {
  return text.replace(/^[^@]*/, () => holding);
}
