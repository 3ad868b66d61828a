// The list of a visitor's deals.
import { cardRow } from "../cards.js";
import { mountSummary } from "../coach/panel.js";
import { api, byId, fill, h, reason, sentence } from "../dom.js";
import { once } from "../waiting.js";
import { countOf, gain, moment, signed, vocabulary } from "../words.js";
import { openDelete, openExport } from "./dialogs.js";
import { chosen, Filters } from "./filters.js";
import { allowImports } from "./importer.js";

/** @typedef {import("../server").ListedDeal} ListedDeal */

const filters = new Filters(show);
const [list, more] = [byId("deals"), byId("more", HTMLButtonElement)];
const order = byId("order", HTMLSelectElement);
let count = 0;
let lastKey = "";
/** @type {string | null} The chosen one, as the deals spell the name. */
let player = null;

/** @param {AbortSignal} signal */
async function show(signal) {
  const query = chosen();
  closeSummary();
  /** @type {[import("../server").DealTotal, import("../server").DealList]} */
  const [total, first] = await Promise.all([
    api(`/api/review/total?${query}`, { signal }),
    api(`/api/review/deals?${query}`, { signal }),
  ]);
  [count, player] = [total.deals, total.player ?? query.get("player")];
  const result = total.sat ? [" · ", gain(`${signed(total.bb)} bb`)] : [];
  const whose = player !== null && [" of ", h("bdi", {}, player)];
  fill(byId("total"), h("b", {}, countOf(count), whose), result);
  order.value = query.get("order") ?? "";
  byId("tools").hidden = !count;
  byId("sum-up").hidden = !total.sat;
  fill(byId("sum-up"), player === null ? "Find my mistakes" : "Find their mistakes");
  fill(list, !count && h("li", { class: "none muted" }, "No deal matches these filters."));
  extend(first);
  if (history.state?.hasSummary && total.sat) openSummary();
}

/** @param {import("../server").DealList} page */
function extend(page) {
  list.append(...page.deals.map((deal) => ("damage" in deal ? damagedRow(deal) : rowOf(deal))));
  lastKey = page.deals.at(-1)?.key ?? "";
  more.hidden = !page.more;
}

/** @param {import("../server").DamagedLine} line */
function damagedRow({ key, damage }) {
  const onclick = () => openDelete(new URLSearchParams({ key }), 1, () => filters.load());
  return h(
    "li",
    { class: "damaged row spread" },
    h("span", { class: "small muted" }, sentence(`this deal cannot be opened: ${damage}`)),
    h("button", { class: "small", onclick }, "Delete it"),
  );
}

/** @param {ListedDeal} deal */
function rowOf({ key, first, last, draws, ending, position, others, game, time, net, bb, pot }) {
  const hand = (/** @type {ListedDeal["first"]} */ it) =>
    it ? cardRow(it.cards, it.plays) : cardRow([null, null, null, null]);
  const hasChanged = last && String(last.cards) !== String(first?.cards);
  const company = others.length > 1 ? `${others.length + (position ? 1 : 0)} players` : null;
  const seat = [
    position && vocabulary.position_groups[position],
    company ?? `against ${others[0]}`,
  ];
  const link = h(
    "a",
    { href: `/review/deal/${key}${location.search}` },
    h("span", { class: "first" }, hand(first)),
    h("span", { class: "last" }, hasChanged && hand(last)),
    h(
      "span",
      { class: "story" },
      h("b", { class: draws || bb ? null : "quiet" }, ending),
      h("span", {}, seat.filter(Boolean).join(" · "), !!draws && h("i", {}, ` · draws: ${draws}`)),
    ),
    h("span", { class: "where" }, h("span", {}, game), h("span", {}, moment(time))),
    h(
      "span",
      { class: "net" },
      bb === undefined ? h("b", {}, "Pot") : gain(`${signed(bb)} bb`),
      bb !== 0 && h("span", {}, net ?? pot),
    ),
  );
  return h("li", {}, link);
}

function closeSummary() {
  fill(byId("summary"));
  byId("summary").hidden = true;
  byId("sum-up").ariaPressed = "false";
}

async function openSummary() {
  const root = h("div");
  const leaks = h("a", { href: `/review/leaks${location.search}` }, "See the leaks behind them");
  fill(byId("summary"), root, h("p", { class: "small" }, leaks));
  byId("summary").hidden = false;
  byId("sum-up").ariaPressed = "true";
  try {
    /** @type {import("../server").DealKeys} */
    const { keys } = await api(`/api/review/keys?${chosen()}`);
    const which = `These are the latest ${countOf(keys.length)}. Use the filters to choose others.`;
    if (!root.isConnected) return;
    if (keys.length < count) root.after(h("p", { class: "small muted" }, which));
    mountSummary(root, keys, player);
  } catch (error) {
    fill(root, h("p", { class: "notice error" }, reason(error)));
  }
}

more.onclick = once(async () => {
  if (byId("found").ariaBusy === "true") return; // the list is about to be another
  const { signal } = filters;
  try {
    extend(await api(`/api/review/deals?after=${lastKey}&${chosen()}`, { signal }));
  } catch (error) {
    if (!signal.aborted) throw error;
  }
});
new IntersectionObserver(([end]) => end.isIntersecting && more.click(), {
  rootMargin: "400px",
}).observe(more);
order.onchange = () => filters.set({ order: order.value });
byId("sum-up").onclick = () => {
  const hasSummary = byId("summary").hidden;
  history.replaceState({ hasSummary }, ""); // so that it is open after Back
  if (hasSummary) openSummary();
  else closeSummary();
};
byId("export").onclick = () => openExport(chosen(), count);
byId("delete").onclick = () => openDelete(chosen(), count, () => filters.load());
allowImports(() => filters.load());
filters.load();
