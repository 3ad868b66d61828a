// The server's answer to each kind of question, as elements.
import { cardInline, cardRow } from "../cards.js";
import { h } from "../dom.js";
import { capital, countOf, percent, vocabulary } from "../words.js";
import { bar, finishChart } from "./charts.js";

/** @typedef {import("../dom.js").Child} Child */

/**
 * @param {import("../server").EquityReport} answer
 * @param {(seat: number, keep: string) => void} setKeep
 */
export function equityAnswer(answer, setKeep) {
  const rows = answer.hands.map((hand, seat) => {
    const [share, wins, ties] = [answer.equity[seat], answer.wins[seat], answer.ties[seat]];
    const what =
      hand.combinations === null
        ? `${hand.strength}${answer.draws ? `, ${plan(hand.kept)}` : ""}`
        : countOf(hand.combinations, "hand");
    return h(
      "div",
      { class: "standing", "data-seat": seat },
      h("span", { class: "seat" }, seat + 1),
      h("div", { class: "holding" }, holding(hand), h("span", { class: "small muted" }, what)),
      h(
        "div",
        { class: "number" },
        h("b", { class: "big" }, percent(share, answer.exact ? 2 : 1)),
        h(
          "div",
          { class: "small muted outcomes" },
          h("span", {}, `wins ${percent(wins)}`),
          " ",
          h("span", {}, `ties ${percent(ties)}`),
        ),
      ),
      bar(wins, share - wins),
    );
  });
  const tips = answer.tips.map(({ hand, keep, equity }) =>
    h(
      "p",
      { class: "notice tip" },
      `Player ${hand + 1} has about ${percent(equity, 0)} by throwing cards above ${keep} early.`,
      h("button", { type: "button", class: "small", onclick: () => setKeep(hand, keep) }, "Try it"),
    ),
  );
  return [
    heading("Share of the pot", accuracy(answer, answer.samples)),
    ...rows,
    ...tips,
    policy(answer.policy),
    heading("Where each hand ends up", "% of deals, by top card"),
    finishChart(answer.rungs, answer.finishes),
  ];
}

/** @param {import("../server").DrawReport} answer */
export function drawAnswer(answer) {
  const { kept, outs, target, hit_by_draw: chances, or_better: ladder } = answer;
  const names = vocabulary.draws.slice(-chances.length);
  const tiles = chances.map((chance, draw) => {
    const odds = answer.pot_odds[draw];
    return h(
      "div",
      { class: "tile" },
      h("span", { class: "small muted" }, names[draw]),
      h("b", { class: "big" }, percent(chance)),
      bar(chance),
      !!odds && h("span", { class: "small muted" }, `${Number(odds.toFixed(2))} to 1`),
    );
  });
  const rows = answer.rungs.flatMap(({ size, top }, at) => {
    const shares = ladder.map((row) => row[at]);
    const above = ladder.map((row) => row[at - 1] ?? 0);
    if (above[0] > 0.9995 || shares.every((share, draw) => share === above[draw])) return [];
    return row(
      `${vocabulary.sizes[size]}, ${top}`,
      shares.map((share) => shaded(share, 2)),
    );
  });
  const count = countOf(outs.length, "out");
  const what = kept.length === 3 ? "" : " to one more playing card";
  return [
    h(
      "div",
      { class: "row" },
      cardRow([...kept, ...answer.discard], kept),
      h("span", { class: "muted" }, plan(kept)),
    ),
    kept.length < 4 &&
      h(
        "p",
        { class: "outs" },
        h("b", {}, `${count}${what}, of ${answer.unseen} cards`),
        outs.map(cardInline),
      ),
    heading(`${capital(target)}, by each draw`, "Exact"),
    h("div", { class: "tiles" }, tiles),
    kept.length < 4 &&
      h(
        "p",
        { class: "small muted" },
        `Under each chance are the pot odds that a call needs, if ${target} wins and there is no more betting.`,
      ),
    policy(answer.policy),
    table(["This or better", ...names], rows),
  ];
}

