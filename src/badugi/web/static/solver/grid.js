// The grids: a row for each top card, and a column for each second card.
import { RANKS } from "../cards.js";
import { h } from "../dom.js";
import { amount, cellName, frequency, mixBar, mixWords, SEATS } from "./figures.js";

/** @typedef {import("../server").Chart} Chart */
/** @typedef {"mix" | "values" | "range0" | "range1"} Showing */

const TITLES = { 4: "Badugis", 3: "Three cards", 2: "Two cards, and one" };
/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/**
 * The keys of a grid's cells, row by row. One-card hands go at the end of the two-card rows.
 * @param {number} size
 */
function keysOf(size) {
  return [...RANKS].slice(size === 2 ? 0 : size - 1).map((top) => {
    const seconds = [...RANKS.slice(size - 2, RANKS.indexOf(top))];
    return [
      ...seconds.map((second) => `${size}:${top}${second}`),
      ...(size === 2 ? [`1:${top}`] : []),
    ];
  });
}

/**
 * How to paint each cell.
 * @param {Chart} spot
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
    const most = Math.max(...cells.flatMap((cell) => cell.values ?? []), 0.01);
    return ({ values, mix }) => {
      if (!values) return { says: "no value", look: "absent" };
      const best = Math.max(...values);
      const heat = Math.max(best, 0) / most;
      const text = amount(best, best < 9.95 ? 1 : 0);
      return { says: `${amount(best)} big blinds`, look: mix ? "heat" : "absent", heat, text };
    };
  }
  const seat = showing === "range1" ? 1 : 0;
  const most = Math.max(...cells.map((cell) => cell.shares[seat]), 1e-9);
  return ({ shares }) => ({
    says: `${frequency(shares[seat])} of the ${SEATS[seat].toLowerCase()}'s range`,
    look: shares[seat] < 1e-5 ? "absent" : "heat",
    heat: Math.sqrt(shares[seat] / most),
  });
}

/**
 * @param {Chart} spot
 * @param {Showing} showing
 * @param {string} chosen
 * @param {(cell: string) => void} choose
 */
export function grids(spot, showing, chosen, choose) {
  const paint = painter(spot, showing);
  return /** @type {const} */ ([4, 3, 2]).map((size) => {
    const rows = keysOf(size);
    const stop = rows.flat().includes(chosen) ? chosen : rows[0][0]; // one tab stop for each grid

    const buttons = rows.map((keys, row) =>
      keys.map((key, column) => {
        const { says, look, heat, text, bar } = paint(spot.cells[key]);
        const label = `${cellName(key)}: ${says}`;
        const attributes = {
          type: "button",
          class: look,
          value: key,
          title: label,
          "aria-label": `${key.slice(2)}. ${label}`,
          "aria-pressed": key === chosen,
          tabindex: key === stop ? 0 : -1,
          "--heat": heat,
          onclick: () => choose(key),
          onkeydown: (/** @type {KeyboardEvent} */ event) => {
            const [down, right] = ARROWS[event.key] ?? [];
            if (down === undefined) return;
            event.preventDefault();
            const next = rows[row + down];
            if (next) choose(next[Math.max(0, Math.min(column + right, next.length - 1))]);
          },
        };
        return h("button", attributes, bar, h("b", {}, key.slice(2)), text && h("small", {}, text));
      }),
    );
    return h(
      "div",
      { class: "grid", role: "group", "aria-label": TITLES[size], "--columns": rows.length },
      h("h3", {}, TITLES[size]),
      buttons.map((row) => h("div", {}, row)),
    );
  });
}

/**
 * How to read the grid.
 * @param {Showing} showing
 */
export function gridKey(showing) {
  const how = {
    mix: "Its colours are the actions above. Pale cells seldom come here, and grey ones do not.",
    values: "It shows the best action's value in big blinds, where folding is worth 0.",
    range0: "The stronger its colour, the more often the big blind holds it.",
    range1: "The stronger its colour, the more often the button holds it.",
  };
  return `A cell holds the hands whose two highest playing cards it names. ${how[showing]}`;
}
