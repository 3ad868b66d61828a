// Putting a spot on the table, and taking an answer to it.
import { cardInline, withCards } from "../cards.js";
import { byId, fill, h } from "../dom.js";
import { Felt } from "../felt.js";
import { keyed, wagerControls } from "../room/buttons.js";
import { chips, potOdds, vocabulary } from "../words.js";

/** @typedef {import("../server").TrainingSpot & { query: Record<string, string> }} Spot Its query names it. */
/** @typedef {(spot: Spot, chosen: import("../server").Chosen) => void} Answer */
/** @typedef {import("../dom.js").Child} Child */

const felt = new Felt(byId("felt"));
const controls = byId("controls");

/**
 * @param {Spot} spot
 * @param {Answer} answer
 */
export function ask(spot, answer) {
  drawStory(spot);
  if (spot.own.options) askBet(spot, spot.own.options, answer);
  else askDraw(spot, answer);
}

/**
 * @param {Spot} spot
 * @param {import("../felt.js").Picker} [picker]
 */
export function drawTable({ scene, own, query }, picker) {
  const places = scene.seats.map((place, seat) =>
    seat === own.seat ? { ...place, seat, hand: own.hand, tag: "you" } : { ...place, seat },
  );
  const fromBottom = [...places.slice(own.seat), ...places.slice(0, own.seat)];
  felt.draw({ places: fromBottom, scene, deal: query, picker });
}

/**
 * @param {Child | Child[]} prompt
 * @param {Child[]} buttons
 * @param {Child} [extra]
 */
export function drawControls(prompt, buttons, extra) {
  const hadFocus = controls.contains(document.activeElement);
  const question = h("div", { class: "prompt" }, prompt);
  fill(controls, question, extra, h("div", { class: "buttons" }, buttons));
  if (hadFocus) controls.focus({ preventScroll: true });
}

/**
 * One paragraph for each round of bets, with the draw before it.
 * @param {Spot} spot
 */
function drawStory({ game, log, own }) {
  const rounds = [{ title: vocabulary.rounds[0], lines: /** @type {string[]} */ ([]) }];
  for (const { kind, text, event } of log) {
    if (kind === "heading") rounds.push({ title: text, lines: [] });
    else if (event !== "start") rounds.at(-1)?.lines.push(text);
  }
  const told = rounds.flatMap(({ title, lines }) => {
    const words = lines.length ? `${lines.join(". ")}.` : "You are first to act.";
    return [h("h3", {}, title), h("p", {}, withCards(words))];
  });
  const thrown = own.discards.length > 0 && [
    h("h3", {}, "Out of the deck"),
    h("p", { class: "thrown" }, own.discards.map(cardInline)),
  ];
  const heading = [h("h2", {}, "The deal so far"), h("p", { class: "muted" }, game)];
  fill(byId("story"), heading, told, thrown);
}

/**
 * @param {Spot} spot
 * @param {import("../server").BettingOffer} options
 * @param {Answer} answer
 */
function askBet(spot, { call, raise }, answer) {
  const wager = raise && wagerControls(raise, (to) => answer(spot, { action: "raise", to }));
  const press = (/** @type {"fold" | "check" | "call"} */ action) => ({
    onclick: () => answer(spot, { action }),
  });
  const odds = call > 0 && ` ${potOdds(Number(spot.scene.pot), call)}`;
  drawTable(spot);
  drawControls(
    [h("b", {}, "What do you do?"), odds],
    [
      call > 0 && keyed("Fold", "F", press("fold")),
      keyed(call ? `Call ${chips(call)}` : "Check", "C", press(call ? "call" : "check")),
      wager?.button,
    ],
    wager?.sizes,
  );
  wager?.button.classList.remove("primary"); // no answer may look like the right one
}

/**
 * @param {Spot} spot
 * @param {Answer} answer
 */
function askDraw(spot, answer) {
  /** @type {string[]} */
  let cards = [];
  /** @param {string} card */
  function toggle(card) {
    cards = cards.includes(card) ? cards.filter((each) => each !== card) : [...cards, card];
    draw();
  }
  function draw() {
    const onclick = () => answer(spot, { action: "draw", cards });
    const label = cards.length ? `Draw ${cards.length}` : "Stand pat";
    drawTable(spot, { chosen: cards, toggle });
    drawControls(
      [h("b", {}, "Your draw."), " Tap the cards to throw."],
      [keyed(label, "D", { class: "primary", onclick })],
    );
  }
  draw();
}
