// The fields that the front page, the table and the tournaments share.
import { api, h } from "../dom.js";
import { ownName } from "../menu.js";
import { once } from "../waiting.js";
import { capital, vocabulary } from "../words.js";

/** @typedef {Required<import("../server").Settings>} Settings */
/** @typedef {Pick<Settings, "listed" | "guest_bots">} Openness */
/** @typedef {[string | number, string][]} Choices */

/** @type {Settings} */
export const USUAL = {
  title: "",
  limit: "fixed",
  small_blind: 1,
  big_blind: 2,
  ante: 0,
  stack: 200,
  seats: 6,
  clock: null,
  blinds_every: 0,
  fast: false,
  listed: false,
  guest_bots: false,
};
/** @type {Choices} */
export const LIMITS = Object.entries(vocabulary.limits);
/** @type {Choices} */
export const CLOCKS = [15, 30, 60, 120].map((seconds) => [seconds, `${seconds} seconds`]);
/** @type {Choices} */
export const SEATS = Object.keys(vocabulary.positions).map((seats) => [Number(seats), seats]);

/**
 * @param {string} label
 * @param {string} name
 * @param {Choices} choices
 * @param {string | number} value
 */
export function choice(label, name, choices, value) {
  const options = choices.map(([key, text]) =>
    h("option", { value: key, selected: key === value }, text),
  );
  return h("label", { class: "field" }, label, h("select", { name }, options));
}

/**
 * @param {string} label
 * @param {import("../dom.js").Attributes} attributes Of its input.
 */
export function inputField(label, attributes) {
  return h("label", { class: "field" }, label, h("input", attributes));
}

/**
 * @param {string} label
 * @param {string} name
 * @param {number} value
 * @param {number} min
 * @param {number} [max]
 */
export function amount(label, name, value, min, max = 1e9) {
  return inputField(label, { type: "number", name, value, min, max, required: true });
}

/**
 * @param {string} label
 * @param {string} value
 */
export function titleField(label, value) {
  const input = h("input", { name: "title", value, maxlength: 40, placeholder: "Optional" });
  return h("label", { class: "field whole" }, label, input);
}

export function nameField() {
  const value = ownName();
  const attributes = {
    name: "name",
    value,
    maxlength: 20,
    required: true,
    autocomplete: "nickname",
  };
  return inputField("Your name", { ...attributes, autofocus: true });
}

/**
 * The bots' levels, with a line on how the chosen one plays.
 * @param {string} value
 */
export async function levelField(value) {
  /** @type {Record<string, string>} */
  const levels = await api("/api/levels");
  const field = choice(
    "Bots",
    "level",
    Object.keys(levels).map((key) => [key, capital(key)]),
    value,
  );
  const about = h("p", { class: "muted small about" });
  const select = /** @type {HTMLSelectElement} */ (field.lastElementChild);
  select.onchange = () => {
    about.textContent = `${capital(select.value)}: ${levels[select.value]}.`;
  };
  select.dispatchEvent(new Event("change"));
  return [field, about];
}

/** @param {Settings} settings */
export function settingsFields(settings) {
  /** @type {Choices} */
  const rises = [3, 5, 10, 15, 20, 30].map((minutes) => [minutes, `Every ${minutes} min`]);
  return h(
    "div",
    { class: "fields" },
    titleField("Table's name", settings.title),
    choice("Limit", "limit", LIMITS, settings.limit),
    choice("Seats", "seats", SEATS, settings.seats),
    amount("Small blind", "small_blind", settings.small_blind, 1),
    amount("Big blind", "big_blind", settings.big_blind, 1),
    amount("Ante", "ante", settings.ante, 0),
    amount("Starting stack", "stack", settings.stack, 1),
    choice(
      "Clock",
      "clock",
      [["", "30 s with friends"], ...CLOCKS, [0, "None"]],
      settings.clock ?? "",
    ),
    choice("Blinds rise", "blinds_every", [[0, "Never"], ...rises], settings.blinds_every),
    h("p", { class: "muted small about" }, "Rising blinds make it a tournament: no more chips."),
  );
}

/**
 * Who may come, besides those who are sent the link.
 * @param {Openness} openness
 */
export function opennessFields({ listed, guest_bots }) {
  return h(
    "div",
    { class: "stack whole", "--gap": "8px" },
    tick("listed", listed, "List it in the lobby", "Anyone on this server can find it, and join."),
    tick("guest_bots", guest_bots, "Allow guest bots", "Other people's programs may play."),
  );
}

/**
 * @param {FormData} data
 * @returns {Openness}
 */
export function readOpenness(data) {
  return { listed: data.has("open-listed"), guest_bots: data.has("open-guest_bots") };
}

/**
 * @param {keyof Openness} key
 * @param {boolean} checked
 * @param {string} label
 * @param {string} about
 */
function tick(key, checked, label, about) {
  const box = h("input", { type: "checkbox", name: `open-${key}`, checked });
  return h("label", { class: "tick" }, box, label, h("span", { class: "muted small" }, about));
}

/**
 * The settings in a form, with `others` for the fields that it lacks.
 * @param {FormData} data
 * @param {Settings} others
 * @returns {Settings}
 */
export function readSettings(data, others) {
  const entries = [...data].filter(([key]) => key in others);
  const read = entries.map(([key, text]) => {
    if (key === "limit" || key === "title") return [key, text];
    return [key, text ? Number(text) : null];
  });
  return { ...others, ...Object.fromEntries(read) };
}

/**
 * A form that hands its fields to a function, and takes no second press until that is done.
 * @param {(data: FormData) => unknown} submit
 * @param {...(import("../dom.js").Child | import("../dom.js").Child[])} children
 */
export function form(submit, ...children) {
  const node = h("form", { class: "stack" }, ...children);
  node.onsubmit = once((event) => submit(new FormData(node, event.submitter)));
  return node;
}

/**
 * A field that is hidden is not asked for, and not sent.
 * @param {HTMLElement} field
 * @param {boolean} isWanted
 */
export function offer(field, isWanted) {
  field.hidden = !isWanted;
  for (const input of field.querySelectorAll("input")) input.disabled = !isWanted;
}
