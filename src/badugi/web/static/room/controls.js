// The panel under the table: what the player can do now, or has chosen to do next.
import { cardInline, cardName } from "../cards.js";
import { h, update } from "../dom.js";
import { chips } from "../words.js";
import { betweenTurns } from "./between.js";
import { hintButton, keyed, wagerControls } from "./buttons.js";

/** @typedef {import("./connection.js").Connection} Connection */
/** @typedef {import("./types.js").Own} Own */
/** @typedef {import("./types.js").Deal} Deal */
/** @typedef {import("../dom.js").Child} Child */
/** @typedef {{ prompt: Child | Child[], extra?: Child, buttons: Child[] }} Panel */

export class Controls {
  /**
   * @param {HTMLElement} root
   * @param {Connection} table
   * @param {() => void} redraw
   */
  constructor(root, table, redraw) {
    this.root = root;
    this.table = table;
    this.redraw = redraw;
    /** @type {string[]} The cards picked to be thrown. */
    this.chosen = [];
    /** @type {{ name: string, price: number | null } | null} An action chosen in advance. */
    this.plan = null;
    /** @type {string[]} Why the last deal ended as it did. */
    this.results = [];
    this.phase = "";
    this.sentFor = "";
    this.shownPrice = 0;
    this.settling = 0;
    root.addEventListener("click", ({ target }) => {
      if (target instanceof Element && target.closest(".buttons > button:not([aria-pressed])")) {
        this.settle();
      }
    });
  }

  /** Take no press for a moment: a double tap, or one meant for what was here, must not bet. */
  settle() {
    this.root.classList.add("settling");
    clearTimeout(this.settling);
    this.settling = setTimeout(() => this.root.classList.remove("settling"), 400);
  }

  /** The deal and this player's part in it, while they are still in. */
  get part() {
    const { deal, own } = this.table.state;
    return deal && own && deal.actor !== null && deal.seats[own.seat].live ? { deal, own } : null;
  }

  get isMyTurn() {
    return (
      !!this.part && this.part.deal.actor === this.part.own.seat && !this.table.state.table.paused
    );
  }

  get picker() {
    const part = this.part;
    if (!part?.deal.drawing || (part.deal.actor ?? 0) > part.own.seat) return null;
    const toggle = (/** @type {string} */ card) => {
      const others = this.chosen.filter((each) => each !== card);
      this.choose(others.length < this.chosen.length ? others : [...others, card]);
    };
    return { chosen: this.chosen, toggle };
  }

  /** What a screen reader says when the turn comes. */
  get announcement() {
    if (!this.isMyTurn || !this.part || this.sentFor === this.part.deal.turn) return "";
    const { hand, options } = this.part.own;
    const price = options?.call ? `${options.call} to call` : "You may check";
    const what = options ? `${price}. The pot is ${this.part.deal.pot}` : "Choose cards to throw";
    return `Your turn. You hold ${hand.cards.map(cardName).join(", ")}: ${hand.name}. ${what}.`;
  }

  /** Take in a new state: drop a plan that no longer fits, and carry out one whose turn has come. */
  notice() {
    const { deal, log } = this.table.state;
    if (log?.afresh) this.results = [];
    this.results.push(...(log?.lines ?? []).filter((l) => l.kind === "result").map((l) => l.text));

    const phase = [deal?.number, deal?.round, deal?.drawing].join();
    if (phase !== this.phase) Object.assign(this, { phase, chosen: [], plan: null });
    if (!this.plan || !this.part) return;
    const price = priceOf(this.part);
    if (this.plan.price !== null && this.plan.price !== price) this.plan = null;
    else if (this.isMyTurn) {
      const name = this.plan.name;
      this.act(
        name === "draw" || price ? name : "check",
        name === "draw" ? { cards: this.chosen } : {},
      );
    }
  }

  /** @param {string[]} cards */
  choose(cards) {
    Object.assign(this, { chosen: cards, plan: null });
    this.redraw();
  }

  /**
   * @param {string} action
   * @param {object} [fields]
   */
  async act(action, fields) {
    const turn = this.table.state.deal?.turn ?? "";
    if (this.sentFor === turn) return;
    Object.assign(this, { sentFor: turn, plan: null });
    if (!(await this.table.ask("act", { turn, action, ...fields }))) this.sentFor = "";
  }

