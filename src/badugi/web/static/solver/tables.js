// The panels round the grid: the visitor's own hand, the hands of one cell, and both ranges.
import { cardRow } from "../cards.js";
import { h, toast } from "../dom.js";
import { amount, cellName, frequency, mixBar, mixWords, SEATS } from "./figures.js";

/** @typedef {import("../server").Chart} Chart */
/** @typedef {import("../server").StrengthGroup} StrengthGroup */

/**
 * @param {string[]} headings
 * @param {HTMLElement[]} rows
 */
function table(headings, rows) {
  const cells = headings.map((text, at) => h("th", { class: at ? "number" : null }, text));
  return h("table", {}, h("thead", {}, h("tr", {}, cells)), h("tbody", {}, rows));
}

/**
 * One hand's mix and value for an action. The best value is bold.
 * @param {Chart} spot
 * @param {StrengthGroup} hand
 * @param {number} at
 */
function actionCell(spot, { mix, values }, at) {
  const share = mix?.[at] ?? 0;
  const isBest = values && values[at] > Math.max(...values) - 0.005;
  const attributes = { class: "number choice", "data-action": spot.actions[at], "--share": share };
  return h(
    "td",
    attributes,
    h(isBest ? "strong" : "span", {}, values ? amount(values[at]) : "–"),
    h("small", {}, share >= 0.005 ? frequency(share) : ""),
  );
}

/**
 * @param {Chart} spot
 * @param {string} cell
 * @param {StrengthGroup[]} hands
 * @param {import("../server").FoundHand | null} found
 */
export function detail(spot, cell, hands, found) {
  const { shares, mix } = spot.cells[cell];
  const isOver = spot.seat === null;
  const rows = hands.map((hand) =>
    h(
      "tr",
      { "aria-current": hand.place === found?.place, class: hand.mix || isOver ? null : "muted" },
      h("th", { scope: "row" }, hand.name.match(/\b[2-9TJQKA](-\w\b)*/)?.[0]),
      isOver
        ? hand.shares.map((share) => h("td", { class: "number" }, frequency(share)))
        : spot.actions.map((_, at) => actionCell(spot, hand, at)),
    ),
  );
  const held = spot.seat !== null && mix && `${frequency(shares[spot.seat])} of the range: `;
  const scroller = { class: "hands", tabindex: 0, role: "region", "aria-label": cellName(cell) };
  return [
    h(
      "div",
      { class: "row spread" },
      h("h2", {}, cellName(cell)),
      !!found?.cards.length && cardRow(found.cards, found.plays),
    ),
    !isOver &&
      h("p", { class: "small" }, held, held ? `${mixWords(spot, mix)}.` : "Not held here."),
    h("div", scroller, table(["Hand", ...(isOver ? SEATS : spot.labels)], rows)),
    !isOver &&
      h("p", { class: "small muted" }, "Values in big blinds, and how often each is taken."),
  ];
}

/**
 * The visitor's own hand, and once its figures have come, what the player to act does with it.
 * @param {Chart} spot
 * @param {import("../server").FoundHand} found
 * @param {StrengthGroup} [figures]
 */
export function ownHand(spot, { cards, plays, name }, figures) {
  const does = spot.seat !== null && (figures ? advice(spot, figures) : "…");
  return [
    cards.length > 0 && cardRow(cards, plays),
    h("p", {}, h("b", {}, name), h("span", {}, does)),
  ];
}

/**
 * A hand that the strategy does not bring here has no mix, but it may have a best action.
 * @param {Chart} spot
 * @param {StrengthGroup} hand
 */
function advice(spot, { mix, values }) {
  if (mix || !values) return mixWords(spot, mix);
  const best = spot.labels[values.indexOf(Math.max(...values))];
  return `${mixWords(spot, mix)}; best is ${best.toLowerCase()}`;
}

/** @param {Chart} spot */
export function ranges(spot) {
  const hasMix = spot.all.mix !== null;
  const rows = spot.kinds.map(({ name, shares, mix }) => {
    const words = mixWords(spot, mix);
    const picture = { role: "img", "aria-label": words, title: words, onclick: () => toast(words) };
    return h(
      "tr",
      {},
      h("th", { scope: "row" }, name),
      shares.map((share) => h("td", { class: "number share", "--share": share }, frequency(share))),
      hasMix && h("td", {}, mix && h("span", picture, mixBar(spot, mix))),
    );
  });
  return [
    h("h2", {}, "Both ranges"),
    table(["Hand", ...SEATS, ...(hasMix ? ["Plays"] : [])], rows),
  ];
}
