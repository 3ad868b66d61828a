// The defuser's module. The server deals and judges; this page keeps the clock.
import { cardRow, withCards } from "../cards.js";
import { api, byId, fill, h, reason } from "../dom.js";
import { recall, remember } from "../memory.js";
import { share } from "../share.js";
import { latest, once } from "../waiting.js";
import { drawRoutes, drawTable, SIDE_NAMES, SIDES } from "./table.js";

/** @typedef {import("../server").BombRound} BombRound */
/** @typedef {import("../server").DefuserView} DefuserView */
/** @typedef {Required<Omit<import("../server").BombGame, "rule_seed">>} Game */
/**
 * A game in progress, as the browser keeps it.
 * @typedef {{ version: 1, query: string, game: Game, isSettled: boolean, seconds: number, settings: string[] }} Kept
 */

const ENDINGS = { armed: "", disarmed: "Disarmed!", exploded: "Boom!" };
const rule_seed = Number(byId("module").dataset.ruleSeed);
const repeat = new URLSearchParams(location.search).get("seed");
const query = `${rule_seed} ${repeat}`;
const selects = [...byId("setup").querySelectorAll("select")];
const players = byId("players", HTMLSelectElement);
const setting = (/** @type {string} */ id) => Number(byId(id, HTMLSelectElement).value) || null;

/** @type {Game} */
let game;
/** @type {DefuserView | null} */
let view = null;
/** @type {BombRound | null} The round that lies face up. */
let settled = null;
/** @type {string[][] | null} Fetched only for someone who plays alone. */
let rows = null;
const ask = latest(byId("felt"), report);

/** It runs only while there are hands to choose from, so that an explanation can be read. */
const clock = {
  before: 0,
  /** @type {number | null} */
  since: null,
  seconds() {
    return (this.before + (this.since === null ? 0 : performance.now() - this.since)) / 1000;
  },
  /** @param {boolean} running */
  run(running) {
    this.before = this.seconds() * 1000;
    this.since = running ? performance.now() : null;
  },
};

/** @param {string} why */
function report(why) {
  fill(byId("fault"), why);
}

/** Have the server judge a game. If it cannot, nothing changes, and the move can be made again. */
const send = once(
  (/** @type {Game} */ next, { isSettled = true, seconds = clock.seconds() } = {}) =>
    ask(async (signal) => {
      /** @type {DefuserView} */
      const answer = await api("/api/bomb/play", { body: { rule_seed, ...next }, signal });
      [game, view, settled] = [next, answer, isSettled ? answer.last : null];
      [clock.before, clock.since] = [seconds * 1000, null];
      fill(byId("fault"));
      draw();
    }),
);

function keep() {
  if (!view) return;
  const settings = selects.map((select) => select.value);
  /** @type {Kept} */
  const kept = {
    version: 1,
    query,
    game,
    isSettled: !!settled,
    seconds: clock.seconds(),
    settings,
  };
  remember("bomb-game", view.state === "armed" ? kept : null);
}

/** Take up the game that a reload or a visit to another page broke off. */
async function resume() {
  const kept = recall("bomb-game", /** @type {Kept | null} */ (null));
  if (kept?.version !== 1 || kept.query !== query) return;
  for (const [at, select] of selects.entries()) select.value = kept.settings[at];
  await send(kept.game, { isSettled: kept.isSettled, seconds: kept.seconds });
}

/** @param {(typeof SIDES)[number]} side */
function choose(side) {
  if (view && !settled) send({ ...game, choices: [...game.choices, side], timed_out: false });
}

function tick() {
  const limit = setting("timer");
  const used = view ? clock.seconds() : 0;
  const shown = limit ? Math.max(0, Math.ceil(limit - used)) : Math.floor(used);
  fill(byId("clock"), `${Math.floor(shown / 60)}:${String(shown % 60).padStart(2, "0")}`);
  if (limit && !shown && view && !settled) send({ ...game, timed_out: true });
}

/** @param {number} side */
function drawHand(side) {
  const line = settled?.hands[side];
  const [first, second] = view?.shown[side] ?? [null, null];
  const won = !!settled && [SIDES[side], "either"].includes(settled.answer);
  const chip = settled?.choice === SIDES[side];
  return h(
    "button",
    {
      type: "button",
      class: `seat ${SIDES[side]}${won ? " won" : ""}`,
      disabled: !view || !!settled,
      onclick: () => choose(SIDES[side]),
    },
    h("b", {}, SIDE_NAMES[side]),
    cardRow(line?.cards ?? [first, second, null, null], line?.plays),
    h("span", { class: "name" }, line?.name),
    h("span", chip ? { class: "chip", role: "img", "aria-label": "your chip" } : { class: "spot" }),
  );
}

