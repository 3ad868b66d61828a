// The entrants as a table: who has registered, how they stand, or how they finished.
import { h, update } from "../dom.js";
import { chips, ordinal } from "../words.js";
import { prizeText } from "./figures.js";
import { openEntrant } from "./host-controls.js";

/** @typedef {import("./frames.js").WholeFrame} WholeFrame */
/** @typedef {import("../server").EntrantRow} EntrantRow */
/** @typedef {{ head: string, cell: (row: EntrantRow) => import("../dom.js").Child, look?: string }} Column */

const MEDALS = ["gold", "silver", "bronze"];

/**
 * Keep an element filled with the frame's page of entrants. The reader's own row is always there.
 * @param {Element} node
 * @param {WholeFrame} frame
 */
export function renderStandings(node, frame) {
  const { entrants, entry, tournament, isHost } = frame;
  const columns = columnsOf(frame);
  const heads = columns.map(({ head }) => head);
  update(node, [entrants, entry, isHost, tournament.status, heads], () => {
    if (!entrants.total) return h("p", { class: "muted" }, "Nobody has registered.");
    const rows = entrants.rows.map((row, at) => rowOf(row, entrants.start + at, columns, frame));
    const isListed = entrants.rows.some((row) => row.id === entry?.id);
    const own = entry && !isListed && h("tfoot", {}, rowOf(entry, null, columns, frame));
    const figures = columns.map(({ head, look = "" }) =>
      h("th", { class: `number ${look}` }, head),
    );
    const head = h("tr", {}, h("th", { class: "rank" }, "#"), h("th", {}, "Player"), figures);
    return h("table", {}, h("thead", {}, head), h("tbody", {}, rows), own);
  });
}

/**
 * A place in a circle, which for the first three is a medal.
 * @param {number} place
 */
export function medal(place) {
  return h("span", { class: `medal ${MEDALS[place - 1] ?? ""}` }, ordinal(place));
}

/**
 * @param {WholeFrame} frame
 * @returns {Column[]}
 */
function columnsOf({ tournament, entrants, tables, terms }) {
  const worth = (/** @type {number | null} */ prize) =>
    !!prize && prizeText(prize, terms.plan.prizes);
  const prizeOf = (/** @type {EntrantRow} */ { prize }) => h("b", { class: "good" }, worth(prize));
  if (tournament.status === "finished") return [{ head: "Prize", cell: prizeOf }];
  if (tournament.status !== "running") return [];
  /** @type {Column[]} */
  const columns = [{ head: "Chips", cell: (row) => (row.table ? chips(row.stack) : "out") }];
  if (tables.total > 1) columns.unshift({ head: "Table", cell: (row) => row.table, look: "spare" });
  const hasEquity = entrants.rows.some((row) => row.equity !== null);
  if (hasEquity || entrants.rows.some((row) => row.prize)) {
    const cell = (/** @type {EntrantRow} */ row) => (row.table ? worth(row.equity) : prizeOf(row));
    columns.push({ head: hasEquity ? "Equity" : "Prize", cell });
  }
  return columns;
}

/**
 * @param {EntrantRow} row
 * @param {number | null} index In the list, if it is known.
 * @param {Column[]} columns
 * @param {WholeFrame} frame
 */
function rowOf(row, index, columns, frame) {
  const { status } = frame.tournament;
  const hasRanks = status === "running" || status === "finished";
  const rank = hasRanks ? (row.place ?? row.rank) : index !== null && index + 1;
  const isOut = status === "running" && !row.table;
  const looks = [row.id === frame.you?.id && "own", isOut && "out"].filter(Boolean);
  return h(
    "tr",
    { class: looks.join(" ") },
    h("td", { class: "rank" }, rank),
    h("th", { scope: "row" }, who(row, frame)),
    columns.map(({ cell, look = "" }) => h("td", { class: `number ${look}` }, cell(row))),
  );
}

/**
 * A name, which the host can press while its player is in, and its tags.
 * @param {EntrantRow} row
 * @param {WholeFrame} frame
 */
function who(row, { tournament, you, isHost }) {
  const name = h("bdi", {}, row.name);
  const isOwn = row.id === you?.id;
  const isIn = tournament.status === "registering" || row.table !== null;
  const onclick = () => openEntrant(row, tournament);
  const manage = { class: "link", "aria-label": `Manage ${row.name}`, onclick };
  const absence = row.removed ? "removed" : row.absent && isIn && "away";
  const bot = row.guest_bot ? "guest bot" : row.level && `${row.level} bot`;
  const tags = [isOwn && "you", bot, absence].filter(Boolean);
  return [
    isHost && isIn && !isOwn ? h("button", manage, name) : name,
    ...tags.flatMap((tag) => [" ", h("span", { class: "tag" }, tag)]),
  ];
}