  draw() {
    const { part, isMyTurn, table } = this;
    const between = betweenTurns(table, this.results, !!part);
    const panel = between ?? (part?.deal.drawing ? this.drawing(part) : part && this.betting(part));
    if (!panel) return;
    this.root.dataset.limit = table.state.table.settings.limit;
    const thrown = part?.own.discards ?? [];
    const nodes = [
      h(
        "div",
        { class: "prompt" },
        h("p", {}, panel.prompt),
        isMyTurn && !between && hintButton(table),
        thrown.length > 0 && h("p", { class: "thrown" }, "Thrown ", thrown.map(cardInline)),
      ),
      panel.extra,
      h("div", { class: "buttons" }, panel.buttons),
    ];
    const focused = this.root.contains(document.activeElement) ? document.activeElement : null;
    const look = nodes.map((node) => (node instanceof Element ? node.outerHTML : ""));
    if (!update(this.root, [look, isMyTurn && part?.deal.turn], () => nodes)) return;

    this.root.classList.toggle("my-turn", isMyTurn);
    if (focused) {
      // Focus stays on a toggle, but never lands on a bet that a stray Enter would make.
      const key = focused.getAttribute("aria-keyshortcuts");
      const same = this.root.querySelector(`[aria-keyshortcuts="${key}"][aria-pressed]`);
      (same instanceof HTMLElement ? same : this.root).focus({ preventScroll: true });
    }
    const price = part ? priceOf(part) : 0;
    if (isMyTurn && price !== this.shownPrice) this.settle();
    this.shownPrice = price;
  }

  /**
   * @param {{ deal: Deal, own: Own }} part
   * @returns {Panel}
   */
  betting(part) {
    const { deal, own } = part;
    const price = priceOf(part);
    const call = price ? `Call ${chips(price)}` : "Check";
    if (!own.options) {
      const canAct = deal.seats[own.seat].stack > 0;
      const buttons = [
        this.planButton(price ? "Fold" : "Check or fold", "F", "fold", null),
        this.planButton(call, "C", "call", price),
        h("span"),
      ];
      return { prompt: waitingFor(deal), buttons: canAct ? buttons : [] };
    }
    const { raise } = own.options;
    const wager = raise && wagerControls(raise, (to) => this.act("raise", { to }));
    const odds = price > 0 && ` Pot odds ${Number((deal.pot / price).toFixed(1))} to 1.`;
    return {
      prompt: [h("b", {}, "Your turn."), odds],
      extra: wager?.sizes,
      buttons: [
        price ? keyed("Fold", "F", { onclick: () => this.act("fold") }) : h("span"),
        keyed(call, "C", { class: "call", onclick: () => this.act(price ? "call" : "check") }),
        wager?.button ?? h("span"),
      ],
    };
  }

  /**
   * @param {{ deal: Deal, own: Own }} part
   * @returns {Panel}
   */
  drawing({ deal, own }) {
    if (!this.picker) return { prompt: waitingFor(deal), buttons: [] };
    const label = this.chosen.length ? `Draw ${this.chosen.length}` : "Stand pat";
    const usual = own.usual ?? [];
    const isUsual =
      usual.length === this.chosen.length && usual.every((c) => this.chosen.includes(c));
    const isSensible = this.chosen.length > 0 || usual.length === 0;
    const draw = () => this.act("draw", { cards: this.chosen });
    const suggest = { "aria-pressed": isUsual, onclick: () => this.choose(isUsual ? [] : usual) };
    return {
      prompt: [this.isMyTurn && h("b", {}, "Your draw. "), "Tap the cards to throw."],
      buttons: [
        usual.length > 0
          ? keyed(["Usual:", ...usual.flatMap((card) => [" ", cardInline(card)])], "U", suggest)
          : h("span"),
        this.isMyTurn
          ? keyed(label, "D", { class: isSensible ? "primary" : "", onclick: draw })
          : this.planButton(label, "D", "draw", null),
      ],
    };
  }

  /**
   * @param {string} label
   * @param {string} key
   * @param {string} name
   * @param {number | null} price The plan holds only at this price, or for null at any.
   */
  planButton(label, key, name, price) {
    const isPlanned = this.plan?.name === name;
    const toggle = () => {
      this.plan = isPlanned ? null : { name, price };
      this.redraw();
    };
    const attributes = { "aria-pressed": isPlanned, "aria-label": `${label}, when my turn comes` };
    return keyed(label, key, { ...attributes, class: "plan", onclick: toggle });
  }
}

/**
 * The referee's price on the player's turn. Before it, what the bets on the table suggest.
 * @param {{ deal: Deal, own: Own }} part
 */
function priceOf({ deal, own }) {
  const { bet = 0, stack } = deal.seats[own.seat];
  const highest = Math.max(...deal.seats.map((seat) => seat.bet ?? 0));
  return own.options?.call ?? Math.min(stack, highest - bet);
}

/** @param {Deal} deal */
function waitingFor(deal) {
  return h(
    "span",
    { class: "muted" },
    "Waiting for ",
    h("bdi", {}, deal.seats[deal.actor ?? 0].name),
  );
}
