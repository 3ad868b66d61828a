// The grid of hands. Badugis and three-card hands share a square, as suited and offsuit hands do
// in hold'em, and the rest have a triangle beside it.
import { RANKS } from "../cards.js";
import { h } from "../dom.js";
import { amount, cellName, frequency, mixBar, mixWords, worth } from "./figures.js";

/** @typedef {import("../server").BoardSpot} Spot */
/** @typedef {"mix" | "values" | number} Showing A number is the seat whose range is shown. */
/** @typedef {{ chosen: string, choose: (cell: string) => void, peek: (cell: string) => void }} Picking */

const BLOCKS = [
  { sizes: "43", columns: 12, titles: ["Three cards", "Badugis"] },
  { sizes: "21", columns: 13, titles: ["Two cards, and one"] },
];
/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/**
 * A cell's row and column in its block, from 1.
 * @param {string} cell
 */
function placeOf(cell) {
  const [top, second = top] = [...cell.slice(2)].map((rank) => RANKS.indexOf(rank));
  return { 4: [second, top], 3: [top, second] }[cell[0]] ?? [top + 1, second + 1];
}

/**
 * The next cell in a direction, across the square's empty diagonal too.
 * @param {string[]} cells
 * @param {string} from
 * @param {[number, number]} direction
 */
function neighbour(cells, from, [down, right]) {
  const [row, column] = placeOf(from);
  const at = (/** @type {number} */ steps) =>
    cells.find((cell) => `${placeOf(cell)}` === `${[row + steps * down, column + steps * right]}`);
  return at(1) ?? at(2) ?? from;
}

/**
 * How to paint each cell.
 * @param {Spot} spot
 * @param {Showing} showing
 * @returns {(cell: import("../server").HandGroup) => { says: string, look: string, heat?: number, text?: string, bar?: Node }}
 */
function painter(spot, showing) {
  const cells = Object.values(spot.cells);
  if (showing === "mix") {
    return ({ mix, rare }) => ({
      says: mixWords(spot, mix) + (rare ? ", seldom held here" : ""),
      look: mix ? (rare ? "rare" : "") : "absent",
      bar: mix ? mixBar(spot, mix) : undefined,
    });
  }
  if (showing === "values") {
    const most = Math.max(...cells.map((cell) => worth(cell) ?? 0), 0.01);
    return (cell) => {
      const value = worth(cell);
      if (value === null) return { says: "no value", look: "absent" };
      return {
        says: `${amount(value)} big blinds`,
        look: cell.mix ? "heat" : "absent",
        heat: Math.max(value, 0) / most,
        text: amount(value, Math.abs(value) < 9.95 ? 1 : 0),
      };
    };
  }
  const most = Math.max(...cells.map((cell) => cell.shares[showing]), 1e-9);
  return ({ shares }) => ({
    says: `${frequency(shares[showing])} of the range`,
    look: shares[showing] < 1e-5 ? "absent" : "heat",
    heat: Math.sqrt(shares[showing] / most),
    text: frequency(shares[showing])
      .replace(/^(<.*|0%)$/, "·")
      .replace("%", ""),
  });
}

/**
 * @param {Spot} spot
 * @param {Showing} showing
 * @param {Picking} [picking] Without it, the cells are only to look at.
 */
export function grids(spot, showing, picking) {
  const paint = painter(spot, showing);
  return BLOCKS.map(({ sizes, columns, titles }) => {
    const cells = Object.keys(spot.cells).filter((cell) => sizes.includes(cell[0]));
    const squares = cells.map((cell) => {
      const { says, look, heat, text, bar } = paint(spot.cells[cell]);
      const [row, column] = placeOf(cell);
      const looks = { class: `cell ${look}`, "--row": row, "--column": column, "--heat": heat };
      const content = [bar, h("b", {}, cell.slice(2)), !!text && h("small", {}, text)];
      if (!picking) return h("span", looks, content);
      return h("button", { ...looks, ...pickable(cell, says, cells, picking) }, content);
    });
    const attributes = { role: "group", "aria-label": titles.join(", "), "--columns": columns };
    const headings = titles.map((title) => h("h3", {}, title));
    return h("div", { class: "grid", ...attributes }, headings, squares);
  });
}

/**
 * The attributes of a cell that can be chosen. Each block is one tab stop, and arrows move in it.
 * @param {string} cell
 * @param {string} says
 * @param {string[]} cells Those of its block.
 * @param {Picking} picking
 */
function pickable(cell, says, cells, { chosen, choose, peek }) {
  return {
    type: "button",
    value: cell,
    "aria-label": `${cell.slice(2)}. ${cellName(cell)}: ${says}`,
    "aria-pressed": cell === chosen,
    tabindex: cell === (cells.includes(chosen) ? chosen : cells[0]) ? 0 : -1,
    onclick: () => choose(cell),
    onpointermove: (/** @type {PointerEvent} */ event) =>
      event.pointerType === "mouse" && peek(cell),
    onkeydown: (/** @type {KeyboardEvent} */ event) => {
      if (!ARROWS[event.key]) return;
      event.preventDefault();
      choose(neighbour(cells, cell, ARROWS[event.key]));
    },
  };
}

/**
 * How to read the grid.
 * @param {Showing} showing
 */
export function gridKey(showing) {
  const how = {
    mix: "Its colours are the actions. Pale cells seldom come here, and grey ones do not.",
    values: "It shows what they win from here on, in big blinds. Folding is worth 0.",
  }[showing];
  const otherwise = "It shows their share of the range, in per cent.";
  return `A cell holds the hands whose two highest playing cards it names. ${how ?? otherwise}`;
}
