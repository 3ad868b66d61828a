// What the replayer and the entry page both draw: the seats, and the list of moves.
import { cardInline } from "../cards.js";
import { h } from "../dom.js";

/** @typedef {import("../server").MoveLine} Move */

/**
 * The seats for the felt, with one at the bottom.
 * @param {import("../server").Scene} scene
 * @param {number} bottom
 * @returns {(import("../felt.js").Place & { seat: number })[]}
 */
export function placesOf({ seats }, bottom) {
  const places = seats.map((place, seat) => ({ ...place, seat }));
  return [...places.slice(bottom), ...places.slice(0, bottom)];
}

/**
 * The moves under their headings. Given `choose`, each is a button.
 * @param {Move[]} moves
 * @param {string[]} names
 * @param {number | null} own
 * @param {(move: Move) => void} [choose]
 */
export function moveList(moves, names, own, choose) {
  return moves.flatMap((move, nth) => {
    const { at, seat, heading, text, kind, thrown, cards } = move;
    const attributes = { class: `move ${kind} ${seat === own ? "own" : ""}`, "data-at": at };
    const swap = [
      ...cards.map(cardInline),
      cards.length > 0 && thrown.length > 0 && "for",
      ...thrown.map(cardInline),
    ];
    const parts = [
      h("bdi", {}, names[seat]),
      h(
        "span",
        {},
        text,
        thrown.length && !cards.length ? ", throws " : " ",
        h("span", { class: "swap" }, swap),
      ),
    ];
    const row = choose
      ? h("button", { ...attributes, tabindex: -1, onclick: () => choose(move) }, parts)
      : h("p", attributes, parts);
    return heading === moves[nth - 1]?.heading ? [row] : [h("h3", {}, heading), row];
  });
}