/**
 * @param {BombRound} round
 * @param {DefuserView["state"]} state
 */
function drawVerdict({ choice, correct, reason, hands }, state) {
  const called = correct ? "Correct." : choice ? "Strike." : "Time is up.";
  const idle = hands.map(
    ({ idle }, side) =>
      idle.length > 0 &&
      h("li", {}, h("b", {}, SIDE_NAMES[side]), withCards(` ${idle.join(". ")}.`)),
  );
  return h(
    "div",
    { class: `verdict stack ${correct ? "correct" : "wrong"}` },
    h("h2", {}, `${called} ${ENDINGS[state]}`),
    h("p", {}, reason),
    h("ul", { class: "small" }, idle),
  );
}

function drawGauges() {
  const { correct = 0, to_disarm = 3, strikes = 0 } = view ?? {};
  const limit = setting("strike-limit");
  const lamps = (/** @type {number} */ lit, /** @type {number} */ count, face = "") =>
    Array.from({ length: count }, (_, at) => h("i", { class: at < lit ? "lit" : null }, face));
  fill(byId("lights"), lamps(correct, to_disarm));
  byId("lights").ariaLabel = `Correct: ${correct} of ${to_disarm}`;
  const many = strikes > 5;
  fill(byId("strikes"), many ? lamps(1, 1, `✕ ${strikes}`) : lamps(strikes, limit ?? strikes, "✕"));
  byId("strikes").ariaLabel = `Strikes: ${strikes}${limit ? ` of ${limit}` : ""}`;
  byId("module").dataset.state = view?.state ?? "";
  fill(byId("state"), view?.state ?? "Badugi");
}

function draw() {
  const armed = view?.state === "armed";
  const alone = players.value === "1";
  clock.run(armed && !settled);
  tick();
  keep();
  drawGauges();
  fill(byId("felt"), drawHand(0), drawHand(1));
  fill(byId("verdict"), view && settled && drawVerdict(settled, view.state));
  byId("setup").hidden = armed;
  byId("controls").hidden = !armed;
  byId("hint").hidden = !!settled;
  byId("next").hidden = !settled;
  byId("expert").hidden = alone;
  byId("table").hidden = !alone || !rows;
  const lines = settled?.hands ?? [];
  fill(byId("table"), alone && rows && [drawTable(rows, lines), drawRoutes(lines)]);
  if (settled) byId(armed ? "next" : "start").focus({ preventScroll: true });
}

async function fetchTable() {
  if (players.value !== "1" || rows) return;
  await api(`/api/bomb/table?rule_seed=${rule_seed}`).then(
    (table) => {
      rows = table.rows;
    },
    (error) => report(reason(error)),
  );
  draw();
}

function reset() {
  [view, settled] = [null, null];
  remember("bomb-game", null);
  ask(draw); // so that a verdict on its way is dropped
  fetchTable();
}

byId("setup").addEventListener("change", reset);
byId("leave").onclick = once(reset);
byId("setup").onsubmit = once(async () => {
  const seed = repeat ? Number(repeat) : Math.floor(Math.random() * 2 ** 48);
  const strike_limit = setting("strike-limit");
  await send({ seed, strike_limit, choices: [], timed_out: false }, { seconds: 0 });
  // On a phone, this just fits the module and the table on the screen together.
  if (matchMedia("(width < 760px)").matches) byId("module").scrollIntoView();
});
byId("next").onclick = once(() => {
  settled = null;
  draw();
});
addEventListener("pagehide", keep);
document.addEventListener("keydown", (event) => {
  const side = ["ArrowLeft", "ArrowRight"].indexOf(event.key);
  const elsewhere = event.target instanceof HTMLInputElement || event.altKey || event.metaKey;
  if (side >= 0 && !elsewhere && !event.repeat) choose(SIDES[side]);
});

byId("send").addEventListener("click", () => {
  const about = "Open this on the expert’s phone or computer.";
  share("The manual", about, `/bomb/manual?rule_seed=${rule_seed}`);
});
setInterval(tick, 200);
draw();
await resume();
fetchTable();
