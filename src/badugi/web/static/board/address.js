// A spot is the query of the page's address. These make one query from another.

/** @typedef {import("../server").BoardSpot} Spot */
/** @typedef {Record<string, string>} Query What is empty is at its default. */

/**
 * Show another spot. If the server refuses it, the old one stays, and the reason goes into `fault`.
 * @typedef {(query: Query, fault?: HTMLElement) => Promise<boolean>} Go
 */

export const UNSOLVED = { solve: "", first_range: "", second_range: "" };

/** @param {Query} query */
export function search(query) {
  const given = Object.entries(query).filter(([, value]) => value);
  return String(new URLSearchParams(given)).replaceAll("%2C", ",");
}

/**
 * The same line, after this many of its actions.
 * @param {Spot} spot
 * @param {number} at
 */
export function steppedTo(spot, at) {
  return { ...spot.address, at: at < spot.steps.length ? String(at) : "" };
}

/**
 * After one more action. If the line had another there, what followed it is dropped.
 * @param {Spot} spot
 * @param {string} word
 */
export function afterAction(spot, word) {
  const { address, line, steps } = spot;
  if (steps[line.length]?.word === word) return steppedTo(spot, line.length + 1);
  return {
    ...address,
    ...(Number(address.solve) > line.length && UNSOLVED),
    line: [...line, word].join("-"),
    at: "",
    hand: handsSoFar(spot).join("_"),
  };
}

/**
 * Another line at the same table. A hand that has drawn goes back to what was dealt.
 * @param {Spot} spot
 * @param {string} line
 */
export function withLine({ address }, line) {
  return { ...address, ...UNSOLVED, line, at: "", hand: address.hand?.split("_")[0] ?? "" };
}

/**
 * With these cards in a seat's hand now, or with no seat in the hand of whoever acts.
 * @param {Spot} spot
 * @param {string} cards
 * @param {string} seat
 */
export function withHand(spot, cards, seat) {
  const earlier = seat && seat === spot.address.seat ? handsSoFar(spot) : [];
  const draws = seat && cards ? drawsOf(spot, Number(seat)) : 0;
  const hands = Array.from({ length: draws }, (_, nth) => earlier[nth] ?? "");
  return { ...spot.address, seat: cards && seat, hand: [...hands, cards].join("_") };
}

/**
 * A word of a line without its amount. The server gives such a raise the strategy's usual size.
 * @param {string} word
 */
export function unsized(word) {
  return word.replace(/^(bet|raise).*/, "$1");
}

/** @param {Spot} spot */
function handsSoFar(spot) {
  const { hand = "", seat } = spot.address;
  return hand.split("_").slice(0, seat ? drawsOf(spot, Number(seat)) + 1 : 1);
}

/**
 * @param {Spot} spot
 * @param {number} seat
 */
function drawsOf({ steps, line }, seat) {
  return steps.slice(0, line.length).filter((step) => step.drawing && step.seat === seat).length;
}
