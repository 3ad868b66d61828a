// The expert's solver: four taps, or a line of text.
import { cardFace, cardInline, cardName, RANKS, SUITS, withCards } from "../cards.js";
import { byId, fill, h, reason, sentence } from "../dom.js";
import { hearRound, lookUp } from "./answers.js";
import { drawRoutes, drawTable, pageData, SIDE_NAMES, SIDES } from "./table.js";

/** @type {import("../server").BombAnswers} */
const answers = pageData();
const ORDER = ["first", "second"];
/** @type {Record<string, string>} */
const CALLS = { left: "← Left", right: "Right →", either: "← Either →" };
const typed = byId("typed", HTMLInputElement);
const hasKeyboard = matchMedia("(pointer: fine)").matches;

/** @type {(string | null)[]} The left hand's two slots, then the right's. */
let cards = [];
/** The slot that the next tap fills, or -1. */
let asking = 0;
let unreadable = "";

const keys = [...SUITS].flatMap((suit) =>
  [...RANKS].map((rank) => {
    const card = rank + suit;
    return h("button", { type: "button", value: card, onclick: () => tap(card) }, cardInline(card));
  }),
);

/** @param {(string | null)[]} given */
function enter(given, fault = "", keepsText = !!fault) {
  cards = [0, 1, 2, 3].map((slot) => given[slot] ?? null);
  asking = cards.indexOf(null);
  unreadable = fault;
  const known = asking < 0 ? cards : cards.slice(0, asking);
  if (!keepsText) typed.value = known.map((card) => `${card} `).join("");
  // In the address, the cards outlast a reload and a change of rule seed.
  history.replaceState(null, "", `#${known.join("")}`);
  draw();
}

/** @param {string} text */
function read(text) {
  try {
    const heard = hearRound(answers.speech, text);
    if (heard.length > 4) enter([], `the module shows 4 cards, not ${heard.length}`);
    else enter(heard);
  } catch (error) {
    enter([], reason(error));
  }
}

/** @param {string} card */
function tap(card) {
  const next = cards.with(asking, card);
  if (asking % 2 === 0 && !answers.hands[`${card} ${next[asking + 1]}`]) next[asking + 1] = null;
  enter(next);
}

/**
 * Whether a slot can hold a card: the other hand does not show it, and it can follow the first.
 * @param {number} slot
 * @param {string} card
 */
function offered(slot, card) {
  if (cards.some((other, at) => other === card && at >> 1 !== slot >> 1)) return false;
  return slot % 2 === 0 || `${cards[slot - 1]} ${card}` in answers.hands;
}

/**
 * A face-up card, which a tap asks for again.
 * @param {number} slot
 * @param {boolean} idle
 */
function drawSlot(slot, idle) {
  const card = cards[slot];
  const label = `${SIDE_NAMES[slot >> 1]} hand, ${ORDER[slot % 2]} card`;
  const onclick = () => {
    asking = slot % 2 && !cards[slot - 1] ? slot - 1 : slot;
    draw();
  };
  return h(
    "button",
    {
      id: `slot-${slot}`,
      type: "button",
      class: "slot",
      "aria-label": `${label}: ${card ? cardName(card) : "empty"}`,
      "aria-current": slot === asking,
      onclick,
    },
    card ? cardFace(card, { idle }) : h("span", { class: "card blank" }),
    h("small", {}, slot % 2 ? "2nd" : "1st"),
  );
}

/**
 * @param {number} side
 * @param {import("../server").BombLine | undefined} line
 * @param {boolean} chosen
 */
function drawHand(side, line, chosen) {
  const [first, second] = [2 * side, 2 * side + 1];
  const idle = (/** @type {number} */ at) => !!line && !line.plays.includes(line.cards[at]);
  const hidden = [2, 3].map((at) => cardFace(line?.cards[at] ?? null, { idle: idle(at) }));
  const swap = {
    id: `swap-${side}`,
    type: "button",
    class: "small",
    disabled: !cards[first] || !cards[second],
    "aria-label": `Swap the ${SIDES[side]} hand's cards`,
    onclick: () => enter(cards.with(first, cards[second]).with(second, cards[first])),
  };
  return h(
    "section",
    { class: `hand ${SIDES[side]}${chosen ? " chosen" : ""}` },
    h("header", {}, h("h2", {}, SIDE_NAMES[side]), h("button", swap, "⇄ Swap")),
    h("div", { class: "slots" }, drawSlot(first, idle(0)), drawSlot(second, idle(1)), hidden),
    h("p", { class: "name" }, line?.name),
  );
}

function draw() {
  const { lines, fault, verdict } = lookUp(answers, cards);
  const shown = asking < 0 ? verdict : undefined;
  const focused = document.activeElement?.id;
  const chosen = (/** @type {string} */ side) => !!shown && [side, "either"].includes(shown.answer);
  fill(byId("hands"), ...SIDES.map((name, side) => drawHand(side, lines[side], chosen(name))));
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });

  const wanted = `${SIDE_NAMES[asking >> 1]} hand, ${ORDER[asking % 2]} card`;
  fill(byId("prompt"), asking < 0 ? "Tap a card to change it." : wanted);
  byId("prompt").className = asking < 0 ? "muted" : "asking";
  byId("clear").className = shown ? "primary" : "";
  fill(byId("fault"), unreadable ? sentence(unreadable) : fault && withCards(sentence(fault)));
  fill(
    byId("answer"),
    shown &&
      h(
        "div",
        { class: `answer ${shown.answer}` },
        h("strong", {}, CALLS[shown.answer]),
        h("span", { class: "stamp" }, `Rule seed ${answers.rule_seed}`),
        h("p", {}, shown.reason),
      ),
  );
  byId("keys").hidden = asking < 0;
  byId("missing").hidden = asking % 2 !== 1;
  for (const key of keys) key.disabled = !offered(asking, key.value);
  fill(byId("table"), drawTable(answers.rows, lines), drawRoutes(lines));
}

/** Take up the cards in the address. The frame's own `#main` holds none. */
function restore() {
  if (location.hash === "#main") enter(cards);
  else read(location.hash.slice(1));
}

function clear() {
  enter([]);
  if (hasKeyboard) typed.focus({ preventScroll: true });
}

fill(byId("keys"), keys);
byId("clear").addEventListener("click", clear);
document.addEventListener("keydown", (event) => event.key === "Escape" && clear());
// Typing asks a new question, so the last one's cards and answer go.
typed.addEventListener("input", () => {
  if (unreadable || cards.some(Boolean)) enter([], "", true);
});
byId("typing").addEventListener("submit", (event) => {
  event.preventDefault();
  read(typed.value);
  if (!hasKeyboard) {
    typed.blur(); // put a phone's keyboard away, so that the answer shows
    scrollTo(0, 0);
  } else if (byId("answer").hasChildNodes()) typed.select(); // the next round types over this one
});
window.addEventListener("hashchange", restore);
restore();
if (hasKeyboard) typed.focus({ preventScroll: true });
