// The panels round the grid: one hand, the hands of one cell, and everyone's range.
import { cardRow } from "../cards.js";
import { h, toast } from "../dom.js";
import { capital } from "../words.js";
import { amount, cellName, frequency, liveSeats, mixBar, mixWords, tone } from "./figures.js";

/** @typedef {import("../server").BoardSpot} Spot */
/** @typedef {import("../server").StrengthGroup} StrengthGroup */
/** @typedef {import("../dom.js").Child} Child */

/**
 * @param {(Child | Child[])[]} headings
 * @param {HTMLElement[]} rows
 */
function table(headings, rows) {
  const cells = headings.map((text, at) => h("th", { class: at ? "number" : null }, text));
  return h("table", {}, h("thead", {}, h("tr", {}, cells)), h("tbody", {}, rows));
}

/**
 * A hand's value for each action, and how often it takes it. Where values are exact, the best is bold.
 * @param {Spot} spot
 * @param {StrengthGroup} hand
 */
function actionCells(spot, { mix, values }) {
  const best = Math.max(...(values ?? []).map((value) => value ?? -Infinity));
  return spot.actions.map((_, at) => {
    const [share, value] = [mix?.[at] ?? 0, values?.[at] ?? null];
    const isBest = spot.source === "solved" && value !== null && value > best - 0.005;
    const missing = spot.awaits_values ? "…" : "–";
    return h(
      "td",
      { class: "number choice", ...tone(spot, at), "--share": share },
      h(isBest ? "strong" : "span", {}, value === null ? missing : amount(value)),
      h("small", {}, share >= 0.005 ? frequency(share) : ""),
    );
  });
}

/**
 * Each hand of a cell: what the actor does with it or, given a seat, its share of every range.
 * @param {Spot} spot
 * @param {string} cell
 * @param {number | null} rangeOf
 */
export function detail(spot, cell, rangeOf) {
  const { shares, mix } = spot.cells[cell];
  const seat = rangeOf ?? spot.seat ?? 0;
  const rows = spot.hands[cell].map((hand) =>
    h(
      "tr",
      {
        "aria-current": hand.place === spot.hand?.place,
        class: hand.mix || rangeOf !== null ? null : "muted",
      },
      h("th", { scope: "row" }, hand.name.match(/\b[2-9TJQKA](-\w\b)*/)?.[0]),
      rangeOf === null
        ? actionCells(spot, hand)
        : h("td", { class: "number" }, frequency(hand.shares[seat])),
    ),
  );
  const held = `${frequency(shares[seat])} of the range`;
  const played = mix ? `${held}: ${mixWords(spot, mix)}.` : "Not held here.";
  const scroller = { class: "hands", tabindex: 0, role: "region", "aria-label": cellName(cell) };
  const columns = rangeOf === null ? spot.labels : [spot.seats[seat].name];
  return [
    h("h2", {}, cellName(cell)),
    h("p", { class: "small" }, rangeOf === null ? played : `${held}.`),
    h("div", scroller, table(["Hand", ...columns], rows)),
    rangeOf === null &&
      h("p", { class: "small muted" }, "Values in big blinds, and how often each is taken."),
  ];
}

/**
 * The hand of the address and, on its turn, what the strategy does with it.
 * @param {Spot} spot
 * @param {() => void} change
 */
export function ownHand(spot, change) {
  if (!spot.hand) return null;
  const { cards, plays, name, cell, place, holder } = spot.hand;
  const figures = spot.hands[cell].find((hand) => hand.place === place);
  const isItsTurn = spot.seat !== null && (holder ?? spot.seat) === spot.seat;
  const seat = holder === null ? null : spot.seats[holder];
  const state = seat?.live ? (spot.seat === null ? "" : "waits for its turn") : "has folded";
  const does = isItsTurn && figures ? advice(spot, figures) : seat && state;
  const faces = h(
    "button",
    { "aria-label": "Change the cards", onclick: change },
    cardRow(cards, plays),
  );
  const says = [seat?.name, does].filter(Boolean).join(isItsTurn ? ": " : " ");
  return [
    h("div", { class: "held-hand" }, faces, h("p", {}, h("b", {}, capital(name)), capital(says))),
    isItsTurn && figures && table(spot.labels, [h("tr", {}, actionCells(spot, figures))]),
  ];
}

/**
 * A hand that the strategy does not bring here has no mix, but it may have a best action.
 * @param {Spot} spot
 * @param {StrengthGroup} hand
 */
function advice(spot, { mix, values }) {
  if (mix || !values) return mixWords(spot, mix);
  const known = values.map((value) => value ?? -Infinity);
  const best = spot.labels[known.indexOf(Math.max(...known))];
  return `${mixWords(spot, mix)}; best is ${best.toLowerCase()}`;
}

/**
 * The live seats as columns. Those who have yet to act all hold any hand, so they share one.
 * @param {Spot} spot
 */
function columnsOf(spot) {
  const played = spot.steps.slice(0, spot.line.length);
  const live = liveSeats(spot);
  const waiting = live.filter((at) => at !== spot.seat && !played.some(({ seat }) => seat === at));
  const merged = waiting.length > 1 ? waiting : [];
  const own = live.filter((seat) => !merged.includes(seat));
  const columns = own.map((seat) => ({ ...spot.seats[seat], seat }));
  const name = merged.map((seat) => spot.seats[seat].name).join(", ");
  const rest = {
    ...spot.seats[merged[0]],
    seat: merged[0],
    name,
    short: "Rest",
    stack: "",
    bet: "",
  };
  return merged.length ? [...columns, rest] : columns;
}

/**
 * Each live seat's stack, draws and range, and how the actor plays each class of hand.
 * @param {Spot} spot
 */
export function ranges(spot) {
  const columns = columnsOf(spot);
  const hasMix = spot.all.mix !== null;
  /**
   * @param {string} name
   * @param {"stack" | "bet" | "draws"} field
   */
  const fact = (name, field) =>
    h(
      "tr",
      { class: "fact", hidden: !columns.some((column) => column[field]) },
      h("th", { scope: "row" }, name),
      columns.map((column) => h("td", { class: "number" }, column[field])),
      hasMix && h("td"),
    );
  const rows = spot.kinds.map(({ name, shares, mix }) => {
    const words = mixWords(spot, mix);
    const picture = { role: "img", "aria-label": words, title: words, onclick: () => toast(words) };
    return h(
      "tr",
      {},
      h("th", { scope: "row" }, name),
      columns.map(({ seat }) =>
        h("td", { class: "number share", "--share": shares[seat] }, frequency(shares[seat])),
      ),
      hasMix && h("td", { class: "plays" }, mix && h("span", picture, mixBar(spot, mix))),
    );
  });
  const names = columns.map(({ seat, name, short }) =>
    h("abbr", { title: name, class: seat === spot.seat ? "actor" : null }, short),
  );
  const headings = [h("h2", {}, "Ranges"), ...names, ...(hasMix ? ["Plays"] : [])];
  const facts = [fact("Stack", "stack"), fact("Bet", "bet"), fact("Drew", "draws")];
  const all = table(headings, [...facts, ...rows]);
  all.classList.toggle("crowded", columns.length > 3);
  all.classList.toggle("played", hasMix);
  return all;
}
