// The ledger, which is also the standings, and the host's way to manage each player.
import { h, openDialog, update } from "../dom.js";
import { once } from "../waiting.js";
import { chips, gain, signed } from "../words.js";
import { ask } from "./connection.js";
import { amount, form } from "./forms.js";
import { isHost, onChange, playerWith, settings, state } from "./state.js";

/** @typedef {import("../server").PlayerState} PlayerState */

export function openLedger() {
  const body = h("div", { class: "ledger", tabindex: 0, role: "region", "aria-label": "Ledger" });
  const render = () => {
    const { players, host, waiting_list } = state.frame.table;
    update(body, [players, host, waiting_list], sheet);
  };
  render();
  const dialog = openDialog(
    state.frame.table.ended ? "Standings" : "Ledger",
    body,
    h(
      "p",
      { class: "muted small" },
      "“In” is chips bought less chips cashed out, as of the last deal. The results always sum to zero.",
    ),
    h(
      "a",
      { class: "button", href: `/api/tables/${state.tableId}/ledger.csv`, download: true },
      "Download as CSV",
    ),
  );
  const stopRendering = onChange(render);
  dialog.addEventListener("close", stopRendering);
}

/**
 * What the host has ordered for a stack, in words: "+50 after this deal". Nothing, for 0.
 * @param {number} pending
 */
export function pendingText(pending) {
  return pending !== 0 && `${signed(pending)} after this deal`;
}

/** Those who have played, best first, and under them those who only watch. */
function sheet() {
  const { players, waiting_list } = state.frame.table;
  const waiting = waiting_list.flatMap((id) => playerWith(id) ?? []);
  const played = players.filter((player) => player.bought).sort((a, b) => b.net - a.net);
  const watchers = players.filter((each) => !each.bought && (each.online || each.removed_by));
  const heads = ["In", "Stack", "Result"].map((text) => h("th", { class: "number" }, text));
  const head = h("thead", {}, h("tr", {}, h("th", {}, "Player"), heads));
  const onlyWatching = watchers.filter((each) => !waiting.includes(each));
  return [
    h("table", {}, head, h("tbody", {}, played.map(rowOf))),
    lineOf("Waiting list:", waiting),
    lineOf("Watching:", onlyWatching),
  ];
}

/**
 * @param {string} heading
 * @param {PlayerState[]} players
 */
function lineOf(heading, players) {
  const names = players.map((each) => [" ", ...who(each)]);
  return names.length > 0 && h("p", { class: "watchers" }, heading, ...names);
}

/** @param {PlayerState} player */
function rowOf(player) {
  const { bought, cashed, stack, net, pending } = player;
  const note = pending !== 0 && h("span", { class: "pending" }, pendingText(pending));
  const figures = [chips(bought - cashed), chips(stack), gain(net)];
  const cells = figures.map((figure) => h("td", { class: "number" }, figure));
  return h("tr", {}, h("th", { scope: "row" }, who(player), note), cells);
}

/**
 * A name, which the host can press, and its tag.
 * @param {PlayerState} player
 */
function who(player) {
  const name = h("bdi", {}, player.name);
  const onclick = () => openPlayer(player);
  const manage = { class: "link", "aria-label": `Manage ${player.name}`, onclick };
  const role = player.id === state.frame.table.host ? "host" : player.level;
  const tags = [player.guest_bot && "guest bot", player.removed_by ? "removed" : role];
  return [
    isHost() ? h("button", manage, name) : name,
    ...tags.filter(Boolean).flatMap((tag) => [" ", h("span", { class: "tag" }, tag)]),
  ];
}

/** @param {PlayerState} player */
function openPlayer(player) {
  /**
   * @param {import("../server").ManageMessage["type"]} type
   * @param {number} [chips]
   */
  const request = async (type, chips) => {
    if (await ask({ type, player: player.id, chips })) openLedger();
  };
  const manage = once(request);
  const isSeated = player.status !== "unseated";
  const adjust = form(
    (data) => manage("adjust", Number(data.get("chips")) * Number(data.get("sign"))),
    amount("Chips, through the ledger, once this deal ends", "chips", settings().big_blind * 10, 1),
    h(
      "div",
      { class: "fields" },
      h("button", { name: "sign", value: 1 }, "Add"),
      h("button", { name: "sign", value: -1 }, "Take away"),
    ),
  );
  const isGuest = !player.level && player.id !== state.frame.table.host;
  const removal = player.removed_by
    ? h("button", { onclick: () => manage("readmit") }, "Let back to the table")
    : h("button", { class: "bad", onclick: () => manage("remove") }, "Remove from the table");
  openDialog(
    player.name,
    isSeated && adjust,
    isGuest &&
      !player.guest_bot &&
      h("button", { onclick: () => manage("make_host") }, "Make the host"),
    (isSeated || isGuest) && removal,
  );
}
