// A player's statistics. Every figure stands beside the size of its sample.
import { api, byId, fill, h, reason, toast } from "../dom.js";
import { graph, tile } from "../graph.js";
import { chips, countOf, day, gain, percent, signed, vocabulary } from "../words.js";
import { chosen, Filters, searchWith } from "./filters.js";
import { allowImports } from "./importer.js";

/**
 * @typedef {import("../server").WinningsData} Winnings
 * @typedef {import("../server").RateData} Rate
 * @typedef {import("../dom.js").Child} Child
 */

const HABITS = /** @type {const} */ ([
  ["entered", "Entered the pot", "deals with a turn before the draw"],
  ["raised", "Raised before the draw", "deals with a turn before the draw"],
  ["reached_showdown", "Reached showdown", "deals that reached a draw"],
  ["won_showdown", "Won at showdown", "showdowns"],
  ["snowed", "Snowed", "deals standing pat on a known hand"],
]);
const FEW = 30;
const MOST_PLAYERS = 12;
const filters = new Filters(show);

/** @param {AbortSignal} signal */
async function show(signal) {
  const query = chosen();
  /** @type {import("../server").ReviewStats} */
  const stats = await api(`/api/review/stats?${query}`, { signal });
  byId("figures").hidden = !stats.deals;
  byId("none").hidden = !!stats.deals;
  const hint = query.has("player") ? "" : " Where a file is nobody's own, choose a player.";
  fill(byId("none"), `No deal of ${query.get("player") ?? "yours"} matches.${hint}`);
  if (stats.deals) {
    fill(byId("whose"), query.has("player") ? `${stats.name}'s results` : "Your results");
    fill(byId("headline"), headline(stats, stats.money));
    fill(byId("graph"), runningTotal(stats.curve));
    const isPicked = query.has("result") || query.has("played"); // by how the deals turned out
    fill(byId("luck"), "In big blinds, after rake. ", !isPicked && luck(stats));
    fill(byId("positions"), positions(stats.by_position));
    fill(
      byId("habits"),
      HABITS.map(([name, label, of]) => habit(label, stats[name], of)),
    );
    fill(byId("draws"), draws(stats.drawn));
  }
  showCompany(query, signal).catch((error) => signal.aborted || toast(reason(error)));
}

/**
 * The players take longer, so the figures do not wait for them.
 * @param {URLSearchParams} query
 * @param {AbortSignal} signal
 */
async function showCompany(query, signal) {
  byId("company").hidden = true;
  /** @type {import("../server").Regulars} */
  const { players } = await api(`/api/review/players?${query}`, { signal });
  byId("company").hidden = !players.length;
  fill(byId("players"), company(players, MOST_PLAYERS));
}

/**
 * @param {Winnings} result
 * @param {Record<string, import("../server").MoneyData>} money
 */
function headline({ deals, bb, bb_per_100, margin }, money) {
  const spread = margin === null ? "" : `, ±${chips(Math.round(margin))}`;
  return [
    tile(chips(deals), deals === 1 ? "deal" : "deals"),
    tile(gain(signed(bb)), "big blinds"),
    tile(gain(signed(bb_per_100 ?? 0)), `bb per 100${spread}`),
    ...Object.entries(money).map(([unit, it]) =>
      tile(gain(it.net), `${unit}, ${countOf(it.deals)}`),
    ),
  ];
}

/** @param {Winnings} result */
function luck({ bb_per_100, margin }) {
  if (bb_per_100 === null || margin === null) return `Under ${FEW} deals, a rate says nothing yet.`;
  return Math.abs(bb_per_100) <= margin
    ? "Zero lies within the 95% margin (±), so luck alone could explain this result."
    : "Zero lies outside the 95% margin (±), so this is unlikely to be luck alone.";
}

/**
 * @param {string[]} headings
 * @param {Child[][]} rows
 */
function table(headings, rows) {
  const cells = (/** @type {Child[]} */ [first, ...rest]) => [
    h("th", { scope: "row" }, first),
    ...rest.map((cell) => h("td", { class: "number" }, cell)),
  ];
  const head = headings.map((text, nth) => h("th", { class: nth ? "number" : null }, text));
  const body = rows.map((row) => h("tr", {}, cells(row)));
  return h("table", {}, h("thead", {}, h("tr", {}, head)), h("tbody", {}, body));
}

/** @param {Record<string, Winnings>} results */
function positions(results) {
  const rows = Object.entries(results).map(([position, { deals, bb, bb_per_100, margin }]) => [
    h("a", { href: `/review${searchWith({ position })}` }, vocabulary.position_groups[position]),
    chips(deals),
    gain(signed(bb)),
    h(
      "span",
      { class: "rate" },
      signed(Math.round(bb_per_100 ?? 0)),
      h("small", {}, margin === null ? "too few" : `±${chips(Math.round(margin))}`),
    ),
  ]);
  return table(["Position", "Deals", "bb", "bb per 100"], rows);
}

/**
 * @param {string} label
 * @param {Rate} rate
 * @param {string} of
 */
function habit(label, { count, chances, share }, of) {
  return h(
    "div",
    { class: chances < FEW ? "few" : null },
    h("p", { class: "row spread" }, label, h("b", {}, share === null ? "–" : percent(share, 0))),
    h("i", { class: "meter", "--share": share ?? 0 }),
    h("p", { class: "small muted" }, `${chips(count)} of ${chips(chances)} ${of}`),
  );
}

/** @param {number[][]} drawn */
function draws(drawn) {
  const rows = drawn.map((counts, nth) => {
    const all = counts.reduce((sum, count) => sum + count);
    const cell = (/** @type {number} */ count) => {
      const attributes = { class: "heat", "--share": count / (all || 1), title: chips(count) };
      return h("span", attributes, all ? percent(count / all, 0) : "–");
    };
    return [vocabulary.draws[nth].replace(" draw", ""), ...counts.map(cell), chips(all)];
  });
  return table(["Draw", "Pat", "1", "2", "3", "4", "Draws"], rows);
}

/**
 * @param {import("../server").RegularLine[]} players
 * @param {number} most
 * @returns {Child[]}
 */
function company(players, most) {
  const rows = players
    .slice(0, most)
    .map(({ name, deals, bb }) => [
      h("a", { href: searchWith({ player: name }) }, h("bdi", {}, name)),
      chips(deals),
      gain(signed(bb)),
      signed(Math.round((100 * bb) / deals)),
    ]);
  const onclick = () => fill(byId("players"), company(players, players.length));
  return [
    table(["Player", "Deals", "bb", "bb per 100"], rows),
    players.length > most && h("button", { class: "small", onclick }, "Show more"),
  ];
}

allowImports(() => filters.load());
filters.load();

/** @param {import("../server").GraphPoint[]} curve */
function runningTotal(curve) {
  const end = curve[curve.length - 1];
  return graph({
    label: `The running total reaches ${signed(end.bb)} big blinds in ${countOf(end.deals)}`,
    steps: curve.map((it) => ({ at: it.deals, labels: [`Deal ${chips(it.deals)}`, day(it.time)] })),
    lines: [{ values: curve.map((it) => it.bb) }],
    figure: signed,
    unit: " bb",
    isGain: true,
  });
}
