// Badugi in a minute.
import { cardRow } from "../cards.js";
import { closeDialog, fill, h, openDialog } from "../dom.js";
import { remember } from "../memory.js";

/**
 * @param {string} cards
 * @param {string} caption
 * @param {string} [idle] The cards that do not play.
 */
function example(cards, caption, idle = "") {
  const all = cards.split(" ");
  const plays = all.filter((card) => !idle.includes(card));
  return h("figure", {}, cardRow(all, plays), h("figcaption", {}, caption));
}

const STEPS = [
  () => [
    h("h3", {}, "Four suits, no pairs, and low"),
    h(
      "p",
      {},
      "Four cards of different suits and different ranks are a badugi. Aces are low, T is the ten, and the lowest top card wins.",
    ),
    example("As 2h 3d 4c", "The best hand"),
    example("2c 5d 6s 8h", "An 8 badugi: very good"),
  ],
  () => [
    h("h3", {}, "Cards that clash do not play"),
    h(
      "p",
      {},
      "Of two cards with one suit or one rank, only one counts. More cards always beat fewer.",
    ),
    example("Tc Jd Qs Kh", "The worst badugi still beats…", ""),
    example("As 2h 3d 9d", "…the best three cards", "9d"),
  ],
  () => [
    h("h3", {}, "You get three draws"),
    h(
      "p",
      {},
      "There is betting before each draw, and once more at the end. Tap the cards to throw, or stand pat and keep all four.",
    ),
    example("As 2h 3d 9d", "Throw the nine…", "9d"),
    example("As 2h 3d 7c", "…and hope for a club"),
  ],
  () => [
    h("h3", {}, "Watch what the others draw"),
    h(
      "p",
      {},
      "“2, 1, pat” on a seat means two cards, then one, then none. One who stands pat usually has a badugi.",
    ),
    h("p", {}, "Start with a badugi, three cards to a 7, or two cards to a 5, and fold the rest."),
    h(
      "p",
      { class: "muted small keys" },
      "Keys: F fold, C check or call, R raise, 1 to 4 pick cards, U usual discard, D draw, N next deal.",
    ),
  ],
];

/** @param {() => void} [afterwards] */
export function openIntro(afterwards) {
  const body = h("div", { class: "stack intro", "aria-live": "polite" });
  const next = h("button", { class: "primary", autofocus: true, onclick: () => show(step + 1) });
  const skip = h("button", { onclick: closeDialog }, "Skip");
  const guide = h("a", { href: "/learn/guide", target: "_blank" }, "Beginner's guide");
  let step = 0;

  /** @param {number} to */
  function show(to) {
    if (to === STEPS.length) return closeDialog();
    step = to;
    skip.hidden = step === STEPS.length - 1;
    fill(body, h("p", { class: "muted small" }, `${step + 1} of ${STEPS.length}`), STEPS[step]());
    fill(next, skip.hidden ? "Play" : "Next");
  }
  show(0);
  const footer = h(
    "div",
    { class: "row spread small" },
    guide,
    h("div", { class: "row" }, skip, next),
  );
  openDialog("Badugi in a minute", body, footer).addEventListener("close", () => {
    remember("introduced", true);
    afterwards?.();
  });
}
