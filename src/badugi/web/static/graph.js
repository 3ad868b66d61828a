// The site's graph of running totals. Its lines stretch with the page, and its labels are plain
// text over them.
import { fill, h, svg } from "./dom.js";
import { gain } from "./words.js";

/**
 * @typedef {{ at: number, labels: string[] }} Step `at` rises from step to step, and is over 0.
 * @typedef {{ name?: string, values: number[] }} Line It has a value after each step.
 */

const TONES = ["--accent", "--diamonds", "--hearts", "--warn", "--violet", "--text"];
/** The fewest steps for a label to have room at each share of the axis. */
const MARKS = [
  [0, 3],
  [0.5, 8],
  [1, 1],
];

document.head.append(h("link", { rel: "stylesheet", href: "/static/graph.css" }));

/**
 * Up to six lines. One with no name, in a graph of gains, is green over zero and red under it.
 * @param {object} graph
 * @param {string} graph.label What a screen reader says.
 * @param {Step[]} graph.steps
 * @param {Line[]} graph.lines
 * @param {number} [graph.start] Where every line begins, before the first step.
 * @param {(value: number) => string} graph.figure Writes a value.
 * @param {string} [graph.unit]
 * @param {boolean} [graph.isGain]
 */
export function graph({ label, steps, lines, start = 0, figure, unit = "", isGain = false }) {
  const levels = roundLevels([start, ...lines.flatMap((line) => line.values)]);
  const [low, high] = [levels[0], levels[levels.length - 1]];
  const xs = steps.map((step) => step.at / steps[steps.length - 1].at);
  const y = (/** @type {number} */ value) => (high - value) / (high - low);
  const isSplit = isGain && !lines[0].name;
  const tone = (/** @type {number} */ nth) => ({ "--tone": isSplit ? null : `var(${TONES[nth]})` });

  const paths = lines.map(
    ({ values }) => `M0 ${y(start)}${values.map((it, at) => `L${xs[at]} ${y(it)}`).join("")}`,
  );
  const drawn = isSplit
    ? splitAtZero(paths[0], y(0))
    : paths.map((d, nth) => svg("path", { class: "line", d, ...tone(nth) })).reverse();
  const cursor = h("div", { class: "cursor", hidden: true });
  const plot = h(
    "div",
    { class: "plot", role: "img", "aria-label": label },
    levels.map((it) => h("p", { class: "level", "--y": y(it) }, figure(it))),
    levels.map((it) => h("i", { class: it ? "rule" : "rule zero", "--y": y(it) })),
    svg("svg", { viewBox: "0 0 1 1", preserveAspectRatio: "none" }, drawn),
    cursor,
  );
  const nearest = (/** @type {number} */ share) =>
    xs.reduce((best, x, at) => (Math.abs(x - share) < Math.abs(xs[best] - share) ? at : best), 0);
  const labelsAt = (/** @type {number} */ at) => steps[at].labels.map((it) => h("span", {}, it));

  plot.onpointermove = plot.onpointerdown = (event) => {
    const { left, width } = plot.getBoundingClientRect();
    const at = nearest((event.clientX - left) / width);
    const place = (/** @type {number} */ value) => ({ "--x": xs[at], "--y": y(value) });
    const dots = lines.map(({ values }, nth) => h("i", { ...place(values[at]), ...tone(nth) }));
    const figures = lines.map(({ name, values }, nth) => {
      const text = figure(values[at]) + unit;
      const value = isGain ? gain(text) : h("b", {}, text);
      return h("span", name ? { class: "key", ...tone(nth) } : {}, name && `${name} `, value);
    });
    const top = Math.max(...lines.map(({ values }) => values[at]));
    fill(cursor, dots, h("p", place(top), figures, labelsAt(at)));
    cursor.hidden = false;
  };
  plot.onpointerleave = (event) => {
    cursor.hidden = event.pointerType === "mouse";
  };
  const marked = MARKS.filter(([, fewest]) => steps.length >= fewest).map(([share]) => share);
  const marks = [...new Set(marked.map(nearest))].map((at) =>
    h("p", { "--x": xs[at] }, labelsAt(at)),
  );
  const keys = lines.map(({ name }, nth) => h("span", { class: "key", ...tone(nth) }, name));
  const legend = Boolean(lines[0].name) && h("p", { class: "legend row" }, keys);
  return h("div", { class: "graph" }, plot, h("div", { class: "axis" }, marks), legend);
}

/**
 * One of the large figures in a `.headline`.
 * @param {HTMLElement | string} figure
 * @param {string} label
 */
export function tile(figure, label) {
  return h("p", {}, typeof figure === "string" ? h("b", {}, figure) : figure, h("span", {}, label));
}

/**
 * A path in two colours, with the area between it and zero. A page may have only one.
 * @param {string} path
 * @param {number} zero
 */
function splitAtZero(path, zero) {
  return ["above", "below"].flatMap((side) => {
    const [top, height] = side === "above" ? [-1, 1 + zero] : [zero, 2];
    return [
      svg("clipPath", { id: side }, svg("rect", { x: -1, width: 3, y: top, height })),
      svg(
        "g",
        { class: side, "clip-path": `url(#${side})` },
        svg("path", { class: "area", d: `${path}V${zero}H0Z` }),
        svg("path", { class: "line", d: path }),
      ),
    ];
  });
}

/**
 * A few round numbers that take in all the values.
 * @param {number[]} values
 */
function roundLevels(values) {
  const [least, most] = [Math.min(...values), Math.max(...values)];
  const rough = Math.max(most - least, 2) / 5;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((factor) => factor * power >= rough) ?? 10);
  const first = Math.floor(least / step);
  const count = Math.max(Math.ceil(most / step) - first, 1) + 1;
  return Array.from({ length: count }, (_, nth) => (first + nth) * step);
}
