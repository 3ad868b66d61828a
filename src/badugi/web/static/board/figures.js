// A spot's figures, as words and small pictures.
import { h } from "../dom.js";
import { percent, vocabulary } from "../words.js";
import { unsized } from "./address.js";

/** @typedef {import("../server").BoardSpot} Spot */
/** @typedef {import("../server").HandGroup} HandGroup */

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
 * The attributes that give one of the spot's actions its colour. A larger raise is darker.
 * @param {Spot} spot
 * @param {number} at
 */
export function tone({ actions }, at) {
  const kind = unsized(actions[at]);
  const smaller = actions.slice(0, at).filter((other) => unsized(other) === kind);
  return { "data-action": kind, "data-larger": smaller.length || null };
}

/**
 * A band of colour for each action, as wide as its chance.
 * @param {Spot} spot
 * @param {number[]} mix
 */
export function mixBar(spot, mix) {
  const bands = mix.map(
    (share, at) => share >= 0.005 && h("i", { ...tone(spot, at), "--share": share }),
  );
  return h("span", { class: "mix" }, bands);
}

/**
 * @param {Spot} spot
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
 * What hands are worth as the strategy plays them or, if it does not bring them here, at best.
 * @param {HandGroup} group
 */
export function worth({ mix, values }) {
  if (!values) return null;
  if (!mix) return Math.max(...values.map((value) => value ?? -Infinity));
  return mix.reduce((sum, share, at) => sum + share * (values[at] ?? 0), 0);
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

/**
 * The seats that are still in the pot, in the order of play before the draw or after it.
 * @param {Spot} spot
 */
export function liveSeats({ seats, round, drawing }) {
  const first = round > 1 || drawing ? 0 : seats.findIndex(({ short }) => short === "BB") + 1;
  const order = seats.map((_, nth) => (first + nth) % seats.length);
  return order.filter((seat) => seats[seat].live);
}

/**
 * "Fixed limit, 6 players, 100 big blinds".
 * @param {Spot} spot
 */
export function tableName({ limit, seats, ante }) {
  const stacks = [...new Set(seats.map((seat) => Number(seat.began_with)))];
  const depth = stacks.length > 1 ? `${Math.min(...stacks)} to ${Math.max(...stacks)}` : stacks[0];
  const antes = Number(ante) ? `, ante ${ante}` : "";
  return `${vocabulary.limits[limit]}, ${seats.length} players, ${depth} big blinds${antes}`;
}