/** @param {import("../server").DiscardReport} answer */
export function discardAnswer(answer) {
  const rows = answer.choices.map(({ discard, kept, equity, close }, at) => {
    const tag = close ? (answer.exact ? "as good" : "within the margin") : !at && "best";
    return h(
      "div",
      { class: at && !close ? "standing choice" : "standing choice best" },
      h(
        "div",
        { class: "holding" },
        cardRow(answer.hands[0].cards, kept),
        h("span", {}, throwing(discard), tag && h("span", { class: "tag" }, tag)),
      ),
      h("b", { class: "big number" }, percent(equity)),
      bar(equity),
    );
  });
  return [heading("What to throw", accuracy(answer)), ...rows, policy(answer.policy)];
}

/** @param {import("../server").StartingReport} answer */
export function startingAnswer({ rows, margin }) {
  let soFar = 0;
  const body = rows.map((kind) => {
    soFar += kind.dealt;
    const link = h("a", { href: `?view=equity&hand=${kind.range}&hand=any` }, kind.name);
    return row(link, [
      h("td", { class: "number" }, percent(kind.dealt, 2)),
      h("td", { class: "number wide" }, percent(soFar)),
      h("td", { class: "number wide" }, percent(kind.badugi, 0)),
      shaded(kind.heads_up, 1),
      shaded(kind.four_handed, 1),
    ]);
  });
  const columns = [
    "Hand, by top card",
    "Dealt",
    "This or above",
    "Ends a badugi",
    "Equity against one",
    "Against three",
  ];
  return [
    heading("Against random hands", `± ${percent(margin)}`),
    policy(
      "Three draws, and nobody folds. Everyone keeps the cards that play and stands pat on any badugi.",
    ),
    table(columns, body),
  ];
}

/** The gist of each kind of answer, in one line, for a screen that the question fills. */
export const GISTS = {
  /** @param {import("../server").EquityReport} answer */
  equity: ({ equity }) =>
    equity.map((share, seat) =>
      h("span", { "data-seat": seat }, h("span", { class: "seat" }, seat + 1), figure(share)),
    ),
  /** @param {import("../server").DrawReport} answer */
  draw: ({ kept, outs, hit_by_draw }) =>
    kept.length === 4 ? throwing([]) : [countOf(outs.length, "out"), ...hit_by_draw.map(figure)],
  /** @param {import("../server").DiscardReport} answer */
  discard: ({ choices: [best] }) => [h("span", {}, throwing(best.discard)), figure(best.equity)],
  starting: () => [],
};

/** @param {number} share */
function figure(share) {
  return h("b", { class: "figure" }, percent(share));
}

/** @param {string[]} discard */
function throwing(discard) {
  if (!discard.length) return ["Stand pat "];
  return ["Throw ", ...discard.flatMap((card) => [cardInline(card), " "])];
}

/** @param {string[]} kept */
function plan(kept) {
  return kept.length === 4 ? "stands\u00a0pat" : `draws\u00a0${4 - kept.length}`;
}

/** @param {import("../server").ContenderReport} hand */
function holding({ name, cards, kept }) {
  return cards.length ? cardRow(cards, kept) : h("b", { class: "range" }, name);
}

/**
 * @param {{ exact: boolean, margin: number }} answer
 * @param {number} [samples]
 */
function accuracy({ exact, margin }, samples) {
  const deals = samples ? ` · ${countOf(samples)}` : "";
  return exact ? "Exact" : `± ${percent(margin, 2)} at 95%${deals}`;
}

/**
 * @param {string} title
 * @param {string} note
 */
function heading(title, note) {
  return h("div", { class: "row spread" }, h("h2", {}, title), h("span", { class: "tag" }, note));
}

/** @param {string} text */
function policy(text) {
  return h("p", { class: "small muted policy" }, h("b", {}, "Draw policy. "), text);
}

/**
 * @param {number} share
 * @param {number} digits
 */
function shaded(share, digits) {
  return h("td", { class: "number shaded", "--share": share }, percent(share, digits));
}

/**
 * @param {Child} name
 * @param {HTMLElement[]} cells
 */
function row(name, cells) {
  return h("tr", {}, h("th", { scope: "row" }, name), cells);
}

/**
 * @param {string[]} columns
 * @param {HTMLElement[]} rows
 */
function table(columns, rows) {
  const heads = columns.map((name, at) =>
    h("th", { class: rows[0]?.children[at].className.replace("shaded", "") }, name),
  );
  return h("table", {}, h("thead", {}, h("tr", {}, heads)), h("tbody", {}, rows));
}
