// A season's page.
import { askClub, clubId, zoneName } from "../club/common.js";
import { byId, fill, h } from "../dom.js";
import { graph } from "../graph.js";
import { latest } from "../waiting.js";
import { chips, countOf, day, signed } from "../words.js";
import { datesOf, kindButtons, standingsTable } from "./parts.js";
import { resultList } from "./result-list.js";
import { openSeasonForm } from "./season-form.js";

/** @typedef {import("./parts.js").Standings} Standings */

const seasonId = location.pathname.split("/")[4];
const url = `/seasons/${seasonId}`;
const ask = latest(byId("standings"));

/** The kind of game is in the address, so that a link or a reload keeps it. */
function showStandings(most = 50) {
  const kind = new URLSearchParams(location.search).get("kind");
  const query = new URLSearchParams({ most: String(most), ...(kind && { kind }) });
  ask(async (signal) => render(await askClub(`${url}?${query}`, { signal })));
}

/** @param {Standings} standings */
function render(standings) {
  const { kind, people, rows } = standings;
  const buttons = kindButtons(kind, (chosen) => {
    history.replaceState(null, "", `?kind=${chosen}`);
    showStandings();
  });
  fill(byId("kinds"), buttons);
  const noun = kind === "cash" ? "cash game" : "tournament";
  if (!people) return fill(byId("standings"), h("p", { class: "muted" }, `No ${noun} counts yet.`));
  const counts = `${countOf(standings.games[kind] ?? 0, noun)}, ${countOf(people, "player")}`;
  const all = h("button", { onclick: () => showStandings(people) }, `Show all ${chips(people)}`);
  fill(
    byId("standings"),
    raceGraph(standings),
    standingsTable(standings),
    rows.length < people && all,
    h("p", { class: "muted small" }, counts),
  );
}

/** @param {Standings} standings */
function raceGraph({ kind, race: { days, lines } }) {
  const isGain = kind === "cash";
  return graph({
    label: `The running totals of ${lines.map((line) => line.name).join(", ")}`,
    steps: days.map((date, nth) => ({ at: nth + 1, labels: [day(date)] })),
    lines: lines.map(({ name, totals }) => ({ name, values: totals })),
    figure: isGain ? signed : chips,
    unit: isGain ? " bb" : "",
    isGain,
  });
}

latest(byId("season"))(async () => {
  showStandings();
  /** @type {import("./parts.js").Club} */
  const club = await askClub("/seasons");
  const season = club.seasons.find(({ id }) => id === Number(seasonId));
  if (!season) throw new Error("This season has been deleted.");
  const back = h("a", { href: `/club/${clubId}` }, club.club);
  const about = h("p", { class: "muted" }, back, ` · ${datesOf(season)}`);
  fill(byId("heading"), h("h1", {}, season.name), about);
  const onclick = () => openSeasonForm(club, () => location.reload(), season);
  fill(byId("actions"), club.is_organiser && h("button", { onclick }, "Change the season"));
  fill(byId("results"), resultList(club, showStandings, season.id));
  const zone = zoneName(club.time_zone);
  fill(byId("zone"), `A game belongs to the day on which it began, by the clock of ${zone}.`);
  const file = (/** @type {string} */ name, /** @type {string} */ label) =>
    h(
      "a",
      { class: "button small", href: `/api/clubs/${clubId}${url}/${name}.csv`, download: true },
      label,
    );
  fill(byId("files"), file("standings", "Standings as CSV"), file("results", "Results as CSV"));
});
