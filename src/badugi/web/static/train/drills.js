// What the trainer's pages share: the visitor's own day, the tabs, and a row of answers.
import { api, fill, h } from "../dom.js";

/** @typedef {import("../server").DrillProgress} Progress */

/**
 * A route of the trainer, told the visitor's time zone.
 * @param {string} route
 * @param {Record<string, string>} [query]
 */
export function trainerUrl(route, query = {}) {
  const zone = String(-new Date().getTimezoneOffset());
  return `/api/train/${route}?${new URLSearchParams({ ...query, zone })}`;
}

/**
 * Make cards of the mistakes in the visitor's latest deals.
 * @param {AbortSignal} [signal]
 * @returns {Promise<Progress>}
 */
export function takeInMistakes(signal) {
  return api(trainerUrl("mistakes"), { body: {}, signal });
}

/**
 * @param {HTMLElement} nav
 * @param {"spots" | "due" | "daily" | "progress"} current
 * @param {Progress} [progress]
 */
export function drawTabs(nav, current, progress) {
  if (!nav.firstChild) {
    const tabs = [
      ["spots", "/train", "Spots"],
      ["due", "/train?due", "Due", h("b", { class: "count" })],
      ["daily", "/train?daily", "Daily"],
      ["progress", "/train/progress", "Progress"],
    ].map(([name, href, ...label]) =>
      h("a", { href: String(href), "aria-current": name === current ? "page" : null }, label),
    );
    fill(nav, tabs);
  }
  nav.querySelector(".count")?.replaceChildren(String(progress?.due[0] || ""));
}

/**
 * A mark for each answer, and a blank for each that is still to come.
 * @param {boolean[]} answers
 * @param {number} [size]
 */
export function answerMarks(answers, size = answers.length) {
  const marks = Array.from({ length: size }, (_, at) => {
    if (at >= answers.length) return h("i");
    return answers[at] ? h("i", { class: "right" }, "✓") : h("i", { class: "missed" }, "✕");
  });
  const label = `${answers.filter(Boolean).length} right of ${answers.length}`;
  return h("span", { class: "answers", role: "img", "aria-label": label }, marks);
}

/** @param {Progress} progress */
export function ratingOf({ rating, is_provisional }) {
  return `${rating}${is_provisional ? "?" : ""}`;
}

/** @param {number} days */
export function inDays(days) {
  return ["today", "tomorrow"][days] ?? `in ${days} days`;
}

/**
 * @param {string} day Such as "2026-03-01".
 * @param {Intl.DateTimeFormatOptions} options
 * @param {number} [later] Days to add.
 */
export function dayName(day, options, later = 0) {
  return new Date(dayAfter(day, later)).toLocaleDateString([], { ...options, timeZone: "UTC" });
}

/**
 * @param {string} day
 * @param {number} days
 */
export function dayAfter(day, days) {
  const date = new Date(day);
  date.setUTCDate(date.getUTCDate() + days);
  return date.toISOString().slice(0, 10);
}
