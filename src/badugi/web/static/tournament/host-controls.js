// What the host may do about a tournament and its entrants, on its page and at its tables.
import { closeDialog, h, openDialog } from "../dom.js";
import { openAddBot } from "../room/add-bot.js";
import { buttonOf } from "../room/buttons.js";
import { ask, askOnce } from "../room/connection.js";
import { openOpenness } from "../room/openness.js";
import { once } from "../waiting.js";
import { duration } from "./figures.js";

/** @typedef {import("../room/buttons.js").Button} Button */
/** @typedef {import("../room/connection.js").Request} Request */

const ADDED_SECONDS = [60, 120, 300, 600];

/**
 * @param {import("../server").TournamentState} tournament
 * @param {Pick<import("../server").Terms, "locked" | "listed" | "guest_bots" | "members_only">} terms
 * @returns {Button[]}
 */
export function hostButtons(tournament, terms) {
  const { status, entries_open, ending } = tournament;
  const openness = { label: "Lobby and guest bots", press: () => openOpenness(terms) };
  const doors = [
    ...(terms.members_only ? [] : [openness]),
    terms.locked ? asking("Unlock", { type: "unlock" }) : asking("Lock", { type: "lock" }),
  ];
  const addBot = { label: "Add a bot", press: () => openAddBot() };
  if (status === "registering") {
    const start = asking("Start now", { type: "start" }, "primary");
    return [start, addBot, ...doors, { label: "Call it off", look: "bad", press: openCallingOff }];
  }
  if (status !== "running" || ending) return [];
  return [
    ...clockButtons(tournament),
    ...(entries_open ? [addBot] : []),
    ...doors,
    { label: "End it now", look: "bad", press: openEnding },
  ];
}

/**
 * @param {import("../server").TournamentState} tournament One that is running.
 * @returns {Button[]}
 */
export function clockButtons({ paused, unit, on_break }) {
  const addTime = { label: "Add time", press: () => openAddTime(on_break) };
  return [
    paused ? asking("Resume", { type: "start" }, "primary") : asking("Pause", { type: "pause" }),
    ...(unit === "seconds" ? [addTime] : []),
  ];
}

/**
 * @param {import("../server").EntrantRow} entrant
 * @param {import("../server").TournamentState} tournament
 */
export function openEntrant({ id, name, level, guest_bot, removed }, { status }) {
  const effect =
    status === "registering"
      ? "One who is removed loses their registration, and cannot make another."
      : "One who is removed plays no more. Their chips stay, and pay the blinds until they are gone.";
  const remove = closing("Remove from the tournament", { type: "remove", player: id }, "bad");
  const makeHost =
    !(level || guest_bot) && closing("Make the host", { type: "make_host", player: id });
  const readmit = closing("Let back to the tournament", { type: "readmit", player: id });
  openDialog(
    name,
    ...(removed ? [note("They have been removed."), readmit] : [makeHost, remove, note(effect)]),
  );
}

/** @param {boolean} isBreak */
function openAddTime(isBreak) {
  const choices = ADDED_SECONDS.map((seconds) =>
    closing(duration(seconds), { type: "add_time", seconds }),
  );
  const title = `Add time to this ${isBreak ? "break" : "level"}`;
  openDialog(title, h("div", { class: "menu" }, choices));
}

function openCallingOff() {
  const end = closing("Call it off", { type: "end" }, "bad");
  openDialog("Call off the tournament?", note("This cannot be undone."), end);
}

function openEnding() {
  const effect =
    "The deals in play are finished, and those still in are placed by their chips. This cannot be undone.";
  const end = closing("End the tournament", { type: "end" }, "bad");
  openDialog("End the tournament?", note(effect), end);
}

/**
 * @param {string} label
 * @param {Request} request
 * @param {Button["look"]} [look]
 * @returns {Button}
 */
function asking(label, request, look) {
  return { label, look, press: () => askOnce(request) };
}

/**
 * A dialog's button, which closes it once the request is done.
 * @param {string} label
 * @param {Request} request
 * @param {Button["look"]} [look]
 */
function closing(label, request, look) {
  return buttonOf({ label, look, press: once(async () => (await ask(request)) && closeDialog()) });
}

/** @param {string} text */
function note(text) {
  return h("p", { class: "muted small" }, text);
}
