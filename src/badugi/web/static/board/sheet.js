// Charts on paper. The sheet is all that the page prints.
import { api, byId, fill, h } from "../dom.js";
import { search, withLine } from "./address.js";
import { frequency, tableName, tone } from "./figures.js";
import { gridKey, grids } from "./grid.js";
import { oneForEach, presetAt } from "./presets.js";

/** @typedef {import("../server").BoardSpot} Spot */

/** @param {Spot} spot */
function chart(spot) {
  const preset = presetAt(spot);
  const name = (/** @type {number} */ seat) => spot.seats[seat].name;
  const against = preset && preset.against !== null ? ` against ${name(preset.against)}` : "";
  const title = preset ? `${preset.title}: ${name(preset.seat)}${against}` : spot.heading;
  const steps = spot.steps.slice(0, spot.line.length);
  const line = steps.map(({ seat, label }) => `${spot.seats[seat].short} ${label.toLowerCase()}`);
  const legend = spot.labels.map((label, at) =>
    h("span", tone(spot, at), `${label} ${frequency(spot.all.mix?.[at] ?? 0)}`),
  );
  return h(
    "section",
    {},
    h("div", { class: "row spread" }, h("h2", {}, title), h("p", { class: "legend" }, legend)),
    h("p", { class: "small" }, `${tableName(spot)}; ${spot.source}. `, line.join(", ")),
    h("div", { class: "grids" }, grids(spot, "mix")),
  );
}

/** @param {Spot[]} spots */
export function fillSheet(spots) {
  const methods = [...new Set(spots.map((spot) => spot.method))];
  const key = h("p", { class: "small" }, [gridKey("mix"), ...methods].join(" "));
  fill(byId("sheet"), spots.map(chart), key);
}

/**
 * Print the spot or, at a preset, that preset for each seat that the table's stacks allow.
 * @param {Spot} spot
 */
export async function printCharts(spot) {
  const now = presetAt(spot);
  const alike = spot.presets.filter((preset) => preset.kind === now?.kind);
  const asked = oneForEach(alike, "seat", now ?? {}).map((preset) => {
    const query = search(withLine(spot, preset.line.join("-")));
    return preset === now ? spot : api(`/api/board/spot?${query}&hurried=1`);
  });
  const answers = await Promise.allSettled(now ? asked : [spot]);
  fillSheet(answers.flatMap((answer) => (answer.status === "fulfilled" ? [answer.value] : [])));
  print();
}
