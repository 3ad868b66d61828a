// Entering a deal by hand. The server says whose turn it is and what they may do.
import { api, byId, fill, h } from "../dom.js";
import { Felt } from "../felt.js";
import { recall, remember } from "../memory.js";
import { once } from "../waiting.js";
import { cardField } from "./deck.js";
import { moveList, placesOf } from "./moves.js";
import { amount, completed, setupForm, USUAL } from "./setup.js";

/**
 * @typedef {import("../server").EntryStep} Step
 * @typedef {{ version: 1, setup: import("./setup.js").Setup, steps: Step[], isSeated: boolean }} Draft
 * @typedef {import("../dom.js").Child} Child
 * @typedef {import("../server").EntryState} State
 */

const felt = new Felt(byId("felt"));
const choices = byId("choices", HTMLFormElement);
/** @type {Draft} */
let draft = { version: 1, setup: USUAL, steps: [], isSeated: false };
/** @type {State} */
let state;
/** @type {string[]} */
let thrown = [];

/** Take this draft if the referee does. It is kept, so a closed tab loses nothing. */
const change = once(async (/** @type {Partial<Draft>} */ changes) => {
  const next = { ...draft, ...changes };
  if (next.isSeated) state = await api("/api/review/entry", { body: bodyOf(next) });
  [draft, thrown] = [next, []];
  remember("entry", draft);
  draw();
  if (draft.isSeated) byId("prompt").focus({ preventScroll: true });
});

/**
 * @param {Draft} draft
 * @returns {import("../server").DealEntry}
 */
function bodyOf({ setup, steps }) {
  return { ...completed(setup), steps };
}

/** @param {Step} step */
function take(step) {
  change({ steps: [...draft.steps, step] });
}

/** The same game, ready for another deal. */
function blankDraft() {
  return { ...draft, setup: { ...draft.setup, hand: "", time: "" }, steps: [], isSeated: false };
}

const save = once(async () => {
  /** @type {import("../server").DealKey} */
  const { key } = await api("/api/review/entered", { body: bodyOf(draft) });
  remember("entry", blankDraft());
  location.href = `/review/deal/${key}`;
});

function draw() {
  byId("action").hidden = !draft.isSeated;
  const begin = (/** @type {Draft["setup"]} */ setup) => change({ setup, isSeated: true });
  fill(byId("setup"), !draft.isSeated && setupForm(draft.setup, begin));
  byId("kept").hidden = draft.isSeated || !draft.steps.length;
  if (!draft.isSeated) return;

  const { scene, moves, asks } = state;
  const own = draft.setup.seat;
  const isOwnDraw = asks === "draw" && scene.actor === own;
  const picker = isOwnDraw ? { chosen: thrown, toggle } : null;
  felt.draw({ places: placesOf(scene, own), scene, deal: 1, picker });
  const names = scene.seats.map((seat) => seat.name);
  fill(byId("moves"), moveList(moves, names, own));
  byId("moves").scrollTop = byId("moves").scrollHeight;

  const who = scene.actor === own ? "you" : names[scene.actor ?? 0];
  /** @type {Record<State["asks"], () => [string, ...Child[]]>} */
  const turns = {
    bet: () => [`What did ${who} do?`, betting(), skipping()],
    draw: () => (isOwnDraw ? ownDraw() : [`How many did ${who} draw?`, drawing(), skipping()]),
    show: () => [`What did ${who} show?`, ...showing()],
    nothing: () => ["The deal is over", ...ending()],
  };
  const [prompt, ...parts] = turns[asks]();
  fill(byId("prompt"), prompt);
  fill(choices, parts);
}

/** @param {string} card */
function toggle(card) {
  thrown = thrown.includes(card) ? thrown.filter((other) => other !== card) : [...thrown, card];
  draw();
}

/**
 * @param {string} label
 * @param {string} key
 * @param {Step} step
 */
function button(label, key, step) {
  const attributes = { type: "button", "aria-keyshortcuts": key, onclick: () => take(step) };
  return h("button", attributes, label, h("kbd", { "aria-hidden": true }, key));
}

/**
 * The form's own button, for a step that is read from its fields.
 * @param {string} label
 * @param {(typed: string) => Step} step
 */
