// The table: seats round a felt, and the pot. It draws what it is given, and knows no rules.
import { cardFace } from "./cards.js";
import { fill, h, update } from "./dom.js";
import { chips } from "./words.js";

/** @typedef {import("./server").Scene} Scene */
/** @typedef {import("./server").SceneSeat} SceneSeat */

/**
 * One who sits in a chair. Out of the deal, they have only a name and a stack.
 * @typedef {Pick<SceneSeat, "name" | "stack"> & Partial<SceneSeat> & { seat?: number, tag?: string, note?: string }} Place
 */

/**
 * @typedef {{ label: string, choose: () => void }} Offer What an empty chair is good for.
 * @typedef {{ chosen: string[], toggle: (card: string) => void }} Picker
 *
 * @typedef {object} Picture
 * @property {(Place | null)[]} places Clockwise, starting at the bottom.
 * @property {Scene | null} scene
 * @property {unknown} [deal] Changes with each deal, which then is dealt with a flourish.
 * @property {string} [message] Shown in place of the stage.
 * @property {{ left: number, of: number } | null} [timer] The actor's clock, in seconds.
 * @property {Picker | null} [picker] Makes the bottom cards into buttons.
 * @property {(place: number) => Offer | null} [offer]
 */

/** Where the chairs stand, for 2 to 8 of them. */
const SPOTS = [
  "bottom top",
  "bottom top-left top-right",
  "bottom left top right",
  "bottom left top-left top-right right",
  "bottom low-left top-left top top-right low-right",
  "bottom low-left left top-left top-right right low-right",
  "bottom low-left left top-left top top-right right low-right",
].map((spots) => spots.split(" "));

export class Felt {
  /** @param {HTMLElement} root */
  constructor(root) {
    this.root = root;
    this.middle = h("div", { class: "middle" });
    /** @type {Chair[]} */
    this.chairs = [];
    root.classList.add("felt");
  }

  /** @param {Picture} picture */
  draw(picture) {
    const { places, scene, message } = picture;
    if (places.length !== this.chairs.length) {
      this.chairs = SPOTS[places.length - 2].map((spot) => new Chair(spot, this.middle));
      this.root.dataset.places = String(places.length);
      fill(this.root, this.middle, ...this.chairs.map((chair) => chair.root));
    }
    update(this.middle, [scene?.pot, scene?.pots, scene?.stage, message], () => [
      scene && potOf(scene),
      h("p", { class: "stage" }, message ?? scene?.stage),
      scene && drawMarks(scene),
    ]);
    for (const [at, chair] of this.chairs.entries()) chair.draw(places[at], at, picture);
  }
}

/** @param {Scene} scene */
function potOf({ pot, pots }) {
  const [main, ...sides] = pots.map(chips);
  return h(
    "div",
    { class: "pot" },
    h("p", {}, h("i", { class: "chip" }), "Pot ", h("b", {}, chips(pot))),
    sides.length > 0 &&
      h("p", { class: "sides" }, `Main\u00a0${main} · Side\u00a0${sides.join(", ")}`),
  );
}

/** @param {Scene} scene */
function drawMarks({ round, drawing }) {
  const state = (/** @type {number} */ draw) => {
    if (draw < round) return "done";
    return draw === round && drawing ? "now" : "";
  };
  const marks = [1, 2, 3].map((draw) => h("i", { class: state(draw) }));
  return h("div", { class: "marks", "aria-hidden": true }, marks);
}

class Chair {
  /**
   * @param {string} spot
   * @param {HTMLElement} pot
   */
  constructor(spot, pot) {
    this.pot = pot;
    this.plate = h("div", { class: "plate" });
    this.cards = h("div", { class: "held" });
    this.caption = h("p", { class: "caption" });
    this.wager = h("div", { class: "wager" });
    const parts = [this.plate, this.cards, this.caption, this.wager];
    this.root = h("div", { class: "chair", "data-spot": spot, role: "group" }, parts);
    /** @type {{ deal?: unknown, place?: Place | null }} */
    this.before = {};
    /** @type {Picture["timer"]} */
    this.timer = null;
    /** @type {HTMLElement | null} */
    this.clock = null;
  }

