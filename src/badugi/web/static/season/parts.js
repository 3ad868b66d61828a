// What the club's page and a season's page both draw.
import { h } from "../dom.js";
import { chips, day, gain } from "../words.js";

/**
 * @typedef {import("../server").ClubSeasons} Club
 * @typedef {import("../server").SeasonData} Season
 * @typedef {import("../server").SeasonStandings} Standings
 * @typedef {Standings["kind"]} Kind
 * @typedef {import("../dom.js").Child} Child
 */

/** @type {Record<Kind, string>} */
export const SCORE_NAMES = { tournament: "Points", cash: "Big blinds" };

/** @param {{ name: string, profile: string | null }} person */
export function nameOf({ name, profile }) {
  return h("bdi", {}, profile ? h("a", { href: `/p/${profile}` }, name) : name);
}

/**
 * @param {Kind} kind
 * @param {number} score
 */
export function scoreOf(kind, score) {
  return kind === "cash" ? gain(score) : h("b", {}, chips(score));
}

/** @param {Season} season */
export function datesOf(season) {
  return `${day(season.first_day)} to ${day(season.last_day)}`;
}

/**
 * A table of people: a place, a name, and then figures.
 * @template {{ name: string, profile: string | null, is_you: boolean }} Row
 * @param {Row[]} rows
 * @param {(row: Row) => Child} place
 * @param {Record<string, (row: Row) => Child>} figures By their headings.
 */
export function peopleTable(rows, place, figures) {
  const number = { class: "number" };
  const head = Object.keys(figures).map((heading) => h("th", number, heading));
  const body = rows.map((row) =>
    h(
      "tr",
      { class: row.is_you ? "you" : null },
      h("td", {}, place(row)),
      h("th", { scope: "row" }, nameOf(row)),
      Object.values(figures).map((figure) => h("td", number, figure(row))),
    ),
  );
  const first = h("th", {}, h("span", { class: "unseen" }, "Place"));
  const heading = h("thead", {}, h("tr", {}, first, h("th", {}, "Player"), head));
  return h("table", { class: "people" }, heading, h("tbody", {}, body));
}

/** @param {Standings} standings */
export function standingsTable({ kind, rows }) {
  const isCash = kind === "cash";
  return peopleTable(rows, (row) => row.rank, {
    Games: (row) => chips(row.games),
    // A game with real cards has no count of deals.
    [isCash ? "Deals" : "Wins"]: (row) => chips((isCash ? row.deals : row.wins) ?? "–"),
    [SCORE_NAMES[kind]]: (row) => scoreOf(kind, row.score),
  });
}

/**
 * A pair of buttons, for tournaments and for cash games.
 * @param {Kind} chosen
 * @param {(kind: Kind) => void} choose
 */
export function kindButtons(chosen, choose) {
  const button = (/** @type {Kind} */ kind, /** @type {string} */ label) =>
    h(
      "button",
      { type: "button", "aria-pressed": kind === chosen, onclick: () => choose(kind) },
      label,
    );
  return [button("tournament", "Tournaments"), button("cash", "Cash games")];
}
