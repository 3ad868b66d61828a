// The defuser's module. The server deals and judges; this page keeps the clock.
import { cardRow, withCards } from "../cards.js";
import { api, byId, fill, h } from "../dom.js";
import { share } from "../share.js";
import { drawRoutes, drawTable, SIDE_NAMES, SIDES } from "./table.js";

/** @typedef {import("../server").BombRound} BombRound */
/** @typedef {import("../server").DefuserView} DefuserView */

const ENDINGS = { armed: "", disarmed: "Disarmed!", exploded: "Boom!" };
const rule_seed = Number(byId("module").dataset.ruleSeed);
const players = byId("players", HTMLSelectElement);
const setting = (/** @type {string} */ id) => Number(byId(id, HTMLSelectElement).value) || null;

/** @type {Required<Omit<import("../server").BombGame, "rule_seed">>} */
let game;
/** @type {DefuserView | null} */
let view = null;
/** @type {BombRound | null} The round that lies face up. */
let settled = null;
/** @type {string[][] | null} Fetched only for someone who plays alone. */
let rows = null;
let busy = false;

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

/** @param {unknown} error */
function report(error) {
  fill(byId("fault"), error instanceof Error && error.message);
}

/**
 * Have the server judge a game. If it cannot, nothing changes, and the move can be made again.
 * @param {typeof game} next
 */
async function send(next) {
  if (busy) return;
  busy = true;
  try {
    /** @type {DefuserView} */
    const answer = await api("/api/bomb/play", { body: { rule_seed, ...next } });
    [game, view, settled] = [next, answer, answer.last];
    if (!settled) clock.before = 0;
    report(null);
    draw();
  } catch (error) {
    report(error);
  }
  busy = false;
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

async function reset() {
  [view, settled] = [null, null];
  draw();
  if (players.value !== "1" || rows) return;
  await api(`/api/bomb/table?rule_seed=${rule_seed}`).then((table) => {
    rows = table.rows;
  }, report);
  draw();
}

byId("setup").addEventListener("change", reset);
byId("leave").addEventListener("click", reset);
byId("setup").addEventListener("submit", async (event) => {
  event.preventDefault();
  const repeat = new URLSearchParams(location.search).get("seed");
  const seed = repeat ? Number(repeat) : Math.floor(Math.random() * 2 ** 48);
  await send({ seed, strike_limit: setting("strike-limit"), choices: [], timed_out: false });
  // On a phone, this just fits the module and the table on the screen together.
  if (matchMedia("(width < 760px)").matches) byId("module").scrollIntoView();
});
byId("next").addEventListener("click", () => {
  settled = null;
  draw();
});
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
reset();
