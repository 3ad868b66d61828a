// Drawing the coach's advice or grade for one decision. Every number and sentence is the server's.
import { cardInline } from "../cards.js";
import { api, failure, h, reason } from "../dom.js";
import { percent } from "../words.js";

/** @typedef {import("../server").ActionReport} ActionReport */
/** @typedef {Omit<import("../server").Hint, "turn">} AdviceReport */
/** @typedef {import("../server").GradeReport} GradeReport */

/** @type {Record<GradeReport["verdict"], string>} */
export const VERDICTS = {
  best: "Best",
  fine: "Fine",
  "off-chart": "Off the chart",
  inaccuracy: "Inaccuracy",
  mistake: "Mistake",
  blunder: "Blunder",
};
/** @type {Record<string, string>} */
const NUMBERS = {
  ahead: "Ahead now",
  equity: "At showdown",
  price: "A call needs",
  called: "If called",
  folds: "All fold",
  bluff: "A bluff needs",
  bets: "They bet",
  plays: "Hands played",
  raises: "Hands raised",
};
/** Names that take more room than this, side by side, are set on end. */
const MOST_LEVEL_LETTERS = 24;

document.head.append(h("link", { rel: "stylesheet", href: "/static/coach/coach.css" }));

/**
 * Ask for a first estimate and then, unless it is the solver's, for a better one.
 * @template {AdviceReport} Answer
 * @param {string} url With a query, to which the effort is added.
 * @param {(answer: Answer, isFinal: boolean) => void} take
 * @param {{ body?: object, signal?: AbortSignal }} [options]
 */
export async function refine(url, take, options) {
  /** @type {Answer} */
  const first = await api(`${url}&effort=quick`, options);
  take(first, first.source === "solver");
  if (first.source !== "solver") take(await api(`${url}&effort=full`, options), true);
}

/** @param {number} bigBlinds */
export function bb(bigBlinds) {
  return Math.abs(bigBlinds).toFixed(Math.abs(bigBlinds) < 9.995 ? 2 : 1);
}

/** @param {ActionReport} action */
export function named({ cards, label }) {
  return h("span", { class: "named" }, cards.length ? ["Throw", ...cards.map(cardInline)] : label);
}

/**
 * A sentence whose ranks, such as 6-3-A, stay on one line.
 * @param {string} sentence
 */
export function unbroken(sentence) {
  const parts = sentence.split(/\b((?:\w-)+\w)\b/);
  return parts.map((part, at) => (at % 2 ? h("span", { class: "ranks" }, part) : part));
}

/** @param {GradeReport} grade */
export function badge({ verdict, loss_bb }) {
  const loss = loss_bb > 0 && h("b", {}, `−${bb(loss_bb)}`);
  return h("span", { class: "verdict", "data-verdict": verdict }, VERDICTS[verdict], loss);
}

/** @param {string} text */
export function thinking(text) {
  return h("p", { class: "thinking" }, text);
}

/** @param {unknown} error */
export function trouble(error) {
  return failure(reason(error));
}

/**
 * The reason, the choices, the numbers and the ranges.
 * @param {AdviceReport & Partial<GradeReport>} advice
 * @param {boolean} isFinal
 */
export function explanation(advice, isFinal) {
  const { ahead, ...others } = advice.numbers;
  const shown = ahead === others.equity ? others : advice.numbers; // as after the last draw
  const numbers = Object.entries(shown).map(([name, chance]) =>
    h("div", {}, h("dt", {}, NUMBERS[name]), h("dd", {}, percent(chance, 0))),
  );
  const hasMargins = advice.source === "rollouts" && advice.choices.length > 1;
  const noise = hasMargins && " A gap within its ± proves nothing.";
  const isWorse = !!advice.played && advice.played.label !== advice.best.label;
  const instead = advice.kind ? "Better: " : "No loss is proven. The chart: ";
  return h(
    "div",
    { class: "explanation", "aria-busy": !isFinal },
    isWorse && h("p", { class: "better" }, instead, h("b", {}, named(advice.best))),
    h("p", { class: "why" }, unbroken(advice.why)),
    advice.choices.length > 1 && choiceTable(advice),
    numbers.length > 0 && h("dl", { class: "numbers" }, numbers),
    advice.ranges.length > 0 && rangeTable(advice.ranges),
    advice.notes.map((note) => h("p", { class: "caveat" }, note)),
    isFinal
      ? h("p", { class: "method" }, advice.method, noise)
      : thinking("A first estimate. Refining…"),
  );
}

/** @param {AdviceReport & Partial<GradeReport>} advice */
function choiceTable({ choices, best, played, source }) {
  const top = choices.find((choice) => choice.label === best.label)?.value_bb ?? 0;
  const hasMix = choices.some((choice) => choice.chance !== null);
  const isDraw = choices[0].equity !== null;
  const rows = choices.map((choice) => {
    const isBest = choice.label === best.label;
    const gap = choice.value_bb - top;
    const sign = gap >= 0.005 ? "+" : gap <= -0.005 ? "−" : "";
    const margin = source === "rollouts" && h("small", {}, ` ±${bb(choice.margin_bb)}`);
    const mark = choice.label === played?.label && h("span", { class: "tag" }, "played");
    const chance = choice.chance ?? 0;
    return h(
      "tr",
      { class: isBest ? "top" : null },
      h("th", { scope: "row" }, named(choice), " ", mark),
      hasMix && h("td", { class: "number often", "--share": chance }, percent(chance, 0)),
      isDraw && h("td", { class: "number" }, percent(choice.equity ?? 0, 0)),
      h("td", { class: "number" }, isBest ? "—" : [sign, bb(gap), margin]),
    );
  });
  const head = h(
    "tr",
    {},
    h("th", {}, "Choice"),
    hasMix && h("th", { class: "number" }, source === "solver" ? "Solver" : "Master"),
    isDraw && h("th", { class: "number" }, "Wins"),
    h("th", { class: "number" }, "Big blinds"),
  );
  return h("table", { class: "choices" }, h("thead", {}, head), h("tbody", {}, rows));
}

/**
 * A column for each opponent, so that they can be compared.
 * @param {AdviceReport["ranges"]} ranges
 */
function rangeTable(ranges) {
  const players = ranges.map(({ player }) => h("th", { class: "number" }, h("bdi", {}, player)));
  const rows = Object.keys(ranges[0].shares).map((kind) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, kind),
      ranges.map(({ shares }) =>
        h("td", { class: "number often", "--share": shares[kind] }, percent(shares[kind], 0)),
      ),
    ),
  );
  const head = h("thead", {}, h("tr", {}, h("th", {}, "Likely to hold"), players));
  const letters = ranges.reduce((sum, { player }) => sum + Math.max(player.length, 5), 0);
  const attributes = { class: letters > MOST_LEVEL_LETTERS ? "ranges crowded" : "ranges" };
  return h("table", attributes, head, h("tbody", {}, rows));
}
