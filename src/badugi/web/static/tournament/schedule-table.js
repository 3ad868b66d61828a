// A schedule, to be read: each level's stakes and length, and the breaks.
import { h } from "../dom.js";
import { countOf } from "../words.js";
import { duration, stakesWord } from "./figures.js";

/**
 * @param {import("../server").ScheduleData} schedule
 * @param {string[]} names Of its levels, as the server gives them.
 * @param {{ playing?: number, first?: number, last?: number }} [numbers] Of the level to mark, and
 *   of those to show.
 */
export function scheduleTable({ limit, unit, levels }, names, numbers = {}) {
  const { playing = 0, first = 1, last = levels.length } = numbers;
  const rows = levels.flatMap(({ length, break_seconds }, at) => {
    const number = at + 1;
    if (number < first || number > last) return [];
    const level = h(
      "tr",
      { class: number < playing ? "muted" : "", "aria-current": number === playing },
      h("td", {}, number),
      h("td", {}, names[at]),
      lengthCell(unit === "deals" ? countOf(length) : duration(length)),
    );
    if (!break_seconds) return [level];
    const pause = [h("td"), h("td", {}, "Break"), lengthCell(duration(break_seconds))];
    return [level, h("tr", { class: "muted break" }, pause)];
  });
  const heads = [h("th", {}, "Level"), h("th", {}, stakesWord(limit))];
  const head = h("tr", {}, heads, h("th", { class: "number" }, "Length"));
  return h("table", { class: "schedule" }, h("thead", {}, head), h("tbody", {}, rows));
}

/** @param {string} text */
function lengthCell(text) {
  return h("td", { class: "number" }, text);
}
