// The visitor's clubs, and making a new one.
import { api, byId, fill, h, openDialog } from "../dom.js";
import { line } from "../entries.js";
import { needProfile } from "../profile/keep.js";
import { form } from "../room/forms.js";
import { latest, leaveFor, once } from "../waiting.js";
import { countOf } from "../words.js";
import { clubFields, OWN_ZONE } from "./common.js";

/** @typedef {import("../server").OwnClub} OwnClub */

const ABOUT =
  "A club is a group that plays again and again: it has its own games, a calendar, and seasons with standings.";
const ask = latest(byId("clubs"));

function load() {
  return ask(async (signal) => {
    /** @type {import("../server").OwnClubs} */
    const { clubs } = await api("/api/clubs", { signal });
    const make = h("button", { class: "primary", onclick: openNew }, "Make a club");
    const list = h("ul", { class: "entries" }, clubs.map(clubLine));
    fill(
      byId("clubs"),
      h("div", { class: "row spread" }, h("h1", {}, "Clubs"), make),
      h("p", { class: "muted" }, ABOUT),
      clubs.length > 0 && h("section", { class: "panel" }, h("h2", {}, "Your clubs"), list),
      h("p", { class: "muted" }, "To join one, open the link that its organiser sends you."),
    );
  });
}

/** @param {OwnClub} club */
function clubLine({ id, name, members, is_organiser }) {
  const about = `${countOf(members, "member")}${is_organiser ? ". You organise it." : ""}`;
  const open = { class: "button", href: `/club/${id}`, "aria-label": `Open ${name}` };
  return line(h("bdi", {}, name), about, h("a", open, "Open"));
}

const openNew = once(async () => {
  if (!(await needProfile("A club's organiser needs a profile. It takes only a name."))) return;
  const fields = await clubFields({ name: "", time_zone: OWN_ZONE });
  const submit = h("button", { class: "primary" }, "Make the club");
  openDialog("Make a club", form(create, fields, submit));
});

/** @param {FormData} data */
async function create(data) {
  /** @type {OwnClub} */
  const { id } = await api("/api/clubs", { body: Object.fromEntries(data) });
  await leaveFor(`/club/${id}`);
}

addEventListener("pageshow", load);
