// The running total. The line stretches with the page, and its labels are plain text over it.
import { fill, h, svg } from "../dom.js";
import { chips, countOf, day, gain, signed } from "../words.js";

/** @typedef {import("../server").GraphPoint} Point */

/** @param {Point[]} curve */
export function graph(curve) {
  const points = [{ deals: 0, bb: 0, time: curve[0].time }, ...curve];
  const end = curve[curve.length - 1];
  const levels = roundLevels(points.map((point) => point.bb));
  const [low, high] = [levels[0], levels[levels.length - 1]];
  const x = (/** @type {Point} */ point) => point.deals / end.deals;
  const y = (/** @type {number} */ bb) => (high - bb) / (high - low);

  const line = `M${points.map((point) => `${x(point)} ${y(point.bb)}`).join("L")}`;
  const sides = ["above", "below"].flatMap((side) => {
    const [top, height] = side === "above" ? [-1, 1 + y(0)] : [y(0), 2];
    return [
      svg("clipPath", { id: side }, svg("rect", { x: -1, width: 3, y: top, height })),
      svg(
        "g",
        { class: side, "clip-path": `url(#${side})` },
        svg("path", { class: "area", d: `${line}V${y(0)}Z` }),
        svg("path", { class: "line", d: line }),
      ),
    ];
  });
  const label = `The running total reaches ${signed(end.bb)} big blinds in ${countOf(end.deals)}`;
  const cursor = h("div", { class: "cursor", hidden: true });
  const plot = h(
    "div",
    { class: "plot", role: "img", "aria-label": label },
    levels.map((bb) => h("p", { class: "level", "--y": y(bb) }, signed(bb))),
    levels.map((bb) => h("i", { class: bb ? "rule" : "rule zero", "--y": y(bb) })),
    svg("svg", { viewBox: "0 0 1 1", preserveAspectRatio: "none" }, sides),
    cursor,
  );
  const nearest = (/** @type {number} */ share) =>
    curve.reduce((best, it) => (Math.abs(x(it) - share) < Math.abs(x(best) - share) ? it : best));

  plot.onpointermove = plot.onpointerdown = (event) => {
    const { left, width } = plot.getBoundingClientRect();
    const point = nearest((event.clientX - left) / width);
    const tip = [gain(`${signed(point.bb)} bb`), `Deal ${chips(point.deals)}`, day(point.time)];
    const place = { "--x": x(point), "--y": y(point.bb) };
    fill(cursor, h("i", place), h("p", place, ...tip.map((part) => h("span", {}, part))));
    cursor.hidden = false;
  };
  plot.onpointerleave = (event) => {
    cursor.hidden = event.pointerType === "mouse";
  };
  const marks = [...new Set([0, 0.5, 1].map(nearest))].map((point) =>
    h("p", {}, h("span", {}, `Deal ${chips(point.deals)}`), h("span", {}, day(point.time))),
  );
  return h("div", { class: "graph" }, plot, h("div", { class: "axis" }, marks));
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
