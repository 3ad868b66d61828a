// The table with its marked lines, and what else the bomb's pages draw alike.
import { cardInline } from "../cards.js";
import { byId, h, svg } from "../dom.js";

/** @typedef {import("../server").BombLine} BombLine */

/** @type {("left" | "right")[]} */
export const SIDES = ["left", "right"];
export const SIDE_NAMES = ["Left", "Right"];

/** What the server put in the page. */
export function pageData() {
  return JSON.parse(byId("data").textContent ?? "");
}

/**
 * The table, with the left hand's line and the right's, if they are known.
 * @param {string[][]} rows
 * @param {(BombLine | undefined)[]} [lines]
 */
export function drawTable(rows, lines = []) {
  const cells = rows.map((row) => row.map((card) => h("td", {}, h("span", {}, cardInline(card)))));
  const strokes = lines.map((line, side) => {
    if (!line) return null;
    for (const [row, column] of line.cells) cells[row][column].classList.add(SIDES[side]);
    const [row, column] = line.cells[0];
    cells[row][column].append(h("i", { "aria-hidden": true }, SIDE_NAMES[side][0]));
    return svg("path", { class: SIDES[side], d: stroke(line.cells, rows.length) });
  });
  const body = h("tbody", {}, ...cells.map((row) => h("tr", {}, row)));
  const box = `-0.5 -0.5 ${rows.length} ${rows.length}`;
  return h(
    "div",
    { class: "grid" },
    svg("svg", { viewBox: box, preserveAspectRatio: "none", "aria-hidden": true }, strokes),
    h("table", { "aria-label": "The table of cards" }, body),
  );
}

/**
 * The key to the marks: where each line runs.
 * @param {(BombLine | undefined)[]} lines
 */
export function drawRoutes(lines) {
  const route = (/** @type {BombLine | undefined} */ line, /** @type {number} */ side) =>
    line && h("li", { class: SIDES[side] }, h("b", {}, SIDE_NAMES[side]), ` ${line.route}`);
  return h("ul", { class: "routes small" }, lines.map(route));
}

/**
 * A path through the cells. Each step is drawn from both its ends, so that it can wrap.
 * @param {number[][]} cells
 * @param {number} size
 */
function stroke(cells, size) {
  const half = (/** @type {number} */ axis) =>
    (((cells[1][axis] - cells[0][axis] + size + 1) % size) - 1) / 2;
  const [down, right] = [half(0), half(1)];
  const out = cells.slice(0, -1).map(([y, x]) => `M${x} ${y}l${right} ${down}`);
  const back = cells.slice(1).map(([y, x]) => `M${x} ${y}l${-right} ${-down}`);
  return [...out, ...back].join("");
}
