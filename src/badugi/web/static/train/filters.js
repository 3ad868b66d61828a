// Which fresh spots to deal. The choices are kept in the address, and for the next visit.
import { fill } from "../dom.js";
import { choice } from "../room/forms.js";
import { vocabulary } from "../words.js";

/** @typedef {Record<string, string>} Filters */

/** @type {Filters} An empty one lets anything through. */
export const USUAL_FILTERS = {
  topic: "mixed",
  players: "6",
  limit: "fixed",
  stack: "100",
  position: "",
  in_pot: "",
};
const STACKS = [10, 20, 40, 100, 200];
const ANY = option("", "Any");
/** They act last before the draw, and so come last in the list. */
const BLINDS_LAST = ["Small blind", "Big blind"];

/**
 * Draw the filters in a form. What the table rules out, such as UTG heads-up, is let go.
 * @param {HTMLFormElement} form
 * @param {Filters} start With a `leak`, that is the topic until another is chosen.
 * @param {import("../server").TopicProgress[]} topics
 * @param {() => void} onchange
 * @returns {() => Filters} Gives those that are set.
 */
export function chooseFilters(form, start, topics, onchange) {
  /** @param {Filters} wanted */
  function draw({ topic, players, limit, stack, position, in_pot }) {
    const names = vocabulary.positions[players] ?? vocabulary.positions[USUAL_FILTERS.players];
    const seats = names.toSorted((a, b) => BLINDS_LAST.indexOf(a) - BLINDS_LAST.indexOf(b));
    const seat = names.find((name) => name.toLowerCase() === position.toLowerCase()) ?? "";
    const tables = Object.keys(vocabulary.positions);
    const pots = tables.filter((count) => Number(count) <= names.length);
    const depths = [...new Set([...STACKS, Number(stack) || STACKS[0]])].sort((a, b) => a - b);
    const kinds = [
      ...(start.leak ? [option("leak", "Your leak")] : []),
      option("mixed", "Mixed"),
      ...topics.map((it) => option(it.topic, it.name)),
      option("last", "Last round"),
    ];
    const stacks = depths.map((depth) => option(String(depth), `${depth} bb`));
    fill(
      form,
      choice("Topic", "topic", kinds, topic),
      choice("Position", "position", [ANY, ...seats.map((name) => option(name, name))], seat),
      choice("In the pot", "in_pot", [ANY, ...pots.map(playerCount)], in_pot),
      choice("Table", "players", tables.map(playerCount), String(names.length)),
      choice("Limit", "limit", Object.entries(vocabulary.limits), limit),
      choice("Stacks", "stack", stacks, stack),
    );
  }
  const values = () => /** @type {Filters} */ (Object.fromEntries(new FormData(form)));

  draw(start.leak ? { ...start, topic: "leak" } : start);
  form.onchange = ({ target }) => {
    if (target instanceof HTMLSelectElement && target.name === "players") {
      draw(values());
      form.players.focus();
    }
    onchange();
  };
  return () => {
    const { topic, ...others } = values();
    const all = { ...(topic === "leak" ? { leak: start.leak } : { topic }), ...others };
    return Object.fromEntries(Object.entries(all).filter(([, value]) => value));
  };
}

/** @param {string} count */
function playerCount(count) {
  return option(count, count === "2" ? "Heads-up" : `${count} players`);
}

/**
 * @param {string} value
 * @param {string} label
 * @returns {[string, string]}
 */
function option(value, label) {
  return [value, label];
}
