// Rendering what seldom changes on a tournament's page: prizes, schedule and terms.
import { byId, h, update } from "../dom.js";
import { chips, moment, ordinal } from "../words.js";
import { prizeText } from "./figures.js";
import { scheduleTable } from "./schedule-table.js";

/** @typedef {import("./frames.js").WholeFrame} WholeFrame */
/** @typedef {import("../server").Terms} Terms */

const ROWS_AT_FIRST = 8;

/** @type {Set<string>} The lists that the reader has asked to see whole. */
const unfolded = new Set();

/** @param {WholeFrame} frame */
export function renderTerms(frame) {
  const { terms, tournament } = frame;
  const { schedule } = terms.plan;
  const playing = tournament.status === "running" ? tournament.level.number : 0;
  const hasRoom = tournament.entries < terms.plan.max_entrants || terms.plan.reentries > 0;
  const isGrowing = tournament.entries_open && tournament.status !== "called_off" && hasRoom;

  /** @type {(list: string, count: number) => HTMLElement | false} */
  const unfolder = (list, count) => {
    const onclick = () => {
      unfolded.add(list);
      renderTerms(frame);
    };
    const isFolded = count > ROWS_AT_FIRST && !unfolded.has(list);
    return isFolded && h("button", { class: "small", onclick }, `All ${count} ${list}`);
  };

  const places = unfolded.has("prizes") ? terms.prizes.length : ROWS_AT_FIRST;
  update(byId("prizes"), [terms.prizes, places, isGrowing], () => [
    prizeList(terms, places),
    unfolder("prizes", terms.prizes.length),
    isGrowing && !terms.plan.prizes && note("More places are paid as the field grows."),
  ]);

  const count = schedule.levels.length;
  const first = Math.max(Math.min(playing - 1, count - ROWS_AT_FIRST + 1), 1);
  const range = unfolded.has("levels") ? {} : { first, last: first + ROWS_AT_FIRST - 1 };
  update(byId("schedule"), [schedule, playing, range], () => [
    scheduleTable(schedule, terms.level_names, { playing, ...range }),
    unfolder("levels", count),
    note("After the last level, the blinds go on rising."),
  ]);

  const lines = linesOf(terms).filter(([, text]) => text);
  update(byId("terms"), lines, () =>
    lines.flatMap(([name, text]) => [h("dt", {}, name), h("dd", {}, text)]),
  );
}

/**
 * @param {Terms} terms
 * @param {number} places
 */
function prizeList({ prizes, plan }, places) {
  if (!prizes.length) return note("There are no prizes.");
  const items = prizes.slice(0, places).map((prize, at) => {
    const share = { "--share": prize / prizes[0] };
    const worth = h("b", {}, prizeText(prize, plan.prizes));
    return h("li", {}, h("span", {}, ordinal(at + 1)), h("i", share), worth);
  });
  return h("ol", { class: "prizes" }, items);
}

/** @param {Terms} terms */
function linesOf({ plan, began, clock, locked, listed, guest_bots, members_only }) {
  const until = `until level ${plan.entries_close_after} ends`;
  const seconds = clock ? `${clock} seconds` : "No limit";
  return [
    ["Began", began && moment(1000 * began)],
    ["Starting stack", chips(plan.schedule.stack)],
    ["Entrants", `${plan.min_entrants} to ${plan.max_entrants}`],
    ["Late entry", plan.late_entry ? `Yes, ${until}` : "No"],
    ["Re-entry", plan.reentries ? `${plan.reentries} each, ${until}` : "No"],
    ["Time to act", clock === null ? "30 seconds, with friends" : seconds],
    ["Open to", members_only ? "The club's members" : listed && "Everyone, from the lobby"],
    ["Guest bots", guest_bots && "Allowed"],
    ["Locked", locked && "Nobody new may enter"],
  ];
}

/** @param {string} text */
function note(text) {
  return h("p", { class: "muted small" }, text);
}
