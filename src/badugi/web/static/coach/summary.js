// A night's play: the kinds of mistake and the costliest ones, filled in as grades arrive.
import { cardRow } from "../cards.js";
import { api, fill, h, update } from "../dom.js";
import { chips } from "../words.js";
import { badge, bb, named, thinking, trouble, unbroken, VERDICTS } from "./advice.js";

/** @typedef {import("./advice.js").Grade & { key: string }} Grade */

const SHOWN = 8;

/**
 * @param {HTMLElement} root
 * @param {string[]} keys The visitor's deals.
 */
export function mountSummary(root, keys) {
  const status = h("div", { class: "total" });
  const [tally, kinds, worst] = [h("div"), h("section"), h("section")];
  const heading = h("header", {}, h("h2", {}, "What the mistakes cost"), status);
  const parts = h("div", { class: "parts" }, kinds, worst);
  const panel = h("div", { class: "coach summary" }, heading, tally, parts);
  fill(root, panel);
  /** @type {Grade[]} */
  const grades = [];
  let ownerless = 0;

  /** @param {string} [progress] */
  function draw(progress) {
    const mistakes = grades.filter((grade) => grade.loss_bb).sort((a, b) => b.loss_bb - a.loss_bb);
    fill(status, progress ? thinking(progress) : h("p", { class: "muted" }, "Done"));
    fill(tally, tallyOf(grades, ownerless));
    fill(kinds, mistakes.length > 0 && kindsOf(mistakes));
    const costliest = mistakes.slice(0, SHOWN);
    update(worst, costliest, () => costliest.length > 0 && listOf(costliest));
  }

  /**
   * @param {string} key
   * @param {number} event
   * @param {string} effort
   * @returns {Promise<Grade>}
   */
  async function graded(key, event, effort) {
    return { ...(await api(`/api/coach/deals/${key}/${event}?effort=${effort}`)), key };
  }

  async function review() {
    for (const [nth, key] of keys.entries()) {
      if (!panel.isConnected) return;
      draw(`Deal ${nth + 1} of ${keys.length}…`);
      /** @type {{ turns: import("./advice.js").Turn[] }} */
      const { turns } = await api(`/api/coach/deals/${key}`);
      if (turns.some((turn) => turn.player !== turns[0].player)) ownerless++;
      else for (const { event } of turns) grades.push(await graded(key, event, "quick"));
    }
    const rough = grades.filter((grade) => grade.source === "rollouts");
    rough.sort((a, b) => suspicion(b) - suspicion(a));
    for (const [nth, grade] of rough.entries()) {
      if (!panel.isConnected) return;
      draw(`Refining ${nth + 1} of ${rough.length}…`);
      Object.assign(grade, await graded(grade.key, grade.event, "full"));
    }
    draw();
  }

  review().catch((error) => {
    fill(status);
    heading.after(trouble(error));
  });
}

/**
 * How likely a first estimate is to turn into a costly mistake. Those are refined first.
 * @param {Grade} grade
 */
function suspicion({ choices, played }) {
  const own = choices.find((choice) => choice.label === played.label) ?? choices[0];
  const lead = Math.max(...choices.map((choice) => choice.value_bb)) - own.value_bb;
  return (1 + lead) * (1.1 - (own.chance ?? 0));
}

/** @param {Grade[]} grades */
function lost(grades) {
  return grades.reduce((sum, grade) => sum + grade.loss_bb, 0);
}

/**
 * @param {Grade[]} grades
 * @param {number} ownerless
 */
function tallyOf(grades, ownerless) {
  const counts = Object.entries(VERDICTS)
    .map(([verdict, name]) => {
      return { verdict, name, count: grades.filter((grade) => grade.verdict === verdict).length };
    })
    .filter(({ count }) => count);
  const decisions = `${chips(grades.length)} decision${grades.length === 1 ? "" : "s"}`;
  const leftOut = `Left out: ${ownerless} that show everyone's cards and name no owner. Open one to see its grades.`;
  return h(
    "div",
    { class: "tally" },
    h("p", {}, h("b", {}, bb(lost(grades))), ` big blinds lost in ${decisions}`),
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

/** @param {Grade[]} mistakes */
function kindsOf(mistakes) {
  const kinds = [...new Set(mistakes.map((grade) => grade.kind_name))]
    .map((name) => ({ name, those: mistakes.filter((grade) => grade.kind_name === name) }))
    .sort((a, b) => lost(b.those) - lost(a.those));
  const items = kinds.map(({ name, those }) =>
    h(
      "li",
      { "--share": lost(those) / lost(kinds[0].those) },
      h("span", {}, name, h("small", {}, ` ×${those.length}`)),
      h("b", {}, `−${bb(lost(those))}`),
    ),
  );
  return [h("h3", {}, "By kind"), h("ol", { class: "kinds" }, items)];
}

/** @param {Grade[]} mistakes */
function listOf(mistakes) {
  const items = mistakes.map((grade) => {
    const change = h("span", {}, named(grade.played), h("i", {}, " → "), named(grade.best));
    const link = h(
      "a",
      { href: `/review/deal/${grade.key}?at=${grade.event}` },
      cardRow(grade.hand.cards, grade.hand.plays),
      h("span", { class: "what" }, h("small", {}, grade.stage), change),
      h("span", { class: "mark" }, badge(grade)),
      h("span", { class: "why" }, unbroken(grade.why)),
    );
    return h("li", {}, link);
  });
  return [h("h3", {}, "The costliest"), h("ol", { class: "decisions" }, items)];
}
