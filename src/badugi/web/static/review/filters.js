// Which deals a page is about. Its address holds the choice, so a link or a reload keeps it.
import { api, byId, fill, h } from "../dom.js";
import { latest } from "../waiting.js";
import { vocabulary } from "../words.js";

/** @typedef {Record<string, string>} Choices */

/** @typedef {(signal: AbortSignal, shown: () => void) => Promise<void>} Show As for `latest`. */

const SOURCES = {
  room: "The card room",
  terminal: "The terminal",
  import: "Imports",
  entered: "Entered by hand",
};
/** @type {[name: string, label: string, choices: Choices][]} */
const MENUS = [
  ["source", "Source", SOURCES],
  ["players", "Players", { 2: "Heads-up", "3-6": "3 to 6", "7-8": "7 or 8" }],
  ["position", "Position", vocabulary.position_groups],
  ["dealt", "Dealt", { badugi: "A badugi", three: "Three cards", fewer: "Two cards or one" }],
  [
    "played",
    "Play",
    { entered: "Entered the pot", drew: "Reached a draw", showdown: "Showdown", snowed: "Snowed" },
  ],
  ["result", "Result", { won: "Won", lost: "Lost" }],
];
const NAMES = ["player", "table", "game", ...MENUS.map(([name]) => name), "from", "to"];

/** What the address has chosen, as the server takes it: a day there is a local one. */
export function chosen() {
  const given = new URLSearchParams(location.search);
  const query = new URLSearchParams();
  for (const name of [...NAMES, "order"]) {
    const value = given.get(name);
    if (!value) continue;
    if (name === "from") query.set("since", String(Date.parse(`${value}T00:00`) / 1000));
    else if (name === "to") query.set("until", String(Date.parse(`${value}T24:00`) / 1000));
    else query.set(name, value);
  }
  return query;
}

export function filtersInUse() {
  const given = new URLSearchParams(location.search);
  return NAMES.filter((name) => given.get(name)).length;
}

/**
 * The address's query, with some changes. An empty value is left out.
 * @param {Choices} changes
 */
export function searchWith(changes) {
  const given = { ...Object.fromEntries(new URLSearchParams(location.search)), ...changes };
  const query = new URLSearchParams(Object.entries(given).filter(([, value]) => value));
  return query.size ? `?${query}` : "";
}

export class Filters {
  /** @param {Show} show Draws the page for `chosen()`. */
  constructor(show) {
    this.show = show;
    this.signal = new AbortController().signal;
    this.ask = latest(byId("found"), (why) => {
      byId("found").hidden = true;
      fill(byId("trouble"), why);
    });
    this.form = byId("filters", HTMLFormElement);
    this.form.onsubmit = (event) => event.preventDefault();
    this.form.onchange = ({ target }) => {
      const { name, value } = /** @type {HTMLInputElement} */ (target);
      this.set({ [name]: value.trim() });
    };
    byId("sieve", HTMLDetailsElement).open = matchMedia("(width >= 900px)").matches;
  }

  /** Start afresh, since the visitor's deals may have changed. */
  async load() {
    await this.attempt(async (signal, shown) => {
      await api("/api/review/terminal", { body: {}, signal }).catch(() => {}); // the rest may open
      /** @type {Choices} */
      const games = await api("/api/review/games", { signal });
      const isEmpty = !Object.keys(games).length;
      byId("welcome").hidden = !isEmpty;
      byId("shelf").hidden = isEmpty;
      this.drawFields(games);
      this.mark();
      if (!isEmpty) await this.show(signal, shown);
    });
  }

  /** @param {Choices} changes */
  set(changes) {
    history.replaceState(null, "", location.pathname + searchWith(changes));
    this.mark();
    this.attempt(this.show);
  }

  clear() {
    this.set(Object.fromEntries(NAMES.map((name) => [name, ""])));
  }

  /**
   * Only the latest question is answered. `signal` is aborted when the next is asked.
   * @param {Show} work
   */
  attempt(work) {
    fill(byId("trouble"));
    return this.ask(async (signal, shown) => {
      this.signal = signal;
      const reveal = () => {
        byId("found").hidden = false;
        shown();
      };
      await work(signal, reveal);
      reveal();
    });
  }

  /** @param {Choices} games */
  drawFields(games) {
    const names = h("datalist", { id: "names" });
    const player = h("input", { name: "player", placeholder: "You", list: "names" });
    player.autocomplete = "off";
    player.addEventListener("focus", () => suggest(names), { once: true });
    const day = (/** @type {string} */ name) =>
      h("input", { type: "date", name, max: "2999-12-31" });
    fill(
      this.form,
      h("label", { class: "field wide" }, "Player", player, names),
      menu("game", "Game", games),
      MENUS.map((each) => menu(...each)),
      h("label", { class: "field" }, "First day", day("from")),
      h("label", { class: "field" }, "Last day", day("to")),
      h("button", { type: "button", id: "clear", onclick: () => this.clear() }, "Clear filters"),
    );
  }

  mark() {
    const given = new URLSearchParams(location.search);
    for (const field of this.form.querySelectorAll("input, select")) {
      const input = /** @type {HTMLInputElement} */ (field);
      const value = given.get(input.name) ?? "";
      if (input.value !== value) input.value = value;
      input.classList.toggle("set", !!value);
    }
    const count = filtersInUse();
    byId("clear").hidden = !count;
    fill(byId("in-use"), count > 0 && h("span", { class: "tag" }, count));
    for (const link of byId("tabs").querySelectorAll("a")) link.search = location.search;
  }
}

/**
 * @param {string} name
 * @param {string} label
 * @param {Choices} choices
 */
function menu(name, label, choices) {
  const options = [["", "Any"], ...Object.entries(choices)].map(([value, text]) =>
    h("option", { value }, text),
  );
  const kind = name === "game" ? "field wide" : "field";
  return h("label", { class: kind }, label, h("select", { name }, options));
}

/** @param {HTMLDataListElement} list */
async function suggest(list) {
  /** @type {import("../server").Regulars} */
  const { players } = await api("/api/review/players").catch(() => ({ players: [] }));
  fill(
    list,
    players.map(({ name }) => h("option", { value: name })),
  );
}
