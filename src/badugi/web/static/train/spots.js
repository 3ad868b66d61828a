// The trainer: deal a spot, take an answer, show its grade.
import { cardInline, withCards } from "../cards.js";
import { badge, bb, explanation, named, refine, thinking } from "../coach/advice.js";
import { api, byId, failure, fill, h } from "../dom.js";
import { Felt } from "../felt.js";
import { recall, remember } from "../memory.js";
import { keyed, wagerControls } from "../room/buttons.js";
import { latest, once } from "../waiting.js";
import { chips, potOdds, vocabulary } from "../words.js";
import { chooseTable } from "./table.js";

/** @typedef {import("../server").TrainingSpot & { query: string }} Spot Its query names it. */

const TOPICS = {
  mixed: "Mixed",
  opening: "Opening",
  drawing: "Drawing",
  breaking: "Breaking",
  last: "Last round",
};
const linked = Object.fromEntries(new URLSearchParams(location.search));
/** @type {Record<string, string>} */
const start = { players: "2", ...recall("trainer", {}), ...linked };
const table = chooseTable(2, start, () => deal());
const felt = new Felt(byId("felt"));
const [controls, result] = [byId("controls"), byId("result")];
/** @type {Map<Spot, number>} What each answer lost. */
const losses = new Map();
let practising = start.practising in TOPICS ? start.practising : "mixed";
const askGrade = latest(result, fail);
const askSpot = latest(byId("felt"), (why) => {
  byId("felt").hidden = true;
  fail(why);
});
// These two do not wait, since their buttons go at once and a newer choice may overtake them.
const dealNext = once(() => deal());
const answer = once(grade);

/** @param {string} why */
function fail(why) {
  fill(result, failure(why));
  drawControls("", [nextButton()]);
}

/** @param {{ topic?: string, seed?: string }} [wanted] */
function deal(wanted = {}) {
  const anyTopic = Object.keys(TOPICS)[1 + Math.floor(4 * Math.random())];
  const topic = wanted.topic ?? (practising === "mixed" ? anyTopic : practising);
  const seed = wanted.seed ?? String(Math.floor(1e9 * Math.random()));
  const query = String(new URLSearchParams({ topic, ...table(), seed }));
  remember("trainer", { ...table(), practising });
  for (const button of byId("topics").querySelectorAll("button")) {
    button.ariaPressed = String(button.value === practising);
  }
  askGrade(() => fill(result));
  fill(byId("story"));
  drawControls(h("span", { class: "coach" }, thinking("Dealing…")), []);
  askSpot(async (signal) => {
    /** @type {Spot} */
    const spot = { ...(await api(`/api/train/spot?${query}`, { signal })), query };
    history.replaceState(null, "", `?${query}`);
    byId("felt").hidden = false;
    drawStory(spot);
    spot.own.options ? askBet(spot, spot.own.options) : askDraw(spot);
    api(`/api/train/study?${query}`, { signal }).catch(() => {}); // it only saves time
  });
}

/**
 * @param {Spot} spot
 * @param {import("../felt.js").Picker} [picker]
 */
function drawTable({ scene, own, query }, picker) {
  const places = scene.seats.map((place, seat) =>
    seat === own.seat ? { ...place, seat, hand: own.hand, tag: "you" } : { ...place, seat },
  );
  const fromBottom = [...places.slice(own.seat), ...places.slice(0, own.seat)];
  felt.draw({ places: fromBottom, scene, deal: query, picker });
}

/**
 * One paragraph for each round of bets, with the draw before it.
 * @param {Spot} spot
 */
function drawStory({ log, own }) {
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
  fill(byId("story"), h("h2", {}, "The deal so far"), told, thrown);
}

/**
 * @param {import("../dom.js").Child | import("../dom.js").Child[]} prompt
 * @param {import("../dom.js").Child[]} buttons
 * @param {import("../dom.js").Child} [extra]
 */
function drawControls(prompt, buttons, extra) {
  const hadFocus = controls.contains(document.activeElement);
  const question = h("div", { class: "prompt" }, prompt);
  fill(controls, question, extra, h("div", { class: "buttons" }, buttons));
  if (hadFocus) controls.focus({ preventScroll: true });
}

/**
 * @param {Spot} spot
 * @param {import("../server").BettingOffer} options
 */
function askBet(spot, { call, raise }) {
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

/** @param {Spot} spot */
function askDraw(spot) {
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

/**
 * @param {Spot} spot
 * @param {import("../server").Chosen} body
 */
function grade(spot, body) {
  drawTable(spot);
  drawControls(h("span", { class: "coach" }, thinking("Grading…")), []);
  /**
   * @param {import("../server").GradeReport} report
   * @param {boolean} isFinal
   */
  function show(report, isFinal) {
    const line = () => [h("b", {}, named(report.played)), badge(report)];
    fill(result, h("p", { class: "answer" }, line()), explanation(report, isFinal));
    const prompt = h("span", { class: "coach" }, h("span", { class: "answer" }, line()));
    if (losses.has(spot)) controls.querySelector(".prompt")?.replaceChildren(prompt);
    else drawControls(prompt, [nextButton()]);
    losses.set(spot, report.loss_bb);
    drawScore();
  }
  askGrade((signal, shown) => {
    shown(); // the last grade went with its spot
    return refine(`/api/train/answer?${spot.query}`, show, { body, signal });
  });
}

function nextButton() {
  return keyed("Next spot", "N", { class: "primary", onclick: dealNext });
}

function drawScore() {
  const all = [...losses.values()];
  const sound = all.filter((loss) => !loss).length;
  const streak = all.length - 1 - all.findLastIndex((loss) => loss > 0);
  const figures = [
    [`${sound} of ${all.length}`, "sound"],
    [String(streak), "in a row"],
    [bb(all.reduce((sum, loss) => sum + loss, 0)), "big blinds lost"],
  ];
  fill(byId("score"), ...figures.map(([figure, name]) => h("span", {}, h("b", {}, figure), name)));
}

for (const [value, name] of Object.entries(TOPICS)) {
  const onclick = () => {
    practising = value;
    deal();
  };
  byId("topics").append(h("button", { value, onclick }, name));
}
document.addEventListener("keydown", (event) => {
  const isTyping = event.target instanceof Element && event.target.matches("[type=number], select");
  if (isTyping || event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
  const button =
    /^\w$/.test(event.key) && document.querySelector(`[aria-keyshortcuts="${event.key}" i]`);
  if (button instanceof HTMLElement) button.click();
});
deal(linked);
