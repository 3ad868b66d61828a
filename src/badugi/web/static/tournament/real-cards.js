// The clock of a game with real cards. The server works out its timetable; this browser keeps it.
import { byId, closeDialog, fill, h, openDialog } from "../dom.js";
import { recall, remember } from "../memory.js";
import { renderButtons } from "../room/buttons.js";
import { once } from "../waiting.js";
import { minutesAndSeconds } from "../words.js";
import { fullScreenButton, renderFace } from "./clock-face.js";
import { planFields, prizesField, readPrizes, readWanted } from "./plan-fields.js";
import { runPlanForm } from "./plan-form.js";
import { timetableOf } from "./schedule-editor.js";

/**
 * @typedef {object} Game
 * @property {typeof FORMAT} format
 * @property {string} title
 * @property {Required<import("../server").TimetableWanted>} wanted
 * @property {import("../server").Timetable} timetable
 * @property {number} period The index of the level or break, when the clock was last touched.
 * @property {number} left The seconds that were left of it then.
 * @property {number | null} since That moment by `Date.now()`, or null while it is paused.
 */

const FORMAT = 1;
const MEMORY = "real-cards";
const TICK_MS = 200;
const MINUTE = 60;

let game = recalled();

/** @returns {Game | null} */
function recalled() {
  const stored = recall(MEMORY, /** @type {Game | null} */ (null));
  return stored?.format === FORMAT ? stored : null;
}

/** @param {Game | null} changed */
function keep(changed) {
  game = changed;
  remember(MEMORY, game);
  render();
}

/**
 * The levels and breaks in order. A break has the level that came before it.
 * @param {Game} game
 */
function periodsOf({ timetable }) {
  return timetable.levels.flatMap((level) => [
    { level, isBreak: false, seconds: level.length },
    ...(level.break_seconds ? [{ level, isBreak: true, seconds: level.break_seconds }] : []),
  ]);
}

/**
 * The same game, as if its clock had been touched just now.
 * @param {Game} game
 * @returns {Game}
 */
function upToDate(game) {
  if (game.since === null) return game;
  const [periods, since] = [periodsOf(game), Date.now()];
  let { period, left } = game;
  left -= (since - game.since) / 1000;
  while (left <= 0 && period + 1 < periods.length) left += periods[++period].seconds;
  return { ...game, period, left: Math.max(left, 0), since };
}

/** @param {(now: Game) => Partial<Game>} change */
function adjust(change) {
  if (!game) return;
  const now = upToDate(game);
  keep({ ...now, ...change(now) });
}

/** @param {number} step */
function turnBy(step) {
  adjust((now) => {
    const period = now.period + step;
    return { period, left: periodsOf(now)[period].seconds };
  });
}

/** @param {number} seconds */
function addTime(seconds) {
  adjust(({ left }) => ({ left: Math.max(left + seconds, 1) }));
}

const changeField = once(async (/** @type {number} */ entries, /** @type {number} */ players) => {
  if (!game) return;
  const wanted = { ...game.wanted };
  wanted.entries += entries;
  wanted.players_left += players;
  const timetable = await timetableOf(wanted);
  adjust(() => ({ wanted, timetable }));
});

function render() {
  byId("setup").hidden = !!game;
  if (!game) {
    byId("clock").hidden = true;
    return;
  }
  const { title, wanted, timetable, period, left, since } = upToDate(game);
  const periods = periodsOf(game);
  const { level, isBreak, seconds } = periods[period];
  const nextLevel = timetable.levels[level.number];
  const breakFirst = periods[period + 1]?.isBreak ? "a break, then " : "";
  renderFace({
    title,
    stage: isBreak ? "Break" : `Level ${level.number}`,
    time: minutesAndSeconds(left),
    share: left / seconds,
    isPaused: since === null,
    limit: wanted.schedule.limit,
    level: isBreak ? null : level,
    next: nextLevel ? `Next: ${breakFirst}${nextLevel.name}` : "",
    players: `${wanted.players_left} of ${wanted.entries}`,
    average: timetable.average_stack,
    prizes: timetable.prizes,
    hostsPrizes: wanted.prizes,
  });
  const startOrPause = () => adjust((now) => ({ since: now.since === null ? Date.now() : null }));
  const { players_left, entries } = wanted;
  renderButtons(byId("clock-buttons"), [
    { label: since === null ? "Start" : "Pause", key: "P", look: "primary", press: startOrPause },
    { label: "‹ Level", disabled: period === 0, press: () => turnBy(-1) },
    { label: "Level ›", disabled: period + 1 === periods.length, press: () => turnBy(1) },
    { label: "−1 min", press: () => addTime(-MINUTE) },
    { label: "+1 min", press: () => addTime(MINUTE) },
    {
      label: "Player out",
      key: "O",
      disabled: players_left === 1,
      press: () => changeField(0, -1),
    },
    { label: "Back in", disabled: players_left === entries, press: () => changeField(0, 1) },
    { label: "New entry", press: () => changeField(1, 1) },
    fullScreenButton(),
    { label: "End", press: openEnding },
  ]);
}

function openEnding() {
  const onclick = () => {
    closeDialog();
    keep(null);
  };
  openDialog("End this game?", h("button", { class: "bad", onclick }, "End it, and plan another"));
}

/**
 * @param {FormData} data
 * @param {import("./schedule-editor.js").ScheduleEditor} editor
 */
async function begin(data, editor) {
  const schedule = await editor.settled();
  const { entrants } = readWanted(data);
  const wanted = { schedule, entries: entrants, players_left: entrants, prizes: readPrizes(data) };
  const timetable = await timetableOf(wanted);
  const title = String(data.get("title")).trim() || "Badugi";
  const left = schedule.levels[0].length;
  keep({ format: FORMAT, title, wanted, timetable, period: 0, left, since: null });
}

fill(byId("basics"), planFields("Players"), prizesField());
runPlanForm(begin);
render();
setInterval(render, TICK_MS);
// One tab may be on the wall, and another in the hand of whoever runs the game.
addEventListener("storage", ({ key }) => {
  if (key === MEMORY) game = recalled();
});
