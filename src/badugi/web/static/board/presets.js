// The presets: a kind of spot, a seat, and whom it is against.
import { h } from "../dom.js";
import { unsized, withLine } from "./address.js";

/** @typedef {import("../server").BoardSpot} Spot */
/** @typedef {import("../server").BoardPreset} Preset */
/** @typedef {(query: import("./address.js").Query, attributes: import("../dom.js").Attributes, text: string) => HTMLElement} Link */

/**
 * The preset that a spot is at, if any, whatever the sizes of its raises.
 * @param {Spot} spot
 */
export function presetAt({ presets, line }) {
  return presets.find((preset) => `${preset.line}` === `${line.map(unsized)}`);
}

/**
 * Of these presets, the one that is most like the wish, and otherwise has the latest seats.
 * @param {Preset[]} presets
 * @param {{ seat?: number, against?: number | null }} wish
 */
export function nearest(presets, { seat, against }) {
  const score = (/** @type {Preset} */ preset) =>
    400 * Number(preset.seat === seat) +
    200 * Number(preset.against === against) +
    10 * preset.seat +
    (preset.against ?? 0);
  return presets.reduce((best, preset) => (score(preset) > score(best) ? preset : best));
}

/**
 * For each value of a field, the nearest preset that has it.
 * @param {Preset[]} presets
 * @param {"kind" | "seat" | "against"} field
 * @param {Partial<Preset>} wish
 */
export function oneForEach(presets, field, wish) {
  const values = [...new Set(presets.map((preset) => preset[field]))];
  const having = (/** @type {unknown} */ value) => presets.filter((it) => it[field] === value);
  return values.map((value) => nearest(having(value), wish));
}

/**
 * @param {Spot} spot
 * @param {Link} link
 */
export function presetBar(spot, link) {
  const now = presetAt(spot);
  /**
   * @param {string} label
   * @param {Preset[]} among
   * @param {"kind" | "seat" | "against"} field
   */
  const choice = (label, among, field) => {
    const wish = field === "kind" ? { seat: now?.seat } : (now ?? {});
    const links = oneForEach(among, field, wish).map((preset) => {
      const seat = field === "kind" ? null : spot.seats[preset[field] ?? 0];
      const current = preset[field] === now?.[field] ? "true" : null;
      const attributes = { "aria-current": current, title: seat?.name };
      return link(withLine(spot, preset.line.join("-")), attributes, seat?.short ?? preset.title);
    });
    const look = field === "kind" ? "kinds" : "segments";
    return h("nav", { class: look, "aria-label": label }, links);
  };
  const alike = spot.presets.filter((preset) => preset.kind === now?.kind);
  const seated = alike.filter((preset) => preset.seat === now?.seat);
  const against = now?.against !== null && h("span", { class: "muted small" }, "against");
  const seats = alike.length > 1 && [
    choice("Seat", alike, "seat"),
    against && h("div", { class: "row" }, against, choice("Against", seated, "against")),
  ];
  return [choice("Presets", spot.presets, "kind"), seats && h("div", { class: "row" }, seats)];
}
