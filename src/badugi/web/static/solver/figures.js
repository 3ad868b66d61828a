// A chart's figures, as words and small pictures.
import { h } from "../dom.js";
import { percent, vocabulary } from "../words.js";

/** @typedef {import("../server").Chart} Chart */

export const SEATS = vocabulary.positions[2];

/**
 * A percentage to two figures, which is "0%" only for never.
 * @param {number} share
 */
export function frequency(share) {
  if (share < 0.0005) return share ? "<0.1%" : "0%";
  return percent(share, share < 0.0995 ? 1 : 0);
}

/** @param {number} value In big blinds. */
export function amount(value, digits = 2) {
  return value
    .toFixed(digits)
    .replace(/^-(?=[0.]*$)/, "")
    .replace("-", "−");
}

/**
 * A band of colour for each action, as wide as its chance.
 * @param {Chart} spot
 * @param {number[]} mix
 */
export function mixBar(spot, mix) {
  const bands = mix.map(
    (share, at) => share >= 0.005 && h("i", { "data-action": spot.actions[at], "--share": share }),
  );
  return h("span", { class: "mix" }, bands);
}

/**
 * @param {Chart} spot
 * @param {number[] | null} mix
 */
export function mixWords(spot, mix) {
  if (!mix) return "not in the range";
  const taken = mix.map(
    (share, at) => share >= 0.005 && `${frequency(share)} ${spot.labels[at].toLowerCase()}`,
  );
  return taken.filter(Boolean).join(", ");
}

/**
 * "8-7 badugis", for the cell "4:87".
 * @param {string} cell
 */
export function cellName(cell) {
  const ranks = [...cell.slice(2)].join("-");
  const size = Number(cell[0]);
  if (size === 4) return `${ranks} badugis`;
  return size === 3 ? `Three-card ${ranks} hands` : `${size === 2 ? "Two" : "One"}-card ${ranks}`;
}
