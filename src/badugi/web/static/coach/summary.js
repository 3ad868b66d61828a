// A night's play, as the server sums it up: the kinds of mistake and the costliest ones.
import { cardRow } from "../cards.js";
import { fill, h, update } from "../dom.js";
import { chips, countOf } from "../words.js";
import { badge, bb, named, thinking, trouble, unbroken, VERDICTS } from "./advice.js";
import { newsFrom } from "./news.js";

/** @typedef {import("../server").NightSummary} NightSummary */

/**
 * @param {HTMLElement} root
 * @param {string[]} keys The visitor's deals.
 * @param {string | null} [player] Whose decisions, if not the visitor's.
 */
export function mountSummary(root, keys, player = null) {
  const status = h("div", { class: "total" });
  const [tally, kinds, worst] = [h("div"), h("section"), h("section")];
  const whose = player === null ? "the" : [h("bdi", {}, player), "'s"];
  const heading = h("header", {}, h("h2", {}, "What ", whose, " mistakes cost"), status);
  const parts = h("div", { class: "parts" }, kinds, worst);
  const panel = h("div", { class: "coach summary" }, heading, tally, parts);
  fill(root, panel);

  /** @param {NightSummary} night */
  function draw({ progress, summary, costliest, ownerless, damaged }) {
    fill(status, progress ? thinking(progress) : h("p", { class: "muted" }, "Done"));
    const unread = `Left out: ${countOf(damaged)} that cannot be read.`;
    fill(tally, tallyOf(summary, ownerless), damaged > 0 && h("p", { class: "method" }, unread));
    fill(kinds, summary.kinds.length > 0 && kindsOf(summary.kinds));
    update(worst, costliest, () => costliest.length > 0 && listOf(costliest, player));
  }

  async function review() {
    /** @type {import("../server").DealsToSum} */
    const body = { keys, player };
    /** @type {AsyncGenerator<NightSummary>} */
    const summaries = newsFrom("/api/coach/summary", { body });
    for await (const night of summaries) {
      if (!panel.isConnected) return;
      draw(night);
    }
  }

  review().catch((error) => {
    fill(status);
    heading.after(trouble(error));
  });
}

/**
 * @param {NightSummary["summary"]} summary
 * @param {number} ownerless
 */
function tallyOf({ decisions, loss_bb, verdicts }, ownerless) {
  const counts = Object.entries(VERDICTS)
    .filter(([verdict]) => verdicts[verdict])
    .map(([verdict, name]) => ({ verdict, name, count: verdicts[verdict] }));
  const leftOut = `Left out: ${ownerless} that show everyone's cards and name no owner. Choose a player to see theirs.`;
  return h(
    "div",
    { class: "tally" },
    h("p", {}, h("b", {}, bb(loss_bb)), ` big blinds lost in ${countOf(decisions, "decision")}`),
    !decisions && h("p", { class: "method" }, "The coach needs the cards as they were dealt."),
    h(
      "div",
      { class: "split", "aria-hidden": true },
      counts.map(({ verdict, count }) => h("i", { "data-verdict": verdict, "--share": count })),
    ),
    h(
      "p",
      { class: "row" },
      counts.map(({ verdict, name, count }) =>
        h("span", { class: "verdict", "data-verdict": verdict }, name, h("b", {}, chips(count))),
      ),
    ),
    ownerless > 0 && h("p", { class: "method" }, leftOut),
  );
}

/** @param {import("../server").MistakeKindReport[]} kinds The costliest first. */
function kindsOf(kinds) {
  const items = kinds.map(({ name, count, loss_bb }) =>
    h(
      "li",
      { "--share": loss_bb / (kinds[0].loss_bb || 1) },
      h("span", {}, name, h("small", {}, ` ×${count}`)),
      h("b", {}, `−${bb(loss_bb)}`),
    ),
  );
  return [h("h3", {}, "By kind"), h("ol", { class: "kinds" }, items)];
}

/**
 * @param {NightSummary["costliest"]} mistakes
 * @param {string | null} player
 */
function listOf(mistakes, player) {
  const whose = player === null ? "" : `&${new URLSearchParams({ player })}`;
  const items = mistakes.map((grade) => {
    const change = h("span", {}, named(grade.played), h("i", {}, " → "), named(grade.best));
    const link = h(
      "a",
      { href: `/review/deal/${grade.key}?at=${grade.event}${whose}` },
      cardRow(grade.hand.cards, grade.hand.plays),
      h("span", { class: "what" }, h("small", {}, grade.stage), change),
      h("span", { class: "mark" }, badge(grade)),
      h("span", { class: "why" }, unbroken(grade.why)),
    );
    return h("li", {}, link);
  });
  return [h("h3", {}, "The costliest"), h("ol", { class: "decisions" }, items)];
}
