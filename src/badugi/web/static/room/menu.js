// The table's menu, and the small dialogs behind it.
import { byId, closeDialog, h, openDialog, toast } from "../dom.js";
import { recall, remember } from "../memory.js";
import { hostButtons } from "../tournament/host-controls.js";
import { openStandings } from "../tournament/standings-dialog.js";
import { once } from "../waiting.js";
import { chips } from "../words.js";
import { openAddBot } from "./add-bot.js";
import { ask } from "./connection.js";
import { form, nameField, readSettings, settingsFields } from "./forms.js";
import { openIntro } from "./intro.js";
import { openInvitation, openMove } from "./invite.js";
import { openLedger } from "./ledger.js";
import { openOpenness } from "./openness.js";
import {
  hasEmptyChair,
  isDealInPlay,
  isHost,
  isSeated,
  maySit,
  mayTakeOverAsHost,
  mayWaitForChair,
  me,
  settings,
  sitsOut,
  state,
} from "./state.js";

export function openMenu() {
  const mayRunIt = isHost() && !state.frame.table.closed;
  openDialog("Table menu", group("You", ownItems()), mayRunIt && group("Host", hostItems()));
}

function ownItems() {
  const { tournament } = state.frame;
  const hasSound = recall("sound", true);
  const full = chips(settings().stack);
  const isDealtIn = isDealInPlay() && state.frame.own;
  const afterDeal = isDealtIn ? `If this deal leaves you under ${full}, you are topped up.` : "";
  const hasASay = me() && !me()?.removed_by && !state.frame.table.closed;
  const seatItems = [
    sitsOut(me()) ? request("Come back", "come_back") : request("Sit out", "sit_out"),
    !tournament && request(`Top up to ${full}`, "top_up", afterDeal),
    !tournament && request("Leave the chair", "leave"),
  ];
  return [
    ...(isSeated() && hasASay ? seatItems : [maySit() && item("Take a seat", openJoin)]),
    hasASay && item("Change name", openJoin),
    hasASay && item("Move to another device", openMove),
    hasASay && mayTakeOverAsHost() && request("Take over as host", "take_host"),
    tournament ? item("Standings", () => openStandings(state.tableId)) : item("Ledger", openLedger),
    tournament && item("Invite", openInvitation),
    item("How to play", openIntro),
    item(hasSound ? "Turn sound off" : "Turn sound on", () => remember("sound", !hasSound)),
    item("Light or dark", () => byId("theme").click()),
  ];
}

function hostItems() {
  const { table } = state.frame;
  const { paused, locked, ended } = table;
  const { fast } = settings();
  const switchPace = () => {
    remember("fast", !fast);
    ask({ type: "configure", settings: { fast: !fast } });
  };
  const pace = item(fast ? "Human pace" : "Fast pace", switchPace);
  if (state.frame.tournament) {
    const buttons = hostButtons(state.frame.tournament, { ...table, ...settings() });
    return [pace, ...buttons.map(({ label, press }) => item(label, () => press?.()))];
  }
  return [
    paused ? request("Resume", "start") : request("Pause", "pause"),
    pace,
    item("Add a bot", openAddBot),
    item("Players and stacks", openLedger),
    item("Name, stakes and clock", openSettings),
    !table.members_only && item("Lobby and guest bots", () => openOpenness(settings())),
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
    const wait = data.has("wait");
    if (!(await ask({ type: "join", name, chair, sit: wait || data.has("sit"), wait }))) return;
    remember("name", name);
    closeDialog();
  };
  if (isSeated() || state.frame.tournament) {
    const save = h("button", { class: "primary" }, "Save");
    openDialog(me() ? "Change name" : "Join the chat", form(join, nameField(), save));
    return;
  }
  const about = isFull ? "The table is full." : `You start with ${chips(settings().stack)} chips.`;
  const sit = !isFull && h("button", { class: "primary large", name: "sit" }, "Take a seat");
  const wait =
    mayWaitForChair() &&
    h("button", { class: "primary large", name: "wait" }, "Join the waiting list");
  const fields = form(join, nameField(), sit, wait, h("button", {}, "Just watch"));
  openDialog("Join the table", h("p", { class: "muted" }, `${game}. ${about}`), fields);
}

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
    "Name, stakes and clock",
    form(
      save,
      settingsFields(shown),
      h("p", { class: "muted small" }, "New stakes apply from the next deal."),
      submit,
    ),
  );
}
