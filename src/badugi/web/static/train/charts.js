// The expert's opening charts, a seat at a time.
import { RANKS } from "../cards.js";
import { percent, thinking, trouble } from "../coach/advice.js";
import { api, byId, fill, h } from "../dom.js";
import { recall } from "../room/memory.js";
import { chooseTable } from "./table.js";

/** @typedef {import("../server").OpeningChart} Chart */

const ACTIONS = ["Fold", "Call", "Raise"];
const table = chooseTable(3, recall("trainer", {}), load);
let seat = "";
let asking = new AbortController();

async function load() {
  asking.abort();
  asking = new AbortController();
  const { signal } = asking;
  try {
    /** @type {import("../server").OpeningCharts} */
    const { charts } = await api(`/api/train/charts?${new URLSearchParams(table())}`, { signal });
    draw(charts);
  } catch (error) {
    if (!signal.aborted) fill(byId("grids"), trouble(error));
  }
}

/** @param {Chart[]} charts */
function draw(charts) {
  const buttons = charts.map((chart) => {
    const share = h("small", {}, `plays ${percent(1 - chart.mix[0])}`);
    return h("button", { onclick: () => show(chart) }, chart.seat, share);
  });

  /** @param {Chart} chart */
  function show(chart) {
    seat = chart.seat;
    for (const [at, button] of buttons.entries()) button.ariaPressed = String(charts[at] === chart);
    fill(byId("title"), `${seat}: the expert's opening hands`);
    const keys = ACTIONS.map((name, at) =>
      h("span", { class: name.toLowerCase() }, `${name} ${percent(chart.mix[at])}`),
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
  const squares = Object.entries(cells).map(([ranks, mix]) => {
    const does = ACTIONS.flatMap((action, at) => (mix[at] ? `${action} ${percent(mix[at])}` : []));
    const label = `${ranks[0]}-${ranks[1]}: ${does.join(", ")}`;
    const place = {
      "--row": RANKS.indexOf(ranks[0]) - lowest,
      "--column": RANKS.indexOf(ranks[1]) - lowest + 1,
    };
    const shares = { "--raise": mix[2], "--call": mix[1] };
    return h("span", { ...place, ...shares, role: "img", title: label }, ranks);
  });
  return h("section", { class: "panel" }, h("h3", {}, name), h("div", { class: "grid" }, squares));
}

fill(byId("grids"), h("div", { class: "coach" }, thinking("Asking the expert…")));
load();
