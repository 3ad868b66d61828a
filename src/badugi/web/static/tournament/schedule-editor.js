// A schedule that the server suggests, and the host may then edit. The server checks each change.
import { api, closeButton, failure, fill, h, reason } from "../dom.js";
import { latest } from "../waiting.js";
import { chips, countOf } from "../words.js";
import { duration } from "./figures.js";
import { scheduleTable } from "./schedule-table.js";

/** @typedef {import("../server").ScheduleData} Schedule */
/** @typedef {import("../server").BlindLevelData} Level */
/** @typedef {import("../server").Timetable} Timetable */

/** @type {{ key: keyof Level, head: string, min: number, scale: number }[]} */
const COLUMNS = [
  { key: "small_blind", head: "Small blind", min: 1, scale: 1 },
  { key: "big_blind", head: "Big blind", min: 1, scale: 1 },
  { key: "ante", head: "Ante", min: 0, scale: 1 },
  { key: "length", head: "Minutes", min: 0, scale: 60 },
  { key: "break_seconds", head: "Break after", min: 0, scale: 60 },
];

export class ScheduleEditor {
  isEdited = false;
  /** @type {Schedule | null} Null while the server has none to suggest. */
  #schedule = null;
  /** @type {import("../server").ScheduleWanted | undefined} */
  #wanted;
  #summary = h("div", { role: "status" });
  #body = h("div", { class: "stack" });
  #toggle = h("button", { type: "button", class: "small", onclick: () => this.#switchMode() });
  #askForSuggestion = latest(this.#body, (why) => this.#refuse(why));
  #askForCheck = latest(this.#summary);

  /** @param {HTMLElement} root */
  constructor(root) {
    const heading = h("div", { class: "row spread" }, h("h2", {}, "Schedule"), this.#toggle);
    fill(root, heading, this.#summary, this.#body);
  }

  /**
   * Follow the host's other choices. An edited schedule takes only the limit from them.
   * @param {import("../server").ScheduleWanted} wanted
   */
  suggestFor(wanted) {
    if (JSON.stringify(wanted) === JSON.stringify(this.#wanted)) return;
    this.#wanted = wanted;
    if (this.isEdited && this.#schedule)
      this.#schedule.limit = wanted.limit ?? this.#schedule.limit;
    else this.#suggest();
  }

  /**
   * The schedule as it stands, or as it is suggested for the latest choices. Throws if there is none.
   * @returns {Promise<Schedule>}
   */
  async settled() {
    return this.isEdited && this.#schedule ? this.#schedule : this.#suggestion();
  }

  /**
   * @param {AbortSignal} [signal]
   * @returns {Promise<Schedule>}
   */
  #suggestion(signal) {
    return api("/api/tournaments/schedule", { body: this.#wanted, signal });
  }

  #switchMode() {
    this.isEdited = !this.isEdited;
    if (this.isEdited) this.#renderFields();
    else this.#suggest();
  }

  #suggest() {
    fill(this.#toggle, "Edit");
    this.#toggle.disabled = true;
    this.#askForSuggestion(async (signal) => {
      const schedule = await this.#suggestion(signal);
      const { levels } = await timetableOf({ schedule }, signal);
      const names = levels.map((level) => level.name);
      this.#schedule = schedule;
      this.#toggle.disabled = false;
      this.#askForCheck(() => fill(this.#summary, summaryOf(schedule)));
      fill(this.#body, scheduleTable(schedule, names));
    });
  }

  /** @param {string} why */
  #refuse(why) {
    this.#schedule = null;
    this.#askForCheck(() => fill(this.#summary, failure(why)));
    fill(this.#body);
  }

  #check() {
    const schedule = this.#schedule;
    this.#askForCheck(async (signal) => {
      if (!schedule) return;
      await timetableOf({ schedule }, signal);
      fill(this.#summary, summaryOf(schedule));
    });
  }

  #renderFields() {
    const schedule = this.#schedule;
    if (!schedule) return;
    const stack = this.#numberInput("Starting stack", schedule.stack, 1, 1, (chips) => {
      schedule.stack = chips;
    });
    const heads = COLUMNS.map(({ head }) => h("span", {}, head));
    const add = h(
      "button",
      { type: "button", onclick: () => this.#addLevel(schedule) },
      "Add a level",
    );
    fill(this.#toggle, "Undo my edits");
    fill(
      this.#body,
      h("label", { class: "field" }, "Starting stack", stack),
      h(
        "div",
        { class: "levels" },
        h("div", { class: "heads", "aria-hidden": true }, h("span"), heads),
        schedule.levels.map((_, at) => this.#rowOf(schedule, at)),
      ),
      add,
    );
  }

  /**
   * @param {Schedule} schedule
   * @param {number} at
   */
  #rowOf({ levels }, at) {
    const level = levels[at];
    const fields = COLUMNS.map(({ key, head, min, scale }) => {
      const input = this.#numberInput(
        `${head}, level ${at + 1}`,
        level[key],
        min,
        scale,
        (value) => {
          level[key] = value;
        },
      );
      return h("label", {}, h("span", {}, head), input);
    });
    const remove = closeButton(`Remove level ${at + 1}`, () => {
      levels.splice(at, 1);
      this.#renderAndCheck();
    });
    remove.disabled = levels.length === 1;
    return h("div", {}, h("b", {}, at + 1), fields, remove);
  }

  /**
   * The last level's successor, which the server works out.
   * @param {Schedule} schedule
   */
  async #addLevel(schedule) {
    try {
      const { levels } = await timetableOf({ schedule });
      const { small_blind, big_blind, ante, length } = levels[schedule.levels.length];
      schedule.levels.push({ small_blind, big_blind, ante, length, break_seconds: 0 });
      this.#renderAndCheck();
    } catch (error) {
      fill(this.#summary, failure(reason(error)));
    }
  }

  /** Focus goes to the last button, since the one that was pressed is gone. */
  #renderAndCheck() {
    this.#renderFields();
    this.#check();
    const last = this.#body.lastElementChild;
    if (last instanceof HTMLElement) last.focus({ preventScroll: true });
  }

  /**
   * @param {string} label
   * @param {number} value
   * @param {number} min
   * @param {number} scale How many of the value's units make one of those shown.
   * @param {(value: number) => void} set
   */
  #numberInput(label, value, min, scale, set) {
    const shown = Number((value / scale).toFixed(2));
    const step = scale === 1 ? 1 : "any";
    const attributes = { type: "number", value: shown, min, step, required: true };
    const input = h("input", { ...attributes, "aria-label": label });
    input.onchange = () => {
      set(Math.round(scale * input.valueAsNumber) || 0);
      this.#check();
    };
    return input;
  }
}

/**
 * Throws the server's reason, for a schedule or prizes that cannot work.
 * @param {import("../server").TimetableWanted} body
 * @param {AbortSignal} [signal]
 * @returns {Promise<Timetable>}
 */
export function timetableOf(body, signal) {
  return api("/api/tournaments/timetable", { body, signal });
}

/** @param {Schedule} schedule */
function summaryOf({ levels, stack }) {
  const seconds = levels.reduce((sum, level) => sum + level.length + level.break_seconds, 0);
  const length = `${countOf(levels.length, "level")} in ${duration(seconds)}`;
  const text = `${length}, from a stack of ${chips(stack)}. After the last, the blinds go on rising.`;
  return h("p", { class: "muted small" }, text);
}
