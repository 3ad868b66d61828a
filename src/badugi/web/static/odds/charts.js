// Bars and histograms, made of plain elements so that they follow the page's width and colours.
import { h } from "../dom.js";
import { percent, vocabulary } from "../words.js";

/**
 * A bar, with a paler part after it.
 * @param {number} share
 * @param {number} [paler]
 */
export function bar(share, paler = 0) {
  const parts = [h("i", { "--share": share }), h("i", { class: "pale", "--share": paler })];
  return h("span", { class: "bar", "aria-hidden": true }, parts);
}

/**
 * Where each hand ends up: a row of columns for each, best on the left, all to one scale.
 * @param {import("../server").Rung[]} rungs
 * @param {number[][]} finishes
 */
export function finishChart(rungs, finishes) {
  const shown = rungs.filter((rung) => rung.size > 2);
  const rows = finishes.map((all) => [...all.slice(0, shown.length), sum(all.slice(shown.length))]);
  const names = [
    ...shown.map(({ size, top }) => `${vocabulary.sizes[size]}, ${top} high`),
    "Fewer cards",
  ];
  const badugis = shown.filter((rung) => rung.size === 4).length;
  // A pat hand is one full column, which would flatten all the others.
  const tallest = Math.max(0.1, ...rows.flat().filter((share) => share < 0.999));

  const plots = rows.map((shares, seat) => {
    const told = shares.map((share, at) => `${names[at]}: ${percent(share)}`);
    const columns = shares.map((share, at) =>
      h(
        "span",
        { class: at < badugis ? null : "pale", title: told[at] },
        share >= 0.005 && h("small", {}, Math.round(100 * share)),
        h("i", { "--share": Math.min(share / tallest, 1) }),
      ),
    );
    const label = told.filter((_, at) => shares[at] >= 0.005).join("; ");
    return h(
      "div",
      { "data-seat": seat },
      h(
        "p",
        { class: "small muted" },
        h("span", { class: "seat" }, seat + 1),
        ` ends with a badugi ${percent(sum(shares.slice(0, badugis)))} of the time`,
      ),
      h("div", { class: "plot", role: "img", "aria-label": label }, columns),
      h("div", { class: "axis", "aria-hidden": true }, [
        ...shown.map((rung) => h("span", {}, rung.top)),
        h("span", {}, "…"),
      ]),
    );
  });
  const kinds = h(
    "div",
    { class: "kinds" },
    h("span", {}, "Badugi"),
    h("span", {}, "Three cards, or fewer"),
  );
  return h("div", { class: "finishes" }, plots, kinds);
}

/** @param {number[]} numbers */
function sum(numbers) {
  return numbers.reduce((total, number) => total + number, 0);
}