  /**
   * @param {Place | null} place
   * @param {number} at
   * @param {Picture} picture
   */
  draw(place, at, { scene, deal, timer, picker, offer }) {
    const before = this.before.deal === deal ? this.before.place : null;
    this.before = { deal, place };
    const acting = place?.seat !== undefined && place.seat === scene?.actor;
    const isButton = !!scene && place?.seat === scene.seats.length - 1;
    const states = {
      empty: !place,
      acting,
      out: !!place && !place.live && !!scene,
      won: place?.won,
    };
    for (const [name, on] of Object.entries(states)) this.root.classList.toggle(name, !!on);
    this.root.ariaLabel = place ? place.name + (acting ? ", to act" : "") : "Empty chair";

    const offered = place ? null : offer?.(at);
    const { name, stack, tag, draws, note } = place ?? {};
    const isAllIn = !stack && !!place?.live && scene?.actor !== null && !place.won;
    update(this.plate, [name, stack, tag, draws, isButton, isAllIn, offered?.label], () => {
      if (place) return plateOf(place, isButton, isAllIn);
      return offered && h("button", { onclick: () => offered.choose() }, offered.label);
    });
    this.drawClock(acting ? timer : null);
    this.drawCards(place, before, deal, at === 0 ? picker : null);
    const caption = note ?? place?.hand?.name;
    update(this.caption, caption, () => caption && h("span", {}, caption));

    if (before?.bet && !place?.bet) fly(this.wager, this.pot);
    update(this.wager, [place?.bet, place?.said, place?.won, place?.live], () => wagerOf(place));
    if (place?.won && before && !before.won) fly(this.pot, this.plate);
  }

  /**
   * @param {Place | null} place
   * @param {Place | null | undefined} before
   * @param {unknown} deal
   * @param {Picker | null | undefined} picker
   */
  drawCards(place, before, deal, picker) {
    const hand = place?.hand;
    const cards = hand?.cards ?? (place?.live ? [null, null, null, null] : []);
    const hasJustDrawn = before?.drawn?.length !== place?.drawn?.length;
    const taken = hasJustDrawn ? (place?.drawn?.at(-1) ?? 0) : 0;
    const isNew = (/** @type {string | null} */ card, /** @type {number} */ at) => {
      if (!before) return true;
      return card ? !before.hand?.cards.includes(card) : at >= cards.length - taken;
    };
    update(this.cards, [cards, deal, place?.drawn, !!picker], () =>
      cards.map((card, at) => {
        const face = cardFace(card, { idle: !!card && !hand?.plays.includes(card) });
        const slot = { class: isNew(card, at) ? "slot new" : "slot", "--nth": at };
        if (!picker || !card) return h("span", slot, face);
        const toggle = () => picker.toggle(card);
        return h("button", { ...slot, onclick: toggle, "aria-keyshortcuts": at + 1 }, face);
      }),
    );
    for (const [at, button] of this.cards.querySelectorAll("button").entries()) {
      button.ariaPressed = String(picker?.chosen.includes(cards[at] ?? ""));
    }
  }

  /** @param {Picture["timer"]} timer */
  drawClock(timer) {
    if (timer === this.timer) return;
    this.timer = timer;
    this.clock?.remove();
    if (!timer) return;
    this.clock = this.plate.appendChild(h("i", { class: "clock" }));
    const easing = isStill() ? `steps(${Math.ceil(timer.left) || 1})` : "linear";
    const frames = { scale: [`${timer.left / timer.of} 1`, "0 1"] };
    this.clock.animate(frames, { duration: 1000 * timer.left, fill: "forwards", easing });
  }
}

/**
 * @param {Place} place
 * @param {boolean} isButton
 * @param {boolean} isAllIn
 */
function plateOf({ name, stack, tag, draws }, isButton, isAllIn) {
  const amount = isAllIn ? "All-in" : chips(stack);
  const said = h("span", { class: "unseen" }, "drew ");
  return [
    h("p", { class: "name", title: name }, h("bdi", {}, name), tag && h("small", {}, tag)),
    h("p", { class: "figures" }, h("b", {}, amount), !!draws && h("span", {}, said, draws)),
    isButton && h("i", { class: "dealer", role: "img", "aria-label": "has the button" }, "D"),
  ];
}

/** @param {Place | null} place */
function wagerOf(place) {
  if (place?.won) return h("span", { class: "prize" }, `Wins ${chips(place.won)}`);
  if (place?.bet) {
    return h(
      "span",
      {},
      h("i", { class: "chip" }),
      place.live && place.said,
      h("b", {}, chips(place.bet)),
    );
  }
  const word = place?.live === false ? "Folded" : place?.said;
  return word && h("span", { class: "word" }, word);
}

function isStill() {
  return matchMedia("(prefers-reduced-motion: reduce)").matches;
}

/**
 * Send a chip across the table.
 * @param {HTMLElement} from
 * @param {HTMLElement} to
 */
function fly(from, to) {
  if (isStill() || document.hidden) return;
  const translate = [from, to].map((node) => {
    const { left, top, width, height } = node.getBoundingClientRect();
    return `${left + width / 2}px ${top + height / 2}px`;
  });
  const chip = document.body.appendChild(h("i", { class: "chip flying" }));
  chip.animate({ translate }, { duration: 420, easing: "ease-in-out" }).onfinish = () =>
    chip.remove();
}
