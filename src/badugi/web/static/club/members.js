// A club's members, their roles, and the club's settings.
import { byId, closeDialog, fill, h, openDialog, toast } from "../dom.js";
import { button, confirm, line, typeToConfirm } from "../entries.js";
import { latest, leaveFor, once } from "../waiting.js";
import { chips, countOf, day } from "../words.js";
import { askClub, clubFields, inviteButton, zoneName } from "./common.js";

/** @typedef {import("../server").OwnClub} OwnClub */
/** @typedef {import("../server").ListedMember} ListedMember */

const A_PAGE = 50;
const SEARCH_FROM = 10; // members
const search = byId("search", HTMLInputElement);
const ask = latest(byId("members"));
let skip = 0;

function load() {
  return ask(async (signal) => {
    const query = new URLSearchParams({ name: search.value, skip: String(skip) });
    /** @type {[OwnClub, import("../server").ListedMembers]} */
    const [club, { members, count }] = await Promise.all([
      askClub("", { signal }),
      askClub(`/members?${query}`, { signal }),
    ]);
    const back = h("a", { href: `/club/${club.id}` }, h("bdi", {}, club.name));
    const title = h("div", {}, h("p", {}, back), h("h1", {}, countOf(club.members, "member")));
    fill(byId("heading"), title, club.is_organiser && inviteButton());
    search.hidden = club.members < SEARCH_FROM && !search.value;
    const lines = members.map((member) => memberLine(member, club));
    const nobody = h("p", { class: "muted nothing" }, "No member has such a name.");
    fill(byId("members"), count ? h("ul", { class: "entries" }, lines) : nobody, pager(count));
    fill(byId("settings"), h("h2", {}, "The club"), h("ul", { class: "entries" }, settings(club)));
    byId("settings").hidden = false;
  });
}

/** @param {number} count */
function pager(count) {
  /** @param {string} label @param {number} to */
  const turn = (label, to) => {
    const onclick = async () => {
      skip = to;
      await load();
      search.scrollIntoView({ block: "center" });
    };
    return h("button", { onclick, disabled: to < 0 || to >= count }, label);
  };
  const range = `${chips(skip + 1)}–${chips(Math.min(skip + A_PAGE, count))} of ${chips(count)}`;
  const parts = [turn("Back", skip - A_PAGE), h("span", {}, range), turn("Next", skip + A_PAGE)];
  return (count > A_PAGE || skip > 0) && h("div", { class: "row spread pager small" }, parts);
}

/**
 * @param {ListedMember} member
 * @param {OwnClub} club
 */
function memberLine(member, club) {
  const { id, name, is_organiser, joined } = member;
  const link = h("a", { href: `/p/${id}` }, h("bdi", {}, name));
  const title = [link, " ", is_organiser && h("span", { class: "tag" }, "Organiser")];
  const manage = { onclick: () => openMember(member), "aria-label": `Manage ${name}` };
  return line(title, `Joined ${day(joined)}`, club.is_organiser && h("button", manage, "Manage"));
}

/** @param {ListedMember} member */
function openMember(member) {
  const { id, name, is_organiser, is_you } = member;
  const about = "Organisers plan and run the club's games and seasons, and manage its members.";
  const setRole = once(() => change(`/members/${id}/role`, { is_organiser: !is_organiser }));
  const demote = is_you ? "Step down" : "Make a plain member";
  const buttons = [
    button(is_organiser ? demote : "Make an organiser", setRole),
    !is_you && button("Remove", () => openRemove(member)),
  ];
  openDialog(name, h("p", {}, about), h("div", { class: "row" }, buttons));
}

/** @param {ListedMember} member */
function openRemove({ id, name }) {
  const about =
    "They lose their chairs in games for members, and their results stay. If they have the invitation link they can join again, until you renew it.";
  const yes = h("button", { class: "danger" }, "Remove");
  confirm(`Remove ${name}?`, [h("p", {}, about)], yes, () => change(`/members/${id}/remove`, {}));
}

/**
 * @param {string} path
 * @param {object} body
 */
async function change(path, body) {
  await askClub(path, { body });
  closeDialog();
  await load();
}

/** @param {OwnClub} club */
function settings(club) {
  const edit = button("Change", () => openEdit(club));
  const close = button("Close", () => openClose(club));
  return [
    line("Name and time zone", zoneName(club.time_zone), club.is_organiser && edit),
    line("Leave the club", "Your results stay in its standings.", button("Leave", openLeave)),
    club.is_organiser && line("Close the club", "For everyone, and for good.", close),
  ];
}

const openEdit = once(async (/** @type {OwnClub} */ club) => {
  const yes = h("button", { class: "primary" }, "Save");
  confirm("Name and time zone", await clubFields(club), yes, async (data) => {
    await change("/settings", Object.fromEntries(data));
    toast("The club is changed.");
  });
});

function openLeave() {
  const about = "To come back, you will need its invitation link.";
  const yes = h("button", { class: "danger" }, "Leave");
  confirm("Leave the club?", [h("p", {}, about)], yes, async () => {
    await askClub("/leave", { body: {} });
    await leaveFor("/clubs");
  });
}

/** @param {OwnClub} club */
function openClose({ name }) {
  const about =
    "Its games end, and its members, repeats and seasons are deleted. Download any standings that you want first. Everyone keeps their own deals.";
  const yes = h("button", { class: "danger" }, "Close for good");
  confirm("Close the club?", [h("p", {}, about), typeToConfirm(name)], yes, async (data) => {
    await askClub("/close", { body: { name: data.get("name") } });
    await leaveFor("/clubs");
  });
}

search.oninput = () => {
  skip = 0;
  load();
};
addEventListener("pageshow", load);
