// The full-screen clock, to be read across a room. It shows what it is given, and keeps no time.
import { chime, prepareChime } from "../chime.js";
import { byId, h, update } from "../dom.js";
import { buttonForKey } from "../room/buttons.js";
import { chips, ordinal } from "../words.js";
import { prizeText, stakesWord } from "./figures.js";

/** @typedef {import("../server").LevelState} Level */

/**
 * @typedef {object} Reading
 * @property {string} title
 * @property {string} stage Such as "Level 3" or "Break". A chime marks each change of it.
 * @property {string} time
 * @property {number} share Of this level or break that is left, from 0 to 1.
 * @property {boolean} isPaused
 * @property {import("../server").ScheduleData["limit"]} limit
 * @property {Level | null} level The one to show large.
 * @property {string} next
 * @property {string} players
 * @property {number} average
 * @property {number[]} prizes
 * @property {number[] | null} hostsPrizes
 */

const PRIZES_SHOWN = 5;

const [top, dial, stakes, figures] = ["top", "dial", "stakes", "facts"].map((name) =>
  h("div", { class: name }),
);
const bar = h("i", { class: "bar" });
byId("face").append(top, dial, bar, stakes, figures);
let stageShown = "";

/** @param {Reading} reading */
export function renderFace(reading) {
  const { title, stage, time, isPaused, limit, level, next } = reading;
  if (byId("clock").hidden) keepScreenAwake();
  byId("clock").hidden = false;
  byId("clock").classList.toggle("paused", isPaused);
  const line = isPaused ? `${stage} · paused` : stage;
  update(top, [title, line], () => [h("h1", {}, title), h("p", { role: "status" }, line)]);
  update(dial, time, () => h("p", { role: "timer", "--letters": time.length }, time));
  bar.style.setProperty("--share", String(Math.min(reading.share, 1)));
  update(stakes, [level, next], () => [level && stakesOf(level, limit), h("p", {}, next)].flat());
  const facts = factsOf(reading);
  update(figures, facts, () =>
    facts.map(([name, figure]) => h("p", {}, h("span", {}, name), " ", h("b", {}, figure))),
  );
  if (stageShown && stage !== stageShown) chime();
  stageShown = stage;
}

/**
 * @param {Level} level
 * @param {Reading["limit"]} limit
 */
function stakesOf({ name, small_blind, big_blind }, limit) {
  const blinds = `Blinds ${chips(small_blind)}/${chips(big_blind)}`;
  const word = h("span", {}, stakesWord(limit));
  return [
    h("p", { class: "now", "--letters": name.length }, word, " ", h("b", {}, name)),
    limit === "fixed" && h("p", {}, blinds),
  ];
}

/** @param {Reading} reading */
function factsOf({ players, average, prizes, hostsPrizes }) {
  const best = prizes.slice(0, PRIZES_SHOWN);
  return [
    ["Players", players],
    ["Average stack", chips(average)],
    ...best.map((prize, at) => [ordinal(at + 1), prizeText(prize, hostsPrizes)]),
  ];
}

/** @returns {import("../room/buttons.js").Button | false} */
export function fullScreenButton() {
  if (!document.fullscreenEnabled) return false; // an iPhone has no such thing
  if (document.fullscreenElement) {
    return { label: "Leave full screen", key: "F", press: () => document.exitFullscreen() };
  }
  return {
    label: "Full screen",
    key: "F",
    press: () => document.documentElement.requestFullscreen(),
  };
}

/** A browser may refuse, as it does over plain HTTP, and the clock runs all the same. */
function keepScreenAwake() {
  if (!document.hidden) navigator.wakeLock?.request("screen").catch(() => {});
}

prepareChime();
document.addEventListener("visibilitychange", () => byId("clock").hidden || keepScreenAwake());
document.addEventListener("keydown", (event) => buttonForKey(event)?.click());
