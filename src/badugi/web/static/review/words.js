// Figures and dates, the same on every review page.
import { chips, h } from "../dom.js";

/**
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
 * Text that begins with a sign, in the colour of a gain or a loss.
 * @param {string} text
 */
export function toned(text) {
  return h("b", { class: { "+": "good", "−": "bad" }[text[0]] ?? "muted" }, text);
}

/** @param {string} text */
export function capital(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** @param {string | null} time */
export function moment(time) {
  return time && new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
}

/** @param {unknown} error */
export function reason(error) {
  return /** @type {Error} */ (error).message;
}
