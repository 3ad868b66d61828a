// The table's menu, and the small dialogs behind it.
import { byId, closeDialog, h, openDialog, toast } from "../dom.js";
import { chips } from "../words.js";
import { form, levelField, nameField, readSettings, settingsFields } from "./forms.js";
import { openMove } from "./invite.js";
import { openLedger } from "./ledger.js";
import { recall, remember } from "./memory.js";

/** @typedef {import("./connection.js").Connection} Connection */

/** @param {Connection} table */
export function openMenu(table) {
  const { table: about } = table.state;
  const { me, isHost, isSeated } = table;
  const { settings } = about;
  const item = (/** @type {string} */ label, /** @type {() => unknown} */ choose) => {
    const onclick = () => {
      closeDialog();
      choose();
    };
    return h("button", { onclick }, label);
  };
  const ask = (/** @type {string} */ label, /** @type {string} */ type, done = "") => {
    return item(label, async () => (await table.ask(type)) && done && toast(done));
  };
  const group = (/** @type {string} */ title, /** @type {import("../dom.js").Child[]} */ items) => {
    return h("section", { class: "menu" }, h("h3", {}, title), items);
  };
  const hasSound = recall("sound", true);
  const setPace = () => {
    remember("fast", !settings.fast);
    table.ask("configure", { settings: { fast: !settings.fast } });
  };

  openDialog(
    "Table menu",
    group("You", [
      !isSeated && item("Take a seat", () => openJoin(table)),
      isSeated && (me?.out ? ask("Come back", "come_back") : ask("Sit out", "sit_out")),
      isSeated &&
        ask(`Top up to ${chips(settings.stack)}`, "top_up", "Your chips come with the next deal."),
      isSeated && ask("Leave the chair", "leave"),
      me && item("Change name", () => openJoin(table)),
      me && item("Move to another device", () => openMove(table)),
      isSeated && !about.players[about.host].online && ask("Take over as host", "take_host"),
      item("Ledger", () => openLedger(table)),
      item(hasSound ? "Turn sound off" : "Turn sound on", () => remember("sound", !hasSound)),
      item("Light or dark", () => byId("theme").click()),
    ]),
    isHost &&
      group("Host", [
        about.paused ? ask("Resume", "start") : ask("Pause", "pause"),
        item(settings.fast ? "Human pace" : "Fast pace", setPace),
        item("Add a bot", () => openAddBot(table)),
        item("Players and stacks", () => openLedger(table)),
        item("Stakes and clock", () => openSettings(table)),
        about.locked ? ask("Unlock the table", "unlock") : ask("Lock the table", "lock"),
        about.ended ? ask("Play on", "start") : ask("End game", "end"),
      ]),
  );
}

/**
 * @param {Connection} table
 * @param {number} [chair]
 */
export function openJoin(table, chair) {
  const { players, settings, name: game } = table.state.table;
  const isFull = players.filter((player) => player.chair !== null).length === settings.seats;
  const join = async (/** @type {FormData} */ data) => {
    const name = data.get("name");
    if (!(await table.ask("join", { name, chair, sit: data.has("sit") }))) return;
    remember("name", name);
    closeDialog();
  };
  if (table.isSeated) {
    openDialog("Change name", form(join, nameField(), h("button", { class: "primary" }, "Save")));
    return;
  }
  const about = isFull ? "The table is full." : `You start with ${chips(settings.stack)} chips.`;
  const sit = !isFull && h("button", { class: "primary large", name: "sit" }, "Take a seat");
  const fields = form(join, nameField(), sit, h("button", {}, "Just watch"));
  openDialog("Join the table", h("p", { class: "muted" }, `${game}. ${about}`), fields);
}

/**
 * @param {Connection} table
 * @param {number} [chair]
 */
export async function openAddBot(table, chair) {
  const add = async (/** @type {FormData} */ data) => {
    remember("level", data.get("level"));
    if (await table.ask("add_bot", { level: data.get("level"), chair })) closeDialog();
  };
  const submit = h("button", { class: "primary large", autofocus: true }, "Seat the bot");
  openDialog("Add a bot", form(add, await levelField(recall("level", "medium")), submit));
}

/** @param {Connection} table */
function openSettings(table) {
  const { settings } = table.state.table;
  const save = async (/** @type {FormData} */ data) => {
    // Only what was edited, since the blinds may have risen meanwhile.
    const before = new Map(Object.entries(settings));
    const edited = Object.entries(readSettings(data, settings)).filter(
      ([key, value]) => value !== before.get(key),
    );
    if (await table.ask("configure", { settings: Object.fromEntries(edited) })) closeDialog();
  };
  const submit = h("button", { class: "primary large" }, "Save");
  openDialog(
    "Stakes and clock",
    form(
      save,
      settingsFields(settings),
      h("p", { class: "muted small" }, "New stakes apply from the next deal."),
      submit,
    ),
  );
}
