// A tournament's figures and outcomes, written the same way on all of its pages.
import { countOf, minutesAndSeconds, ordinal } from "../words.js";

/** @typedef {import("../server").TournamentState} TournamentState */

const DAY = 24 * 3600;

/** @type {Record<TournamentState["status"], string>} */
export const STATUS_NAMES = {
  registering: "Registering",
  running: "In play",
  finished: "Finished",
  called_off: "Called off",
};

/**
 * The seconds since a moment that `performance.now()` gave.
 * @param {number} moment
 */
function secondsSince(moment) {
  return (performance.now() - moment) / 1000;
}

/**
 * What is left of the level or the break: "4:05", or "3 deals".
 * @param {Pick<TournamentState, "countdown" | "unit" | "ticking">} tournament
 * @param {number} heardAt When the server said so.
 */
export function timeLeft(tournament, heardAt) {
  const left = countdownNow(tournament, heardAt);
  return tournament.unit === "deals" ? countOf(Math.ceil(left)) : minutesAndSeconds(left);
}

/**
 * The same as a number, in the tournament's unit.
 * @param {Pick<TournamentState, "countdown" | "ticking">} tournament
 * @param {number} heardAt
 */
export function countdownNow({ countdown, ticking }, heardAt) {
  return Math.max(countdown - (ticking ? secondsSince(heardAt) : 0), 0);
}

/**
 * "12:30", or "3 days".
 * @param {number} startsIn In seconds.
 * @param {number} heardAt
 */
export function timeToStart(startsIn, heardAt) {
  const seconds = startsIn - secondsSince(heardAt);
  return seconds > 2 * DAY ? countOf(Math.round(seconds / DAY), "day") : minutesAndSeconds(seconds);
}

/**
 * Its status, or what is special about its play just now.
 * @param {TournamentState} tournament
 */
export function stageOf({ status, paused, ending, hand_for_hand, entries_open }) {
  if (status !== "running") return STATUS_NAMES[status];
  if (paused) return "Paused";
  if (ending) return "The last deals";
  if (hand_for_hand) return "Hand for hand";
  return entries_open ? "In play, entries open" : STATUS_NAMES.running;
}

/**
 * What the figures in a level's name are.
 * @param {import("../server").ScheduleData["limit"]} limit
 */
export function stakesWord(limit) {
  return limit === "fixed" ? "Bets" : "Blinds";
}

/**
 * "45 s", "12 min", "1.5 min" or "2 h 30 min".
 * @param {number} seconds
 */
export function duration(seconds) {
  if (seconds < 60) return `${seconds} s`;
  if (seconds < 3600) return `${Number((seconds / 60).toFixed(1))} min`;
  const minutes = Math.round(seconds / 60);
  return `${Math.floor(minutes / 60)} h${minutes % 60 ? ` ${minutes % 60} min` : ""}`;
}

/**
 * The usual prizes are shares of 100, and have a percent sign. The host's own are plain numbers.
 * @param {number} prize
 * @param {number[] | null} hostsOwn
 */
export function prizeText(prize, hostsOwn) {
  return prize.toLocaleString("en", { maximumFractionDigits: 2 }) + (hostsOwn ? "" : "%");
}

/**
 * A sentence for the reader, whose entry is out or has been placed.
 * @param {import("../server").EntrantRow} entry
 * @param {TournamentState} tournament
 */
export function outcomeOf({ place }, { entries }) {
  if (place === null) return "You are out.";
  return place === 1 ? "You win the tournament!" : `You finished ${ordinal(place)} of ${entries}.`;
}
