// Rendering a tournament's figures above the felt: place, average stack, this level and the next.
import { byId, h, update } from "../dom.js";
import { timeLeft } from "../tournament/figures.js";
import { chips, ordinal } from "../words.js";
import { state } from "./state.js";

/** @typedef {import("../server").TournamentAtTable} Tournament */
/** @typedef {[figure: string, caption: string]} Cell */

const nodes = [h("div"), h("div"), h("div"), h("div")];
const [, , levelNode] = nodes;
byId("progress").append(...nodes);
let levelShown = 0;

export function renderProgress() {
  const tournament = state.frame?.tournament;
  byId("toolbar").classList.toggle("tournament", !!tournament);
  if (!tournament) return;
  const { average_stack, level, status } = tournament;
  /** @type {Cell[]} */
  const cells = [
    placeCell(tournament),
    [chips(average_stack), "average"],
    [level.name, `level ${level.number}`],
    nextCell(tournament),
  ];
  for (const [at, [figure, caption]] of cells.entries()) {
    update(nodes[at], cells[at], () => [h("b", {}, figure), " ", h("span", {}, caption)]);
    nodes[at].hidden = status === "finished" && at > 0;
  }
  if (levelShown && level.number > levelShown) levelNode.classList.add("risen");
  levelShown = level.number;
}

/**
 * @param {Tournament} tournament
 * @returns {Cell}
 */
function placeCell({ entry, players_left, entries, status }) {
  if (entry?.table) return [ordinal(entry.rank), `of ${players_left} left`];
  if (status !== "finished") return [String(players_left), `left of ${entries}`];
  return entry?.place ? [ordinal(entry.place), `of ${entries}`] : [String(entries), "entries"];
}

/**
 * @param {Tournament} tournament
 * @returns {Cell}
 */
function nextCell(tournament) {
  const { next_level, break_follows, on_break } = tournament;
  const next = break_follows && !on_break ? "Break" : next_level.name;
  return [next, `in ${timeLeft(tournament, state.heardAt)}`];
}
