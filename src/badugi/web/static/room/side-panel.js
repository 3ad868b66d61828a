// The side panel: this deal's log, the earlier deals, and the chat.
import { cardInline, cardRow } from "../cards.js";
import { api, byId, fill, h } from "../dom.js";
import { latest, once } from "../waiting.js";
import { gain } from "../words.js";
import { reviewLink } from "./buttons.js";
import { ask } from "./connection.js";
import { openJoin } from "./menu.js";
import { me, startsDeal, state } from "./state.js";

const DEALS_A_PAGE = 20;
const MOST_CHAT_LINES = 200;
const NEAR_THE_END_PX = 40;

const [log, earlier, chat] = ["This deal", "Earlier", "Chat"].map((name) => {
  const pane = h("div");
  return { pane, tab: h("button", { onclick: () => show(pane) }, name) };
});
const askForEarlier = latest(earlier.pane);
let lastChatNumber = 0;

export function setUpSidePanel() {
  fill(byId("tabs"), log.tab, earlier.tab, chat.tab);
  show(log.pane);
  new ResizeObserver(scrollToLatest).observe(byId("lines"));
  byId("talk").onclick = () => {
    const isOpen = byId("side").classList.toggle("open");
    byId("talk").ariaExpanded = String(isOpen);
    if (byId("talk").classList.contains("unread")) show(chat.pane);
  };
  const form = byId("say", HTMLFormElement);
  form.onsubmit = once(async () => {
    const text = String(new FormData(form).get("text"));
    if (!me()) openJoin();
    else if (await ask({ type: "chat", text })) form.reset();
  });
}

/**
 * Add a frame's new lines to the log and the chat.
 * @param {import("../server").StateFrame} frame
 */
export function addToSidePanel(frame) {
  const box = byId("lines");
  const wasAtEnd = box.scrollHeight - box.scrollTop - box.clientHeight < NEAR_THE_END_PX;
  if (!frame.log) fill(log.pane, h("p", { class: "muted" }, "The next deal is still to come."));
  if (startsDeal(frame)) {
    fill(log.pane, lineOf({ kind: "heading", text: `Deal ${frame.deal?.number}` }));
    const isReading = earlier.pane.querySelector("[open]");
    if (earlier.pane.isConnected && !isReading) loadEarlier();
  }
  log.pane.append(...(frame.log?.lines ?? []).map(lineOf));
  addChat(frame.chat.filter((line) => line.number > lastChatNumber));
  if (wasAtEnd) scrollToLatest();
}

/** Forget the chat, since another table's is about to come. */
export function clearChat() {
  fill(chat.pane);
  lastChatNumber = 0;
}

/** @param {import("../server").ChatLine[]} lines */
function addChat(lines) {
  const othersSpoke = lines.some(({ name }) => name && name !== me()?.name);
  const isHidden = !chat.pane.offsetParent;
  if (othersSpoke && lastChatNumber && isHidden) markUnread(true);
  for (const { number, name, text } of lines) {
    const who = name && h("b", {}, h("bdi", {}, name), " ");
    chat.pane.append(h("p", { class: name ? "" : "muted" }, who, h("bdi", {}, text)));
    lastChatNumber = number;
  }
  while (chat.pane.childElementCount > MOST_CHAT_LINES) chat.pane.firstElementChild?.remove();
}

/** @param {HTMLElement} shown */
function show(shown) {
  for (const { pane, tab } of [log, earlier, chat]) tab.ariaPressed = String(pane === shown);
  fill(byId("lines"), shown);
  byId("say").hidden = shown !== chat.pane;
  if (shown === chat.pane) markUnread(false);
  if (shown === earlier.pane) loadEarlier();
  scrollToLatest();
}

function scrollToLatest() {
  byId("lines").scrollTop = earlier.pane.isConnected ? 0 : byId("lines").scrollHeight;
}

/** @param {boolean} isUnread */
function markUnread(isUnread) {
  for (const node of [chat.tab, byId("talk")]) node.classList.toggle("unread", isUnread);
}

/**
 * List the latest deals, or add those before a number.
 * @param {number} [before]
 */
function loadEarlier(before) {
  const { pane } = earlier;
  const query = before ? `?before=${before}` : "";
  askForEarlier(async (signal) => {
    /** @type {import("../server").EarlierDeals} */
    const { deals } = await api(`/api/tables/${state.tableId}/log${query}`, { signal });
    if (before) pane.lastElementChild?.remove();
    else fill(pane, !deals.length && h("p", { class: "muted" }, "No deal has ended yet."));
    pane.append(...deals.map(entryOf));
    if (deals.length === DEALS_A_PAGE) {
      const more = () => loadEarlier(deals[DEALS_A_PAGE - 1].number);
      pane.append(h("button", { class: "small", onclick: more }, "More"));
    }
  });
}

/** @param {import("../server").EarlierDeal} deal */
function entryOf({ number, hand, net, lines }) {
  const title = h("span", {}, `Deal ${number}`);
  const cards = hand && cardRow(hand.cards, hand.plays);
  const summary = h("summary", {}, title, cards, net !== null && gain(net));
  return h("details", {}, summary, lines.map(lineOf), hand && reviewLink(state.tableId, number));
}

/** @param {import("../server").LogLine} line */
function lineOf({ kind, text, pieces = [text] }) {
  const spaced = (/** @type {string} */ card, /** @type {number} */ at) =>
    at ? [" ", cardInline(card)] : cardInline(card);
  const parts = pieces.flatMap((piece) => (Array.isArray(piece) ? piece.flatMap(spaced) : piece));
  return h("p", { class: kind }, parts);
}
