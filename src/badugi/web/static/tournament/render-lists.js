// Rendering a tournament's two long lists, entrants and tables, a page at a time.
import { byId, h, update } from "../dom.js";
import { ask } from "../room/connection.js";
import { once } from "../waiting.js";
import { chips, countOf } from "../words.js";
import { renderStandings } from "./standings.js";

/** @typedef {import("./frames.js").WholeFrame} WholeFrame */

const LIST_TITLES = {
  registering: "Entrants",
  running: "Standings",
  finished: "Results",
  called_off: "Entrants",
};

/** The server chooses them, and each list begins with a full page. */
const pageSizes = { entrants: 0, tables: 0 };

const finder = byId("find", HTMLFormElement);
finder.onsubmit = once(async () => {
  const find = String(new FormData(finder).get("name")).trim();
  if (await ask({ type: "browse", find })) markFound(find);
});

/** @param {WholeFrame} frame */
export function renderLists(frame) {
  const { id, tournament, entrants, tables, entry } = frame;
  byId("entrants-title").textContent = LIST_TITLES[tournament.status];
  renderStandings(byId("entrants"), frame);
  renderPages(byId("entrant-pages"), "entrants", entrants);
  finder.hidden = entrants.rows.length === entrants.total;
  byId("equity").hidden = entrants.rows.every((row) => row.equity === null);

  byId("floor").hidden = tournament.status !== "running";
  renderPages(byId("table-pages"), "tables", tables);
  update(byId("tables"), [tables.rows, entry?.table], () =>
    tables.rows.map((table) => tileOf(id, table, table.number === entry?.table)),
  );
}

/**
 * Turn a new connection's lists to where they were in this frame.
 * @param {WholeFrame} frame
 */
export function browseAgain({ entrants, tables }) {
  ask({ type: "browse", entrants: entrants.start, tables: tables.start });
}

/** @param {string} text */
function markFound(text) {
  const names = [...byId("entrants").querySelectorAll("tbody bdi")];
  const found = names.find((name) => name.textContent.toLowerCase().includes(text.toLowerCase()));
  found?.scrollIntoView({ block: "nearest" });
  found?.closest("tr")?.animate({ background: ["var(--gold)", "transparent"] }, 3000);
}

/**
 * @param {Element} node
 * @param {"entrants" | "tables"} list
 * @param {WholeFrame["entrants" | "tables"]} page
 */
function renderPages(node, list, { start, total, rows }) {
  const end = start + rows.length;
  pageSizes[list] = Math.max(pageSizes[list], rows.length);
  /** @type {(label: string, arrow: string, to: number) => HTMLElement} */
  const turner = (label, arrow, to) => {
    const onclick = () => ask({ type: "browse", [list]: to });
    const disabled = to < 0 || to >= total;
    return h("button", { class: "small", "aria-label": label, disabled, onclick }, arrow);
  };
  update(node, [start, end, total], () => {
    if (rows.length === total) return null;
    const range = h("span", { class: "muted small" }, `${start + 1}–${end} of ${total}`);
    return [
      turner(`Earlier ${list}`, "‹", start - pageSizes[list]),
      range,
      turner(`Later ${list}`, "›", end),
    ];
  });
}

/**
 * @param {string} id The tournament's.
 * @param {import("../server").TableRow} table
 * @param {boolean} isOwn
 */
function tileOf(id, { number, players, shortest, biggest }, isOwn) {
  const href = isOwn ? `/t/${id}` : `/t/${id}?table=${number}`;
  const stacks = shortest === biggest ? chips(biggest) : `${chips(shortest)} to ${chips(biggest)}`;
  return h(
    "a",
    { href, class: isOwn ? "own" : "" },
    h(
      "span",
      { class: "row spread" },
      h("b", {}, `Table ${number}`),
      " ",
      h("u", {}, isOwn ? "Play" : "Watch"),
    ),
    h("span", {}, countOf(players, "player")),
    h("span", {}, stacks),
  );
}
