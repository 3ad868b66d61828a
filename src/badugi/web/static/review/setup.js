// The first half of entering a deal: the game, the seats, and the player's cards.
import { fill, h } from "../dom.js";
import { choice, SEATS } from "../room/forms.js";
import { vocabulary } from "../words.js";
import { cardField } from "./deck.js";

/**
 * @typedef {import("../server").DealEntry} DealEntry
 *
 * @typedef {object} Setup Amounts are text, so that cents stay exact.
 * @property {DealEntry["limit"]} limit
 * @property {DealEntry["currency"]} currency
 * @property {string} small_blind
 * @property {string} big_blind
 * @property {string} ante
 * @property {{ name: string, stack: string }[]} players By seat. Either may be left empty.
 * @property {number} seat
 * @property {string} hand
 * @property {string} time Local, as its field holds it.
 */

/** @type {[string, string][]} */
const CURRENCIES = [
  ["", "Chips"],
  ["USD", "$"],
  ["EUR", "€"],
  ["GBP", "£"],
];

/** @type {Setup} */
export const USUAL = {
  limit: "fixed",
  currency: "",
  small_blind: "1",
  big_blind: "2",
  ante: "0",
  players: Array(6).fill({ name: "", stack: "" }),
  seat: 5,
  hand: "",
  time: "",
};

/**
 * As the server takes it, with the blanks filled in.
 * @param {Setup} setup
 */
export function completed(setup) {
  const seats = vocabulary.positions[setup.players.length];
  const players = setup.players.map(({ name, stack }, seat) => ({
    name: name.trim() || (seat === setup.seat ? "Hero" : seats[seat]),
    stack: stack || (100 * Number(setup.big_blind)).toFixed(2),
  }));
  return { ...setup, players, time: new Date(setup.time).toISOString() };
}

/**
 * @param {Setup} setup
 * @param {(setup: Setup) => void} done
 */
export function setupForm(setup, done) {
  const [position, seats] = [h("div"), h("div", { class: "seats" })];
  const count = choice("Players", "count", SEATS, setup.players.length);
  const time = h("input", { type: "datetime-local", name: "time", required: true });
  const now = new Date(Date.now() - 60_000 * new Date().getTimezoneOffset());
  time.value = setup.time || now.toISOString().slice(0, 16);
  const form = h(
    "form",
    { class: "panel stack" },
    h(
      "div",
      { class: "fields" },
      choice("Limit", "limit", Object.entries(vocabulary.limits), setup.limit),
      count,
      position,
      h("label", { class: "field" }, "Small blind", amount("small_blind", setup.small_blind)),
      h("label", { class: "field" }, "Big blind", amount("big_blind", setup.big_blind)),
      choice("Played for", "currency", CURRENCIES, setup.currency),
    ),
    cardField("Your first four cards", { name: "hand", count: 4, value: setup.hand }),
    h(
      "details",
      {},
      h("summary", {}, "Names, stacks, ante and time"),
      seats,
      h(
        "div",
        { class: "fields two" },
        h("label", { class: "field" }, "Ante", amount("ante", setup.ante)),
        h("label", { class: "field" }, "When", time),
      ),
    ),
    h("button", { class: "primary" }, "Enter the action"),
  );

  let seated = 0; // how many players the fields are drawn for

  /** @returns {Setup} */
  function read() {
    const data = new FormData(form);
    const text = (/** @type {string} */ name) => String(data.get(name) ?? "");
    const length = seated;
    return {
      limit: /** @type {Setup["limit"]} */ (text("limit")),
      currency: /** @type {Setup["currency"]} */ (text("currency")),
      small_blind: text("small_blind"),
      big_blind: text("big_blind"),
      ante: text("ante"),
      players: Array.from({ length }, (_, n) => ({ name: text(`n${n}`), stack: text(`s${n}`) })),
      seat: Number(text("seat") || -1),
      hand: text("hand"),
      time: text("time"),
    };
  }

  /** @param {Setup} setup */
  function drawSeats({ players, seat }) {
    const names = vocabulary.positions[players.length];
    fill(position, choice("Your seat", "seat", [...names.entries()], seat));
    const menu = /** @type {HTMLSelectElement} */ (position.querySelector("select"));
    menu.required = true;
    if (seat < 0) menu.prepend(h("option", { value: "", selected: true, hidden: true }, "Choose…"));
    seated = players.length;
    const rows = players.flatMap(({ name, stack }, n) => [
      h("span", { class: "small muted" }, names[n]),
      h("input", { name: `n${n}`, value: name, maxlength: 40, ...blank(names[n], "Name") }),
      amount(`s${n}`, stack, { required: false, ...blank(names[n], "Stack", "100 bb") }),
    ]);
    fill(seats, rows);
  }

  count.onchange = () => drawSeats(reseated(read(), Number(new FormData(form).get("count"))));
  form.addEventListener("invalid", reveal, true);
  form.onsubmit = (event) => {
    event.preventDefault();
    done(read());
  };
  drawSeats(setup);
  return form;
}

/**
 * The setup for another number of players, in which everyone keeps their position. If the
 * player's own is gone, their seat is -1, and they must choose again.
 * @param {Setup} setup
 * @param {number} count
 * @returns {Setup}
 */
function reseated(setup, count) {
  const [before, after] = [setup.players.length, count].map((n) => vocabulary.positions[n]);
  const players = after.map((it) => setup.players[before.indexOf(it)] ?? { name: "", stack: "" });
  return { ...setup, players, seat: after.indexOf(before[setup.seat]) };
}

/**
 * @param {string} name
 * @param {string} value
 * @param {import("../dom.js").Attributes} [more]
 */
export function amount(name, value, more = {}) {
  const range = { type: "number", min: 0, max: 1e9, step: 0.01, inputmode: "decimal" };
  return h("input", { ...range, name, value, required: true, ...more });
}

/**
 * @param {string} seat
 * @param {string} what
 */
function blank(seat, what, placeholder = what) {
  return { placeholder, "aria-label": `${what}, ${seat}` };
}

/**
 * A browser cannot point at a wrong field while it is folded away.
 * @param {Event} event
 */
function reveal({ target }) {
  if (target instanceof Element) target.closest("details")?.setAttribute("open", "");
}
