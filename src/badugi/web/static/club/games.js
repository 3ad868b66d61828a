// The lists of a club's running and coming games, and what an organiser may do with a date.
import { closeDialog, h, openDialog } from "../dom.js";
import { button, confirm, line } from "../entries.js";
import { playersIn, stageOf, wayIn } from "../lobby/listed-game.js";
import { capital } from "../words.js";
import { askClub, OWN_ZONE, zoneName } from "./common.js";
import { openNewTable } from "./new-game.js";

/** @typedef {import("../server").OwnClub} OwnClub */
/** @typedef {import("../server").ComingDate} ComingDate */
/** @typedef {() => unknown} Refresh */

const KINDS = { table: "Cash table", tournament: "Tournament" };

/**
 * @param {OwnClub} club
 * @param {import("../server").ClubGames} games
 * @param {Refresh} refresh
 */
export function gamePanels(club, { running, coming }, refresh) {
  const datesOf = (/** @type {ComingDate} */ { plan }) => coming.filter((it) => it.plan === plan);
  const next = coming.filter((date) => !date.repeats || date.game || date === datesOf(date)[0]);
  const rows = next.map((date) =>
    comingRow(club, date, () => openDates(club, date.repeats ? datesOf(date) : [date], refresh)),
  );
  const hosting = h(
    "div",
    { class: "row" },
    button("New table", () => openNewTable(club, refresh)),
    h("a", { class: "button", href: `/club/${club.id}/tournament` }, "New tournament"),
  );
  const advice = club.is_organiser ? " A game can start now, at a time, or every week." : "";
  const nothing = h("p", { class: "muted nothing" }, `No game is planned.${advice}`);
  return [
    running.length > 0 &&
      h(
        "section",
        { id: "running", class: "panel" },
        h("h2", {}, "On now"),
        h("ul", { class: "entries" }, running.map(runningRow)),
      ),
    h(
      "section",
      { id: "coming", class: "panel" },
      h("div", { class: "row spread" }, h("h2", {}, "Coming up"), club.is_organiser && hosting),
      rows.length ? h("ul", { class: "entries" }, rows) : nothing,
    ),
  ];
}

/** @param {import("../server").ClubGame} game */
function runningRow(game) {
  const stakes = game.title !== game.stakes && game.stakes;
  const about = [KINDS[game.kind], stakes, playersIn(game), stageOf(game)];
  return line(titleOf(game), about.filter(Boolean).join(" · "), wayIn(game));
}

/**
 * @param {OwnClub} club
 * @param {ComingDate} date
 * @param {() => void} showDates
 */
function comingRow(club, date, showDates) {
  const { game, starts_at, repeats } = date;
  const entries = game ? playersIn(game) : opening(date);
  const about = [timeOf(starts_at, club, { weekday: "long" }), KINDS[date.kind], entries];
  const label = repeats ? "Dates" : "Call off";
  const more = { onclick: showDates, "aria-label": `${label}: ${date.title}` };
  const controls = [
    (repeats || club.is_organiser) && h("button", more, label),
    game && wayIn(game),
  ];
  const row = line(titleOf(date), about.join(" · "), h("div", { class: "row" }, controls));
  row.prepend(leafOf(starts_at));
  return row;
}

/** @param {ComingDate} date */
function opening({ kind, opens_at, starts_at }) {
  if (kind === "table") return `opens ${(starts_at - opens_at) / 60} minutes before`;
  return `entries open ${written(opens_at, { day: "numeric", month: "short" })}`;
}

/** @param {{ title: string, members_only: boolean, repeats?: string | null }} game */
function titleOf({ title, members_only, repeats }) {
  const tags = [repeats && "repeats", !members_only && "guests welcome"].filter(Boolean);
  return [h("bdi", {}, title), ...tags.flatMap((tag) => [" ", h("span", { class: "tag" }, tag)])];
}

/**
 * A calendar's leaf.
 * @param {number} seconds
 */
function leafOf(seconds) {
  const month = h("span", {}, written(seconds, { month: "short" }));
  return h("time", { class: "leaf" }, month, new Date(1000 * seconds).getDate());
}

/**
 * On the reader's own clock, which is named if it is not the club's.
 * @param {number} seconds
 * @param {OwnClub} club
 * @param {Intl.DateTimeFormatOptions} more
 */
function timeOf(seconds, { time_zone }, more) {
  const timeZoneName = time_zone === OWN_ZONE ? undefined : "short";
  return written(seconds, { hour: "numeric", minute: "2-digit", timeZoneName, ...more });
}

/**
 * @param {number} seconds
 * @param {Intl.DateTimeFormatOptions} parts
 */
function written(seconds, parts) {
  return new Date(1000 * seconds).toLocaleString([], parts);
}

/**
 * A repeat's next dates or, for a single game, the question whether to call it off.
 * @param {OwnClub} club
 * @param {ComingDate[]} dates
 * @param {Refresh} refresh
 */
function openDates(club, dates, refresh) {
  const [{ plan, title, repeats }] = dates;
  /** @param {string} question @param {string} about @param {string} verb @param {string} path @param {object} body */
  const ask = (question, about, verb, path, body) =>
    confirm(question, [h("p", {}, about)], h("button", { class: "danger" }, verb), async () => {
      await askClub(`/plans/${plan}/${path}`, { body });
      closeDialog();
      await refresh();
    });
  const dayOf = (/** @type {ComingDate} */ { starts_at }) =>
    written(starts_at, { weekday: "short", day: "numeric", month: "short", year: "numeric" });
  const skip = (/** @type {ComingDate} */ date) => {
    const about = `${title} will not be played on ${dayOf(date)}, and leaves members' calendars.`;
    ask("Call off this game?", about, "Call it off", "skip", { day: date.day });
  };
  if (!repeats) return skip(dates[0]);
  const stop = () => {
    const about = "No more of its games are made. One that is open already stays.";
    ask(`Stop ${title}?`, about, "Stop repeating", "stop", {});
  };
  const lines = dates.map((date) => {
    const control = { onclick: () => skip(date), "aria-label": `Skip ${dayOf(date)}` };
    const time = timeOf(date.starts_at, club, {});
    return line(dayOf(date), time, club.is_organiser && h("button", control, "Skip"));
  });
  openDialog(
    title,
    h("p", {}, `${capital(repeats)}, ${zoneName(club.time_zone)} time.`),
    club.is_organiser && button("Stop repeating", stop),
    h("ul", { class: "entries dates" }, lines),
  );
}
