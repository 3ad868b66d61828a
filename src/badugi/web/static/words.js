// The server's vocabulary, and figures written the same way on every page.
import { byId, h } from "./dom.js";

/** @type {import("./server").Vocabulary} */
export const vocabulary = JSON.parse(byId("vocabulary").textContent);

/**
 * A count of chips: "1,250". Money that is written out already stays as it is.
 * @param {number | string} count
 */
export function chips(count) {
  return typeof count === "string" ? count : count.toLocaleString("en");
}

/**
 * "1 deal", "1,200 deals".
 * @param {number} count
 * @param {string} [noun]
 */
export function countOf(count, noun = "deal") {
  return `${chips(count)} ${noun}${count === 1 ? "" : "s"}`;
}

/**
 * To one decimal place at most, with its sign: "+1,204.5".
 * @param {number} value
 */
export function signed(value) {
  const text = value.toLocaleString("en", { maximumFractionDigits: 1, signDisplay: "exceptZero" });
  return text.replace("-", "−");
}

/**
 * A gain or a loss, with its sign and in its colour. Text must have its sign already.
 * @param {number | string} net
 */
export function gain(net) {
  const text = typeof net === "string" ? net : signed(net);
  return h("b", { class: { "+": "good", "−": "bad" }[text[0]] ?? "muted" }, text);
}

/**
 * "31.0%", from 0.31.
 * @param {number} share
 * @param {number} [digits]
 */
export function percent(share, digits = 1) {
  return `${(100 * share).toFixed(digits)}%`;
}

/** @param {string} text */
export function capital(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

const ORDINAL_RULES = new Intl.PluralRules("en", { type: "ordinal" });
/** @type {Partial<Record<Intl.LDMLPluralRule, string>>} */
const ORDINAL_ENDINGS = { one: "st", two: "nd", few: "rd" };

/**
 * "1st", "12th", "23rd".
 * @param {number} place
 */
export function ordinal(place) {
  return `${place}${ORDINAL_ENDINGS[ORDINAL_RULES.select(place)] ?? "th"}`;
}

/**
 * What a countdown shows: "4:05", or "1:04:05". It rounds up, and stops at "0:00".
 * @param {number} seconds
 */
export function minutesAndSeconds(seconds) {
  const whole = Math.max(Math.ceil(seconds), 0);
  const [hours, minutes] = [Math.floor(whole / 3600), Math.floor(whole / 60) % 60];
  const padded = (/** @type {number} */ count) => String(count).padStart(2, "0");
  return `${hours ? `${hours}:${padded(minutes)}` : minutes}:${padded(whole % 60)}`;
}

/**
 * A date and time, as the reader's browser writes them.
 * @param {string | number | null} time In ISO form, or in milliseconds since 1970.
 */
export function moment(time) {
  return time && new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
}

/**
 * A date, as the reader's browser writes it, or nothing.
 * @param {number | string | null} when Seconds since 1970, or a day such as "2027-03-31".
 */
export function day(when) {
  if (!when) return "";
  const date = new Date(typeof when === "string" ? `${when}T12:00` : 1000 * when);
  return date.toLocaleDateString([], { dateStyle: "medium" });
}

/**
 * "Pot odds 3.5 to 1."
 * @param {number} pot
 * @param {number} price
 */
export function potOdds(pot, price) {
  return `Pot odds ${Number((pot / price).toFixed(1))} to 1.`;
}
