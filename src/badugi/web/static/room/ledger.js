// The ledger, which is also the standings, and the host's way to manage each player.
import { h, openDialog, update } from "../dom.js";
import { chips, gain } from "../words.js";
import { ask } from "./connection.js";
import { amount, form } from "./forms.js";
import { isHost, onChange, settings, state } from "./state.js";

/** @typedef {import("../server").PlayerState} PlayerState */

export function openLedger() {
  const body = h("div", { class: "ledger", tabindex: 0, role: "region", "aria-label": "Ledger" });
  const draw = () => {
    const { players, host } = state.frame.table;
    update(body, [players, host], sheet);
  };
  draw();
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
  const stopDrawing = onChange(draw);
  dialog.addEventListener("close", stopDrawing);
}

function sheet() {
  const { players, host } = state.frame.table;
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
        onclick: () => openPlayer(player),
      };
      const tag = player.id === host ? "host" : player.level;
      return h(
        "tr",
        {},
        h(
          "th",
          { scope: "row" },
          isHost() ? h("button", manage, name) : name,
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

/** @param {PlayerState} player */
function openPlayer(player) {
  /**
   * @param {import("../server").ManageMessage["type"]} type
   * @param {number} [chips]
   */
  const manage = async (type, chips) => {
    if (await ask({ type, player: player.id, chips })) openLedger();
  };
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
  const canHost = !player.level && player.id !== state.frame.table.host;
  openDialog(
    player.name,
    isSeated && adjust,
    canHost && h("button", { onclick: () => manage("make_host") }, "Make the host"),
    isSeated &&
      h("button", { class: "bad", onclick: () => manage("remove") }, "Remove from the table"),
  );
}
