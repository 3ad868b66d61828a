// For a club's page: its season's leaders, and its past results.
import { askClub, clubId } from "../club/common.js";
import { failure, fill, h, reason } from "../dom.js";
import { latest } from "../waiting.js";
import { datesOf, standingsTable } from "./parts.js";
import { resultList } from "./result-list.js";
import { openSeasonForm } from "./season-form.js";

/** @typedef {import("./parts.js").Club} Club */

const LEADERS = 5;

document.head.append(h("link", { rel: "stylesheet", href: "/static/season/season.css" }));

/** @param {HTMLElement} node */
export async function mountResults(node) {
  const panel = h("section", { class: "panel stack" });
  const ask = latest(panel);
  /** @param {Club} club */
  const showSeason = (club) =>
    ask(async (signal) => fill(panel, await seasonSummary(club, signal, () => mountResults(node))));
  try {
    /** @type {Club} */
    const club = await askClub("/seasons");
    showSeason(club);
    const results = resultList(club, () => showSeason(club));
    fill(node, h("div", { class: "columns" }, panel, results));
  } catch (error) {
    fill(node, failure(reason(error)));
  }
}

/**
 * The season that is running or, failing that, the last to have ended, or the first to come.
 * @param {Club} club
 */
function currentSeason({ seasons, today }) {
  const begun = seasons.filter((season) => season.first_day <= today);
  return begun.find((season) => season.last_day >= today) ?? begun.at(0) ?? seasons.at(-1);
}

/**
 * @param {Club} club
 * @param {AbortSignal} signal
 * @param {() => void} onNewSeason
 */
async function seasonSummary(club, signal, onNewSeason) {
  const season = currentSeason(club);
  const onclick = () => openSeasonForm(club, onNewSeason);
  const add = club.is_organiser && h("button", { class: "small", onclick }, "New season");
  const heading = h("div", { class: "row spread" }, h("h2", {}, "Standings"), add);
  if (!season) {
    const who = club.is_organiser ? "Start one, and" : "Once an organiser starts one,";
    const text = `There is no season yet. ${who} the club's games add up to standings.`;
    return [heading, h("p", { class: "muted" }, text)];
  }
  /** @type {import("./parts.js").Standings} */
  const standings = await askClub(`/seasons/${season.id}?most=${LEADERS}`, { signal });
  const link = (/** @type {{ id: number }} */ { id }, /** @type {string} */ text) =>
    h("a", { href: `/club/${clubId}/seasons/${id}` }, text);
  const others = club.seasons.filter((other) => other !== season).map((it) => link(it, it.name));
  const dates = h("p", { class: "muted small" }, datesOf(season));
  return [
    heading,
    h("div", {}, h("h3", {}, season.name), dates),
    standings.people
      ? standingsTable(standings)
      : h("p", { class: "muted" }, "No game counts yet."),
    h("p", {}, link(season, "Full standings and graph")),
    others.length > 0 && h("p", { class: "row small muted seasons" }, "Other seasons:", others),
  ];
}
