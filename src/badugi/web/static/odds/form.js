// The fields, the deck to pick from, and the ranges on offer.
import { cardName, RANKS, SUITS, suitIcon } from "../cards.js";
import { byId, fill, h } from "../dom.js";
import { cardsIn, MOST_HANDS, withHolding } from "./question.js";

const DEAD = -1;
const RANGES = [
  ["any", "Any hand"],
  ["20%", "Best 20%"],
  ["tri:7", "Three to a 7"],
  ["two:5", "Two to a 5"],
  ["badugi", "Dealt badugi"],
  ["hit:tri:7", "Drawn badugi"],
];

export class Form {
  /** The field that the deck and the ranges write in: a hand's index, or DEAD. */
  #target = 0;
  #question;
  #changed;
  #dead = byId("dead", HTMLInputElement);

  /**
   * @param {import("./question.js").Question} question Changed in place.
   * @param {(typing: boolean) => void} changed
   */
  constructor(question, changed) {
    this.#question = question;
    this.#changed = changed;
    byId("question").addEventListener("submit", (event) => event.preventDefault());
    this.#dead.addEventListener("focus", () => this.#aim(DEAD));
    this.#dead.addEventListener("input", () => this.#type(DEAD, this.#dead.value));
    for (const button of byId("draws").querySelectorAll("button")) {
      button.addEventListener("click", () => this.change({ draws: Number(button.value) }));
    }
    this.#offer("pat", "KQJT987654", (rank) => (rank === "K" ? "Any badugi" : `${rank} or better`));
    this.#offer("keep", "QJT9876543", (rank) => `${rank} or lower`);
    fill(
      byId("deck"),
      [...SUITS].flatMap((suit) => [...RANKS].map((rank) => this.#deckButton(rank + suit))),
    );
    byId("deck").addEventListener("keydown", moveInDeck);
    fill(
      byId("ranges"),
      RANGES.map(([range, label]) => {
        const onclick = () => this.#write(withHolding(this.#text(this.#target), range));
        return h("button", { type: "button", class: "small", value: range, onclick }, label);
      }),
    );
    this.#draw();
  }

  /** @param {Partial<import("./question.js").Question>} changes */
  change(changes) {
    const question = Object.assign(this.#question, changes);
    if (question.view === "draw" || question.view === "discard") question.draws ||= 1;
    if (this.#target >= this.#shown().length) this.#target = 0;
    this.#draw();
    this.#changed(false);
  }

  /**
   * @param {"pat" | "keep"} name
   * @param {string} ranks
   * @param {(rank: string) => string} label
   */
  #offer(name, ranks, label) {
    const select = byId(name, HTMLSelectElement);
    const given = this.#question[name];
    for (const rank of new Set([...ranks, ...(given ? [given] : [])])) {
      select.append(h("option", { value: rank }, label(rank)));
    }
    select.addEventListener("change", () => this.change({ [name]: select.value }));
  }

  /** @param {string} card */
  #deckButton(card) {
    const attributes = { type: "button", "data-card": card, "aria-label": cardName(card) };
    const tabindex = card === "Ac" ? 0 : -1;
    const onclick = () => this.#pick(card);
    return h("button", { ...attributes, tabindex, onclick }, card[0], suitIcon(card[1]));
  }

  #shown() {
    return this.#question.hands.slice(0, this.#question.view === "draw" ? 1 : undefined);
  }

  /** @param {number} field */
  #text(field) {
    return field === DEAD ? this.#question.dead : this.#question.hands[field];
  }

  /** @param {string} card */
  #owner(card) {
    const fields = [...this.#shown().keys(), DEAD];
    return fields.find((field) => cardsIn(this.#text(field))?.includes(card));
  }

  /**
   * A card in use goes back to the deck. Any other joins the field, or starts a full one afresh.
   * @param {string} card
   */
  #pick(card) {
    const owner = this.#owner(card);
    this.#target = owner ?? this.#target;
    const text = this.#text(this.#target);
    const held = cardsIn(text) ?? [];
    const full = owner === undefined && this.#target !== DEAD && held.length >= 4;
    const cards =
      owner === undefined ? [...(full ? [] : held), card] : held.filter((c) => c !== card);
    this.#write(withHolding(text, cards.join("")));
    const empty = this.#shown().indexOf("");
    if (cards.length === 4 && this.#target !== DEAD && empty >= 0) this.#aim(empty);
  }

  /** @param {string} text */
  #write(text) {
    const { hands } = this.#question;
    const target = this.#target;
    if (target === DEAD) this.change({ dead: text });
    else this.change({ hands: hands.map((hand, seat) => (seat === target ? text : hand)) });
  }

  /**
   * @param {number} field
   * @param {string} text
   */
  #type(field, text) {
    if (field === DEAD) this.#question.dead = text;
    else this.#question.hands[field] = text;
    this.#mark();
    this.#changed(true);
  }

