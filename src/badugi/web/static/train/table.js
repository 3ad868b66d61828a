// The choice of table, which the trainer's pages share.
import { byId, fill, h } from "../dom.js";
import { vocabulary } from "../words.js";

/**
 * @param {number} fewest The smallest table on offer.
 * @param {Record<string, string | null>} start Whatever is not on offer is ignored.
 * @param {() => void} onchange
 * @returns {() => { players: string, limit: string }}
 */
export function chooseTable(fewest, start, onchange) {
  /**
   * @param {string} label
   * @param {string[][]} options
   * @param {(string | null)[]} wanted
   */
  function select(label, options, wanted) {
    const chosen = wanted.find((want) => options.some(([value]) => value === want));
    const all = options.map(([value, text]) =>
      h("option", { value, selected: value === chosen }, text),
    );
    return h("select", { "aria-label": label, onchange }, all);
  }
  const sizes = Object.keys(vocabulary.positions)
    .map(Number)
    .filter((count) => count >= fewest)
    .map((count) => [String(count), count === 2 ? "Heads-up" : `${count} players`]);
  const players = select("Players", sizes, [start.players, "6"]);
  const limit = select("Limit", Object.entries(vocabulary.limits), [start.limit, "fixed"]);
  fill(byId("table"), players, limit);
  return () => ({ players: players.value, limit: limit.value });
}
