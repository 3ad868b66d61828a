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

/**
 * A date and time, as the reader's browser writes them.
 * @param {string | null} time
 */
export function moment(time) {
  return time && new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
}

/**
 * A date, as the reader's browser writes it, or nothing.
 * @param {number | null} seconds Since 1970.
 */
export function day(seconds) {
  return seconds ? new Date(1000 * seconds).toLocaleDateString([], { dateStyle: "medium" }) : "";
}

/**
 * "Pot odds 3.5 to 1."
 * @param {number} pot
 * @param {number} price
 */
export function potOdds(pot, price) {
  return `Pot odds ${Number((pot / price).toFixed(1))} to 1.`;
}
