// One's own profile or, for a guest, the offer of one.
import { api, byId, closeDialog, fill, h, sentence, toast } from "../dom.js";
import { button, confirm, line, typeToConfirm } from "../entries.js";
import { showProfileName } from "../menu.js";
import { nameField } from "../room/forms.js";
import { latest, leaveFor, once } from "../waiting.js";
import { day, moment } from "../words.js";
import { addDevice, keepForm, showRecoveryCode } from "./keep.js";
import { inWords, mergeOffer } from "./merge.js";

/** @typedef {import("../server").OwnProfile} OwnProfile */
/** @typedef {import("../server").OwnDevice} OwnDevice */
/** @typedef {import("../server").PublicProfile} PublicProfile */

const ask = latest(byId("own"));

function load() {
  return ask(async (signal) => {
    /** @type {OwnProfile} */
    const own = await api("/api/profile", { signal });
    showProfileName(own.profile?.name ?? "");
    fill(byId("own"), own.profile ? profilePanels(own, own.profile) : guestPanels(own));
  });
}

/** @param {OwnProfile} own */
function guestPanels({ guest, shut_out }) {
  const signIn = h(
    "p",
    {},
    "Have a profile already? ",
    h("a", { href: "/sign-in" }, "Sign in"),
    ".",
  );
  if (shut_out) return [h("h1", {}, "Your profile"), notice(shut_out), signIn];
  const held = inWords(guest);
  const about = held
    ? `This browser has ${held}. A profile keeps all that, and takes it to your other devices.`
    : "A profile takes your seats, deals and training to your other devices, and lets you join a club.";
  const keep = keepForm((made) => Promise.all([showRecoveryCode(made), load()]));
  return [
    h("h1", {}, "Keep your games"),
    h("p", { class: "muted" }, "You can play without a profile. It needs no e-mail or password."),
    h("section", { class: "panel stack" }, h("p", {}, about), keep),
    signIn,
  ];
}

/** @param {string} why */
function notice(why) {
  return h("p", { class: "notice" }, sentence(why));
}

/**
 * One who is shut out is offered only what still works.
 * @param {OwnProfile} own
 * @param {PublicProfile} profile
 */
function profilePanels({ devices, guest, is_owner, shut_out }, profile) {
  const isIn = !shut_out;
  const links = h(
    "div",
    { class: "row" },
    h("a", { class: "button", href: `/p/${profile.id}` }, "Results and rating"),
    h("a", { class: "button", href: "/clubs" }, "Clubs"),
    is_owner && h("a", { class: "button", href: "/owner" }, "Run the site"),
  );
  const download = { class: "button", href: "/api/profile/export", download: true };
  const settings = [
    isIn && line("Name", "Others see it at tables and in standings.", button("Change", openRename)),
    isIn &&
      line("Recovery code", "It gets you back in with no device.", button("Renew", openRenew)),
    line("Your data", "Every deal, result and drill, in one file.", h("a", download, "Download")),
    line(
      "Delete the profile",
      "With all your deals and training.",
      button("Delete", () => openDelete(profile)),
    ),
  ];
  const add = h("button", { class: "primary", onclick: openAdd }, "Add a device");
  return [
    h("div", { class: "row spread" }, h("h1", {}, h("bdi", {}, profile.name)), isIn && links),
    shut_out ? notice(shut_out) : mergeOffer(guest, load),
    h(
      "section",
      { class: "panel" },
      h("div", { class: "row spread" }, h("h2", {}, "Devices"), isIn && add),
      h("ul", { id: "devices", class: "entries" }, devices.map(deviceLine)),
    ),
    h(
      "section",
      { class: "panel" },
      h("h2", {}, "Your profile"),
      h("ul", { class: "entries" }, settings),
    ),
  ];
}

/** @param {OwnDevice} device */
function deviceLine(device) {
  const { label, added, seen, is_this } = device;
  const title = [label, " ", is_this && h("span", { class: "tag" }, "This device")];
  const use = is_this ? "" : ` Last used ${day(seen || added)}.`;
  const about = `Added ${moment(1000 * added)}.${use}`;
  return line(
    title,
    about,
    button("Sign out", () => openSignOut(device)),
  );
}

const openAdd = once(async () => {
  await addDevice();
  document.querySelector("dialog[open]")?.addEventListener("close", load);
});

/** @param {OwnDevice} device */
function openSignOut({ id, label, is_this }) {
  const about = is_this
    ? "To get back in, you will need another device that is signed in, or your recovery code."
    : `${label} loses its access at once.`;
  const yes = h("button", { class: "primary" }, "Sign out");
  confirm(`Sign out ${is_this ? "this" : "that"} device?`, [h("p", {}, about)], yes, async () => {
    await api("/api/profile/sign-out", { body: { device: id } });
    closeDialog();
    await load();
  });
}

function openRename() {
  const note = h("p", { class: "muted small" }, "Tables that you have joined keep the old one.");
  const yes = h("button", { class: "primary" }, "Change name");
  confirm("Change your name", [nameField(), note], yes, async (data) => {
    await api("/api/profile/name", { body: { name: data.get("name") } });
    closeDialog();
    toast("Your name is changed.");
    await load();
  });
}

function openRenew() {
  const yes = h("button", { class: "primary" }, "Make a new code");
  confirm("Renew your recovery code?", [h("p", {}, "The old one stops working.")], yes, async () =>
    showRecoveryCode(await api("/api/profile/recovery-code", { body: {} })),
  );
}

/** @param {PublicProfile} profile */
function openDelete({ name }) {
  const about =
    "Your deals, training and memberships are deleted for good. In other people's deals and in standings, you become “Former player”.";
  const content = [h("p", {}, about), typeToConfirm(name)];
  const yes = h("button", { class: "danger" }, "Delete for good");
  confirm("Delete your profile?", content, yes, async (data) => {
    await api("/api/profile/delete", { body: { name: data.get("name") } });
    await leaveFor("/");
  });
}

addEventListener("pageshow", load);
