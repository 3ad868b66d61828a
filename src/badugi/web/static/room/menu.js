// The table's menu, and the small dialogs behind it.
import { byId, closeDialog, h, openDialog, toast } from "../dom.js";
import { recall, remember } from "../memory.js";
import { once } from "../waiting.js";
import { chips } from "../words.js";
import { ask } from "./connection.js";
import { form, levelField, nameField, readSettings, settingsFields } from "./forms.js";
import { openMove } from "./invite.js";
import { openLedger } from "./ledger.js";
import {
  hasEmptyChair,
  isDealInPlay,
  isHost,
  isSeated,
  maySit,
  mayTakeOverAsHost,
  me,
  settings,
  sitsOut,
  state,
} from "./state.js";

export function openMenu() {
  openDialog("Table menu", group("You", ownItems()), isHost() && group("Host", hostItems()));
}

function ownItems() {
  const hasSound = recall("sound", true);
  const full = chips(settings().stack);
  const isDealtIn = isDealInPlay() && state.frame.own;
  const afterDeal = isDealtIn ? `If this deal leaves you under ${full}, you are topped up.` : "";
  const hasASay = me() && !me()?.removed_by;
  const seatItems = [
    sitsOut(me()) ? request("Come back", "come_back") : request("Sit out", "sit_out"),
    request(`Top up to ${full}`, "top_up", afterDeal),
    request("Leave the chair", "leave"),
  ];
  return [
    ...(isSeated() && hasASay ? seatItems : [maySit() && item("Take a seat", openJoin)]),
    hasASay && item("Change name", openJoin),
    hasASay && item("Move to another device", openMove),
    hasASay && mayTakeOverAsHost() && request("Take over as host", "take_host"),
    item("Ledger", openLedger),
    item(hasSound ? "Turn sound off" : "Turn sound on", () => remember("sound", !hasSound)),
    item("Light or dark", () => byId("theme").click()),
  ];
}

function hostItems() {
  const { paused, locked, ended } = state.frame.table;
  const { fast } = settings();
  const switchPace = () => {
    remember("fast", !fast);
    ask({ type: "configure", settings: { fast: !fast } });
  };
  return [
    paused ? request("Resume", "start") : request("Pause", "pause"),
    item(fast ? "Human pace" : "Fast pace", switchPace),
    item("Add a bot", openAddBot),
    item("Players and stacks", openLedger),
    item("Stakes and clock", openSettings),
    locked ? request("Unlock the table", "unlock") : request("Lock the table", "lock"),
    ended ? request("Play on", "start") : request("End game", "end"),
  ];
}

/**
 * @param {string} title
 * @param {import("../dom.js").Child[]} items
 */
function group(title, items) {
  return h("section", { class: "menu" }, h("h3", {}, title), items);
}

/**
 * @param {string} label
 * @param {() => unknown} choose Is called once the menu has closed.
 */
function item(label, choose) {
  const onclick = once(() => {
    closeDialog();
    return choose();
  });
  return h("button", { onclick }, label);
}

/**
 * An item that sends a message.
 * @param {string} label
 * @param {(import("../server").PlayerMessage | import("../server").HostMessage)["type"]} type
 * @param {string} [confirmation] Is shown once it is done.
 */
function request(label, type, confirmation) {
  return item(label, async () => {
    const isDone = await ask({ type });
    if (isDone && confirmation) toast(confirmation);
  });
}

/** @param {number} [chair] */
export function openJoin(chair) {
  const game = state.frame.table.name;
  const isFull = !hasEmptyChair();
  const join = async (/** @type {FormData} */ data) => {
    const name = String(data.get("name"));
    if (!(await ask({ type: "join", name, chair, sit: data.has("sit") }))) return;
    remember("name", name);
    closeDialog();
  };
  if (isSeated()) {
    openDialog("Change name", form(join, nameField(), h("button", { class: "primary" }, "Save")));
    return;
  }
  const about = isFull ? "The table is full." : `You start with ${chips(settings().stack)} chips.`;
  const sit = !isFull && h("button", { class: "primary large", name: "sit" }, "Take a seat");
  const fields = form(join, nameField(), sit, h("button", {}, "Just watch"));
  openDialog("Join the table", h("p", { class: "muted" }, `${game}. ${about}`), fields);
}

export const openAddBot = once(async (/** @type {number | undefined} */ chair = undefined) => {
  const add = async (/** @type {FormData} */ data) => {
    const level = String(data.get("level"));
    remember("level", level);
    if (await ask({ type: "add_bot", level, chair })) closeDialog();
  };
  const submit = h("button", { class: "primary large", autofocus: true }, "Seat the bot");
  openDialog("Add a bot", form(add, await levelField(recall("level", "medium")), submit));
});

function openSettings() {
  const shown = settings();
  const save = async (/** @type {FormData} */ data) => {
    // Only what was edited, since the blinds may have risen meanwhile.
    const before = new Map(Object.entries(shown));
    const edited = Object.entries(readSettings(data, shown)).filter(
      ([key, value]) => value !== before.get(key),
    );
    if (await ask({ type: "configure", settings: Object.fromEntries(edited) })) closeDialog();
  };
  const submit = h("button", { class: "primary large" }, "Save");
  openDialog(
    "Stakes and clock",
    form(
      save,
      settingsFields(shown),
      h("p", { class: "muted small" }, "New stakes apply from the next deal."),
      submit,
    ),
  );
}
