// The expert's opening charts, a seat at a time.
import { RANKS } from "../cards.js";
import { thinking } from "../coach/advice.js";
import { api, byId, failure, fill, h } from "../dom.js";
import { recall } from "../memory.js";
import { latest } from "../waiting.js";
import { percent } from "../words.js";
import { chooseTable } from "./table.js";

/** @typedef {import("../server").OpeningChart} Chart */

const ACTIONS = ["Fold", "Call", "Raise"];
const table = chooseTable(3, recall("trainer", {}), load);
let seat = "";
const ask = latest(byId("charts"), (why) => {
  for (const id of ["seats", "legend"]) fill(byId(id));
  fill(byId("grids"), failure(why));
});

function load() {
  ask(async (signal) => {
    /** @type {import("../server").OpeningCharts} */
    const { charts } = await api(`/api/train/charts?${new URLSearchParams(table())}`, { signal });
    draw(charts);
  });
}

/** @param {Chart[]} charts */
function draw(charts) {
  const buttons = charts.map((chart) => {
    const share = h("small", {}, `plays ${percent(1 - chart.mix[0], 0)}`);
    return h("button", { onclick: () => show(chart) }, chart.seat, share);
  });

  /** @param {Chart} chart */
  function show(chart) {
    seat = chart.seat;
    for (const [at, button] of buttons.entries()) button.ariaPressed = String(charts[at] === chart);
    fill(byId("title"), `${seat}: the expert's opening hands`);
    const keys = ACTIONS.map((name, at) =>
      h("span", { class: name.toLowerCase() }, `${name} ${percent(chart.mix[at], 0)}`),
    );
    fill(byId("legend"), keys.reverse());
    fill(byId("grids"), chart.grids.map(gridOf));
  }
  fill(byId("seats"), buttons);
  show(charts.find((chart) => chart.seat === seat) ?? charts[0]);
}

/** @param {import("../server").OpeningGrid} grid */
function gridOf({ name, cells }) {
  const lowest = Math.min(...Object.keys(cells).map((ranks) => RANKS.indexOf(ranks[1])));
  const caption = h("p", { class: "caption small muted" }, "Tap a cell");
  const squares = Object.entries(cells).map(([ranks, mix]) => {
    const does = ACTIONS.flatMap((action, at) =>
      mix[at] ? `${action} ${percent(mix[at], 0)}` : [],
    );
    const hand = `${ranks[0]}-${ranks[1]}`;
    const tell = () =>
      fill(
        caption,
        h("b", {}, hand),
        does.map((line) => h("span", {}, line)),
      );
    const told = {
      "aria-label": `${hand}: ${does.join(", ")}`,
      onpointerenter: tell,
      onclick: tell,
    };
    const place = {
      "--row": RANKS.indexOf(ranks[0]) - lowest,
      "--column": RANKS.indexOf(ranks[1]) - lowest + 1,
    };
    const shares = { "--raise": mix[2], "--call": mix[1] };
    return h("span", { ...place, ...shares, ...told, role: "img" }, ranks);
  });
  const heading = h("header", {}, h("h3", {}, name), caption);
  return h("section", { class: "panel" }, heading, h("div", { class: "grid" }, squares));
}

fill(byId("grids"), h("div", { class: "coach" }, thinking("Asking the expert…")));
load();