function submit(label, step) {
  choices.onsubmit = (event) => {
    event.preventDefault();
    take(step(String(new FormData(choices).get("typed") ?? "")));
  };
  return h("button", { class: "primary" }, label);
}

/** @param {...(Child | Child[])} buttons */
function row(...buttons) {
  return h("div", { class: "buttons" }, ...buttons);
}

function betting() {
  const { call, raise } = state;
  const passive = call
    ? [button("Fold", "F", { action: "fold" }), button(`Call ${call}`, "C", { action: "call" })]
    : [button("Check", "C", { action: "check" })];
  if (!raise) return row(passive);
  const { verb, only, least, most, step } = raise;
  if (only) return row(passive, button(`${verb} ${only}`, "R", { action: "raise", to: least }));
  const box = amount("typed", least, { min: least, max: most, step, "aria-label": "Amount" });
  const bet = submit(verb, (to) => ({ action: "raise", to }));
  const top = button("Most", "M", { action: "raise", to: most });
  return h("div", { class: "stack" }, row(passive), row(bet, box, top));
}

function drawing() {
  const counts = [0, 1, 2, 3, 4].map((count) =>
    button(count ? `${count}` : "Pat", `${count}`, { action: "draw", count }),
  );
  return h("div", { class: "buttons numbers" }, counts);
}

/** Before the first draw, and once the player has folded, the others are seldom remembered. */
function skipping() {
  const { scene, asks } = state;
  const own = draft.setup.seat;
  if (!scene.seats[own].live) {
    const note = "Skipping writes the others down as folding. Your result stays the same.";
    const skip = row(button("Skip the rest", "S", { action: "skip" }));
    return h("div", { class: "stack" }, skip, h("p", { class: "small muted" }, note));
  }
  const isOpening = asks === "bet" && scene.round === 1 && scene.actor !== own;
  const hasActed = state.moves.some((move) => move.at && move.seat === own);
  return isOpening && !hasActed && row(button("All fold to me", "S", { action: "skip" }));
}

/** @returns {[string, ...Child[]]} */
function ownDraw() {
  const count = thrown.length;
  if (!count)
    return ["Tap the cards that you threw", row(button("Stand pat", "0", { action: "draw" }))];
  return [
    "What did you get?",
    cardField(count > 1 ? `Your ${count} new cards` : "Your new card", {
      name: "typed",
      count,
      seen: state.seen,
    }),
    row(submit(`Draw ${count}`, (cards) => ({ action: "draw", thrown: thrown.join(" "), cards }))),
  ];
}

function showing() {
  const isKnown = state.scene.seats[state.scene.actor ?? 0].hand;
  const muck = button("Muck", "M", { action: "muck" });
  if (isKnown) return [row(muck, button("Show", "S", { action: "show" }))];
  const show = submit("Show", (cards) => ({ action: "show", cards }));
  const field = cardField("Their cards", { name: "typed", count: 4, seen: state.seen });
  const unseen = button("Won, but I don't recall the cards", "W", { action: "win" });
  return [field, row(muck, show), row(unseen)];
}

function ending() {
  const attributes = { type: "button", class: "primary", onclick: save };
  const verdict = h("p", {}, state.verdicts.join(" "));
  return [verdict, row(h("button", attributes, "Save and review"))];
}

byId("undo").onclick = () =>
  change({ steps: draft.steps.slice(0, -1), isSeated: draft.steps.length > 0 });
byId("reseat").onclick = () => change({ isSeated: false });
byId("drop").onclick = () => {
  draft = { ...draft, steps: [] }; // not by `change`, which would redraw the fields
  remember("entry", draft);
  byId("kept").hidden = true;
};
byId("afresh").onclick = () => change(blankDraft());
document.addEventListener("keydown", (event) => {
  const isTyping = event.target instanceof Element && event.target.matches("input, select");
  if (isTyping || event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
  const selector = `#action:not([hidden]) [aria-keyshortcuts="${event.key}" i]`;
  const target = /^\w$/.test(event.key) && document.querySelector(selector);
  if (target instanceof HTMLElement) target.click();
});

const kept = recall("entry", draft);
if (kept.version === draft.version) await change(kept);
draw();
