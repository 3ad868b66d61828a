// The equities of the known hands, from the odds page's calculator.
import { api, fill, h, reason } from "../dom.js";
import { percent } from "../words.js";

/** @typedef {import("../server").EquityAsk} Question */
/** @typedef {{ equity: number[], exact: boolean, margin: number }} Answer */

const SETTLING = 120; // ms: scrubbing past a frame asks nothing

export class Equities {
  /** @type {Map<string, Answer>} */
  #answers = new Map();
  #asking = new AbortController();
  #wanted = "";

  /**
   * @param {HTMLElement} root
   * @param {string[]} names
   * @param {() => void} arrived Called when an answer has come, to have it drawn.
   */
  constructor(root, names, arrived) {
    this.root = root;
    this.names = names;
    this.arrived = arrived;
  }

  /**
   * Draw what is known, and ask for it otherwise.
   * @param {Question | null} question
   * @param {string} otherwise What to say when there is no question.
   * @returns {Map<number, string>} The equities by seat.
   */
  show(question, otherwise) {
    const query = question ? queryOf(question) : "";
    const answer = this.#answers.get(query);
    if (query !== this.#wanted) this.#ask(answer ? "" : query);
    if (!question || !answer) {
      fill(this.root, h("p", {}, question ? "Working out the equities…" : otherwise));
      return new Map();
    }
    const { seats, draws, unknown, stale } = question;
    const figures = new Map(seats.map((seat, nth) => [seat, chance(answer.equity[nth])]));
    const parts = seats.map((seat, nth) => {
      const attributes = { "--share": answer.equity[nth], "data-nth": nth % 4 };
      const name = h("bdi", {}, this.names[seat]);
      return [h("i", attributes), h("span", attributes, name, h("b", {}, figures.get(seat)))];
    });
    const when = stale ? "before this draw" : draws ? "if nobody folds" : "at a showdown";
    const among = unknown ? ", among the known hands only" : "";
    const margin = answer.exact ? "" : `, ±${(100 * answer.margin).toFixed(1)}`;
    const link = h("a", { href: `/odds?${query}` }, "Details");
    fill(
      this.root,
      h("div", { class: "shares" }, ...parts.map(([part]) => part)),
      h("div", { class: "holders" }, ...parts.map(([, label]) => label)),
      h("p", {}, `Equity ${when}${among}${margin}. `, link),
    );
    return figures;
  }

  /** @param {string} query */
  #ask(query) {
    this.#asking.abort();
    this.#asking = new AbortController();
    this.#wanted = query;
    const { signal } = this.#asking;
    setTimeout(async () => {
      if (!query || signal.aborted) return;
      try {
        this.#answers.set(query, await api(`/api/odds/equity?${query}`, { signal }));
        this.arrived();
      } catch (error) {
        if (signal.aborted) return;
        this.#wanted = "";
        fill(this.root, h("p", {}, reason(error)));
      }
    }, SETTLING);
  }
}

/** @param {Question} question */
function queryOf({ hands, draws, dead }) {
  const pairs = [...hands.map((hand) => ["hand", hand]), ["draws", `${draws}`], ["dead", dead]];
  return String(new URLSearchParams(pairs));
}

/**
 * Never rounded to a certainty.
 * @param {number} share
 */
function chance(share) {
  const [isSlim, isNear] = [share > 0 && share < 0.01, share > 0.99 && share < 1];
  return isSlim ? "<1%" : isNear ? ">99%" : percent(share, 0);
}
