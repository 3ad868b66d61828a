// The side panel: this deal's log, the earlier deals, and the chat.
import { cardInline, cardRow } from "../cards.js";
import { api, byId, fill, h, toast } from "../dom.js";
import { gain } from "../words.js";
import { reviewLink } from "./buttons.js";
import { openJoin } from "./menu.js";

/** @typedef {import("./types.js").Line} Line */
/** @typedef {{ number: number, hand: import("../felt.js").Hand | null, net: number | null, lines: Line[] }} Earlier */

const PAGE = 20;

export class Side {
  /** @param {import("./connection.js").Connection} table */
  constructor(table) {
    this.table = table;
    this.panes = { "This deal": h("div"), Earlier: h("div"), Chat: h("div") };
    this.tabs = Object.entries(this.panes).map(([name, pane]) =>
      h("button", { onclick: () => this.show(pane) }, name),
    );
    this.lastChat = 0;
    fill(byId("tabs"), this.tabs);
    this.show(this.panes["This deal"]);

    new ResizeObserver(() => this.scroll()).observe(byId("lines"));
    byId("talk").onclick = () => {
      const isOpen = byId("side").classList.toggle("open");
      byId("talk").ariaExpanded = String(isOpen);
      if (byId("talk").classList.contains("unread")) this.show(this.panes.Chat);
    };
    const form = byId("say", HTMLFormElement);
    form.onsubmit = async (event) => {
      event.preventDefault();
      if (!table.me) openJoin(table);
      else if (await table.ask("chat", { text: new FormData(form).get("text") })) form.reset();
    };
  }

  /** @param {HTMLElement} pane */
  show(pane) {
    const all = Object.values(this.panes);
    for (const [at, tab] of this.tabs.entries()) tab.ariaPressed = String(all[at] === pane);
    fill(byId("lines"), pane);
    byId("say").hidden = pane !== this.panes.Chat;
    if (pane === this.panes.Chat) this.markUnread(false);
    if (pane === this.panes.Earlier) this.loadEarlier();
    this.scroll();
  }

  notice() {
    const { log, chat, deal } = this.table.state;
    const { "This deal": current, Chat: talk, Earlier: earlier } = this.panes;
    const box = byId("lines");
    const wasAtEnd = box.scrollHeight - box.scrollTop - box.clientHeight < 40;
    if (log?.afresh) fill(current, lineOf({ kind: "heading", text: `Deal ${deal?.number}` }));
    if (!log) fill(current, h("p", { class: "muted" }, "The first deal is still to come."));
    current.append(...(log?.lines ?? []).map(lineOf));

    const fresh = chat.filter((line) => line.number > this.lastChat);
    const isOthers = fresh.some(({ name }) => name && name !== this.table.me?.name);
    if (isOthers && this.lastChat && !talk.offsetParent) this.markUnread(true);
    for (const { number, name, text } of fresh) {
      const who = name && h("b", {}, h("bdi", {}, name), " ");
      talk.append(h("p", { class: name ? "" : "muted" }, who, h("bdi", {}, text)));
      this.lastChat = number;
    }
    while (talk.childElementCount > 200) talk.firstElementChild?.remove();
    if (log?.afresh && earlier.isConnected && !earlier.querySelector("[open]")) this.loadEarlier();
    if (wasAtEnd) this.scroll();
  }

  scroll() {
    byId("lines").scrollTop = this.panes.Earlier.isConnected ? 0 : byId("lines").scrollHeight;
  }

  /** @param {boolean} isUnread */
  markUnread(isUnread) {
    for (const node of [this.tabs[2], byId("talk")]) node.classList.toggle("unread", isUnread);
  }

  /** @param {number} [before] */
  async loadEarlier(before) {
    const pane = this.panes.Earlier;
    try {
      /** @type {Earlier[]} */
      const deals = (await api(`${this.table.api}/log${before ? `?before=${before}` : ""}`)).deals;
      if (before) pane.lastElementChild?.remove();
      else fill(pane, !deals.length && h("p", { class: "muted" }, "No deal has ended yet."));
      pane.append(...deals.map((deal) => this.entryOf(deal)));
      const more = () => this.loadEarlier(deals[PAGE - 1].number);
      if (deals.length === PAGE)
        pane.append(h("button", { class: "small", onclick: more }, "More"));
    } catch (error) {
      toast(/** @type {Error} */ (error).message);
    }
  }

  /** @param {Earlier} deal */
  entryOf({ number, hand, net, lines }) {
    const cards = hand && cardRow(hand.cards, hand.plays);
    const summary = h(
      "summary",
      {},
      h("span", {}, `Deal ${number}`),
      cards,
      net !== null && gain(net),
    );
    const review = hand && reviewLink(this.table, number);
    return h("details", {}, summary, lines.map(lineOf), review);
  }
}

/** @param {Line} line */
function lineOf({ kind, text }) {
  // Cards stand after "shows" or a draw's colon. Only there: a player may be called "As".
  const [, start, rest] = text.match(/^(.*(?: shows?| draw \d:) )((?:\w[cdhs],? ).*)$/) ?? [
    0,
    text,
    "",
  ];
  const pieces = String(rest).split(/\b([2-9ATJQK][cdhs])\b/);
  return h(
    "p",
    { class: kind },
    start,
    pieces.map((piece, at) => (at % 2 ? cardInline(piece) : piece)),
  );
}