  /** @param {number} field */
  #aim(field) {
    this.#target = field;
    this.#mark();
  }

  /** Redrawing loses the focus. It goes to the number, since a field would open a phone's keyboard. */
  #focus() {
    byId("hands").querySelector(".target")?.querySelector("button")?.focus();
  }

  #draw() {
    const { view, hands, draws, dead, pat, keep } = this.#question;
    const add = () => {
      this.#target = hands.length;
      this.change({ hands: [...hands, "any"] });
      this.#focus();
    };
    const more = view !== "draw" && hands.length < MOST_HANDS;
    fill(
      byId("hands"),
      this.#shown().map((hand, seat) => this.#handRow(hand, seat)),
      more && h("button", { type: "button", class: "small add", onclick: add }, "+ Add a player"),
    );
    this.#dead.value = dead;
    byId("pat", HTMLSelectElement).value = pat;
    byId("keep", HTMLSelectElement).value = keep;
    byId("keep-field").hidden = byId("help").hidden = byId("ranges").hidden = view === "draw";
    for (const button of byId("draws").querySelectorAll("button")) {
      button.ariaPressed = String(Number(button.value) === draws);
      button.disabled = button.value === "0" && view !== "equity";
    }
    this.#mark();
  }

  /**
   * @param {string} hand
   * @param {number} seat
   */
  #handRow(hand, seat) {
    const { view, hands } = this.#question;
    const cardsOnly = seat === 0 && view !== "equity";
    const name = cardsOnly ? "Your hand" : `Player ${seat + 1}`;
    const input = h("input", {
      value: hand,
      maxlength: 300,
      "aria-label": name,
      placeholder: cardsOnly ? "Your cards or ranks" : "Cards or a range",
      onfocus: () => this.#aim(seat),
      oninput: () => this.#type(seat, input.value),
    });
    const aim = { type: "button", class: "seat", "aria-label": `Pick cards for ${name}` };
    const removable = view !== "draw" && hands.length > 2 && !cardsOnly;
    const remove = () => {
      this.#target = seat;
      if (removable) this.change({ hands: hands.filter((_, other) => other !== seat) });
      else this.#write("");
      this.#focus();
    };
    const cross = {
      type: "button",
      class: "icon",
      "aria-label": `${removable ? "Remove" : "Clear"} ${name}`,
    };
    return h(
      "div",
      { class: "hand", "data-seat": seat },
      h("button", { ...aim, onclick: () => this.#aim(seat) }, seat + 1),
      input,
      h("button", { ...cross, onclick: remove }, "×"),
    );
  }

  /** Show which field is being filled, and who holds each card. */
  #mark() {
    for (const [seat, row] of byId("hands").querySelectorAll(".hand").entries()) {
      row.classList.toggle("target", seat === this.#target);
    }
    this.#dead.classList.toggle("target", this.#target === DEAD);
    for (const button of byId("deck").querySelectorAll("button")) {
      const owner = this.#owner(button.dataset.card ?? "");
      button.ariaPressed = String(owner !== undefined);
      button.dataset.seat = owner === DEAD ? "dead" : String(owner ?? "");
    }
    const cardsOnly = this.#target === DEAD || (!this.#target && this.#question.view !== "equity");
    for (const button of byId("ranges").querySelectorAll("button")) {
      button.disabled = cardsOnly;
      button.ariaPressed = String(button.value === this.#text(this.#target).split("@")[0]);
    }
  }
}

/**
 * The deck is one stop for the tab key, and the arrows move within it.
 * @param {KeyboardEvent} event
 */
function moveInDeck(event) {
  const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -13, ArrowDown: 13 }[event.key];
  if (!step) return;
  event.preventDefault();
  const buttons = [...byId("deck").querySelectorAll("button")];
  const next = buttons[buttons.indexOf(/** @type {HTMLButtonElement} */ (event.target)) + step];
  if (!next) return;
  for (const button of buttons) button.tabIndex = button === next ? 0 : -1;
  next.focus();
}
