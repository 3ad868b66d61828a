// Rendering the top of a tournament's page: its name, its countdown, its figures and its winners.
import { byId, h, update } from "../dom.js";
import { chips, countOf, moment, vocabulary } from "../words.js";
import { prizeText, stageOf, timeLeft, timeToStart } from "./figures.js";
import { medal } from "./standings.js";

/** @typedef {import("./frames.js").WholeFrame} WholeFrame */

const PODIUM_PLACES = 3;

/** @param {WholeFrame} frame */
export function renderBanner(frame) {
  const { tournament, terms } = frame;
  const { schedule, table_size } = terms.plan;
  const stage = stageOf(tournament);
  const about = `${vocabulary.limits[schedule.limit]} · ${table_size} to a table · hosted by `;
  update(byId("heading"), [tournament.title, stage, about, terms.host], () => [
    h("span", { class: `stage ${tournament.status}` }, stage),
    h("h1", {}, h("bdi", {}, tournament.title)),
    h("p", {}, about, h("bdi", {}, terms.host)),
  ]);
  const figures = figuresOf(frame);
  update(byId("figures"), figures, () =>
    figures.map(([name, figure]) => h("div", {}, h("dt", {}, name), h("dd", {}, figure))),
  );
  renderCountdown(frame);
  renderPodium(frame);
}

/** @param {WholeFrame} frame */
export function renderCountdown(frame) {
  const [above, time, below] = countdownOf(frame);
  update(byId("countdown"), [above, time, below], () =>
    time ? [h("p", {}, above), h("p", { class: "time" }, time), h("p", {}, below)] : null,
  );
}

/**
 * The large figure, between its two lines. Nothing, once it is over.
 * @param {WholeFrame} frame
 */
function countdownOf({ tournament, terms, heardAt }) {
  const { status, level, next_level, on_break, break_follows, starts_in, entries } = tournament;
  if (status === "running") {
    const now = on_break ? "Break" : `Level ${level.number} · ${level.name}`;
    return [
      now,
      timeLeft(tournament, heardAt),
      `Next: ${break_follows ? "a break" : next_level.name}`,
    ];
  }
  if (status !== "registering") return [];
  if (starts_in !== null) return ["Starts in", timeToStart(starts_in, heardAt), startText(terms)];
  return ["Registered", `${entries} of ${terms.plan.max_entrants}`, startText(terms)];
}

/** @param {import("../server").Terms} terms */
function startText({ start }) {
  if (start === "host") return "Starts when the host says";
  if (start === "full") return "Starts when it is full";
  return moment(1000 * start);
}

/** @param {WholeFrame} frame */
function figuresOf({ tournament, terms, tables }) {
  const { status, entries, players_left, average_stack, paid_places, starts_in } = tournament;
  const paid = ["Paid", countOf(paid_places, "place")];
  if (status === "running") {
    const left = ["Players left", `${players_left} of ${entries}`];
    return [left, ["Average stack", chips(average_stack)], ["Tables", tables.total], paid];
  }
  if (status !== "registering") return [];
  const { schedule, max_entrants } = terms.plan;
  return [
    ...(starts_in === null ? [] : [["Registered", `${entries} of ${max_entrants}`]]),
    ["Starting stack", chips(schedule.stack)],
    ["First level", tournament.level.name],
    paid,
  ];
}

/**
 * It stays as it is while the reader turns to the later pages of the results.
 * @param {WholeFrame} frame
 */
function renderPodium({ tournament, entrants, terms }) {
  if (tournament.status !== "finished" || entrants.start > 0) return;
  const best = entrants.rows.slice(0, PODIUM_PLACES);
  update(byId("podium"), best, () =>
    best.map(({ name, place, rank, prize, guest_bot }) => {
      const won = h("span", {}, !!prize && prizeText(prize, terms.plan.prizes));
      return h(
        "div",
        {},
        medal(place ?? rank),
        h("b", {}, h("bdi", {}, name), guest_bot && " (bot)"),
        won,
      );
    }),
  );
}
