// The ledger, which is also the standings, and the host's way to manage each player.
import { h, openDialog, update } from "../dom.js";
import { chips, gain } from "../words.js";
import { amount, form } from "./forms.js";

/** @typedef {import("./connection.js").Connection} Connection */
/** @typedef {import("./types.js").Player} Player */

/** @param {Connection} table */
export function openLedger(table) {
  const body = h("div", { class: "ledger", tabindex: 0, role: "region", "aria-label": "Ledger" });
  const draw = () => {
    const { players, host } = table.state.table;
    update(body, [players, host], () => sheet(table));
  };
  draw();
  const dialog = openDialog(
    table.state.table.ended ? "Standings" : "Ledger",
    body,
    h(
      "p",
      { class: "muted small" },
      "“In” is chips bought less chips cashed out, as of the last deal. The results always sum to zero.",
    ),
    h("a", { class: "button", href: `${table.api}/ledger.csv`, download: true }, "Download as CSV"),
  );
  table.addEventListener("state", draw);
  dialog.addEventListener("close", () => table.removeEventListener("state", draw));
}

/** @param {Connection} table */
function sheet(table) {
  const { players, host } = table.state.table;
  const number = (/** @type {import("../dom.js").Child} */ value) =>
    h("td", { class: "number" }, value);
  const rows = players
    .filter((player) => player.bought || player.online)
    .sort((a, b) => b.net - a.net)
    .map((player) => {
      const name = h("bdi", {}, player.name);
      const manage = {
        class: "link",
        "aria-label": `Manage ${player.name}`,
        onclick: () => openPlayer(table, player),
      };
      const tag = player.id === host ? "host" : player.level;
      return h(
        "tr",
        {},
        h(
          "th",
          { scope: "row" },
          table.isHost ? h("button", manage, name) : name,
          " ",
          tag && h("span", { class: "tag" }, tag),
        ),
        number(chips(player.bought - player.cashed)),
        number(chips(player.stack)),
        number(gain(player.net)),
      );
    });
  const heads = ["In", "Stack", "Result"].map((text) => h("th", { class: "number" }, text));
  return h(
    "table",
    {},
    h("thead", {}, h("tr", {}, h("th", {}, "Player"), heads)),
    h("tbody", {}, rows),
  );
}

/**
 * @param {Connection} table
 * @param {Player} player
 */
function openPlayer(table, player) {
  const ask = async (/** @type {string} */ type, fields = {}) => {
    if (await table.ask(type, { player: player.id, ...fields })) openLedger(table);
  };
  const isSeated = player.chair !== null;
  const adjust = form(
    (data) => ask("adjust", { chips: Number(data.get("chips")) * Number(data.get("sign")) }),
    amount(
      "Chips, through the ledger, once this deal ends",
      "chips",
      table.state.table.settings.big_blind * 10,
      1,
    ),
    h(
      "div",
      { class: "fields" },
      h("button", { name: "sign", value: 1 }, "Add"),
      h("button", { name: "sign", value: -1 }, "Take away"),
    ),
  );
  const canHost = !player.level && player.id !== table.state.table.host;
  openDialog(
    player.name,
    isSeated && adjust,
    canHost && h("button", { onclick: () => ask("make_host") }, "Make the host"),
    isSeated &&
      h("button", { class: "bad", onclick: () => ask("remove") }, "Remove from the table"),
  );
}
