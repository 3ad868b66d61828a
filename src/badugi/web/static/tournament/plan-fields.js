// The fields that a tournament here and one with real cards both have.
import { h } from "../dom.js";
import { amount, choice, LIMITS, SEATS, titleField } from "../room/forms.js";
import { duration } from "./figures.js";

const LENGTHS_IN_MINUTES = [15, 20, 30, 45, 60, 90, 120, 180, 240, 360];
const MOST_ENTRANTS = 500;

/** @param {string} entrantsLabel */
export function planFields(entrantsLabel) {
  /** @type {import("../room/forms.js").Choices} */
  const lengths = LENGTHS_IN_MINUTES.map((minutes) => [minutes, duration(60 * minutes)]);
  return [
    titleField("Tournament's name", ""),
    choice("Limit", "limit", LIMITS, "fixed"),
    choice("Table size", "seats", SEATS, 6),
    amount(entrantsLabel, "entrants", 18, 2, MOST_ENTRANTS),
    choice("Lasts about", "minutes", lengths, 90),
  ];
}

export function prizesField() {
  const input = h("input", { name: "prizes", placeholder: "The usual shares, or 50 30 20" });
  return h("label", { class: "field whole" }, "Prizes, in points or shares", input);
}

/**
 * @param {FormData} data
 * @returns {Required<import("../server").ScheduleWanted>}
 */
export function readWanted(data) {
  const limit = /** @type {import("../server").ScheduleData["limit"]} */ (data.get("limit"));
  const [entrants, seats, minutes] = ["entrants", "seats", "minutes"].map((name) =>
    Number(data.get(name)),
  );
  return { limit, entrants, seats, minutes };
}

/**
 * Null for the usual ones. Throws if the text is not a list of numbers.
 * @param {FormData} data
 */
export function readPrizes(data) {
  const text = String(data.get("prizes"));
  // "1,000 500" has a comma within a number, and "50,30,20" has them between numbers.
  const words = text.replace(/(?<![\d,])\d{1,3}(,\d{3})+(?=,?\s|$)/g, (big) =>
    big.replaceAll(",", ""),
  );
  const prizes = words
    .split(/[\s,;/%]+/)
    .filter(Boolean)
    .map(Number);
  if (!prizes.every(Number.isFinite)) {
    throw new Error("Give the prizes as numbers, from first place down, such as 50 30 20.");
  }
  return prizes.length ? prizes : null;
}
