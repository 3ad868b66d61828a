// A field for cards: typed, or tapped on a deck.
import { cardName, RANKS, readCards, SUITS, suitIcon } from "../cards.js";
import { h } from "../dom.js";

/**
 * @param {string} label
 * @param {{ name: string, count: number, value?: string, seen?: string[] }} options
 *   `seen` are cards that are known to be elsewhere. A reshuffle may bring one back, so it is
 *   only dimmed, and the referee decides.
 */
export function cardField(label, { name, count, value = "", seen = [] }) {
  const input = h("input", {
    name,
    value,
    required: true,
    maxlength: 100,
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: "false",
    placeholder: `Tap ${count} below, or type: ${["As", "2h", "7d", "Kc"].slice(0, count).join(" ")}`,
    oninput: mark,
  });
  const deck = [...SUITS].flatMap((suit) => [...RANKS].map((rank) => rank + suit));
  const buttons = deck.map((card) => {
    const attributes = { type: "button", "data-card": card, "aria-label": cardName(card) };
    const state = { class: seen.includes(card) ? "seen" : null, onclick: () => pick(card) };
    return h("button", { ...attributes, ...state, tabindex: -1 }, card[0], suitIcon(card[1]));
  });

  /** @param {string} card */
  function pick(card) {
    const held = readCards(input.value) ?? [];
    const cards = held.includes(card) ? held.filter((other) => other !== card) : [...held, card];
    input.value = cards.slice(-count).join(" ");
    input.dispatchEvent(new Event("input", { bubbles: true }));
  }

  function mark() {
    const held = readCards(input.value) ?? [];
    for (const [at, button] of buttons.entries()) button.ariaPressed = `${held.includes(deck[at])}`;
  }

  mark();
  const field = h("label", { class: "field" }, label, input);
  return h("div", { class: "card-field" }, field, h("div", { class: "deck" }, buttons));
}
