// The owner's page. Each panel asks the server for itself.
import { api, byId, closeDialog, fill, h, openDialog, toast } from "../dom.js";
import { button, confirm, line } from "../entries.js";
import { share } from "../share.js";
import { latest, once } from "../waiting.js";
import { chips, countOf, day } from "../words.js";
import { drawDisk } from "./disk.js";

/** @typedef {import("../server").Access} Access */
/** @typedef {import("../server").ProfileForOwner} Profile */
/** @typedef {import("../server").GameInPlay} Game */
/** @typedef {import("../dom.js").Child} Child */

const STAYING = {
  members: "Members of clubs, and those I have invited",
  profiles: "Everyone who has a profile",
  invited: "Only those I have invited",
};
const search = byId("search", HTMLInputElement);
const onlyBarred = byId("barred", HTMLInputElement);

/**
 * The function that fills a panel with what `/api/owner/<name>` answers.
 * @param {string} name
 * @param {(answer: any) => Child | Child[]} draw
 */
function panel(name, draw, query = () => "") {
  const ask = latest(byId(name));
  return () =>
    ask(async (signal) =>
      fill(byId(name), draw(await api(`/api/owner/${name}${query()}`, { signal }))),
    );
}

const loadAccess = panel("access", drawAccess);
const loadGames = panel("games", drawGames);
const loadProfiles = panel(
  "profiles",
  drawProfiles,
  () => `?name=${encodeURIComponent(search.value)}&barred=${onlyBarred.checked}`,
);

/**
 * @param {string} path
 * @param {object} body
 * @param {string} news
 */
async function decide(path, body, news) {
  await api(`/api/owner/${path}`, { body });
  closeDialog();
  toast(news);
  await Promise.all([loadAccess(), loadProfiles(), loadGames()]);
}

// Who may come in

const reopen = once(() => decide("open", {}, "The site is open."));
const withdraw = once(() => decide("invitations/withdraw", {}, "Those links no longer work."));
const invite = once(async () => {
  /** @type {import("../server").SecretLink} */
  const { path } = await api("/api/owner/invitations", { body: {} });
  share("Invite someone", "This lets one person in. It works once, within a week.", path);
  await loadAccess();
});

/** @param {Access} access */
function drawAccess(access) {
  const unused = access.unused_invitations;
  const open = "Anyone who has the address can play.";
  const closed = "Your invitations and clubs' invitations let people in.";
  return h(
    "ul",
    { class: "entries" },
    access.is_closed
      ? line("Invited people only", closed, button("Open", reopen))
      : line(
          "Everyone",
          open,
          button("Close", () => openClosing(access)),
        ),
    line("Invite someone", "With a link for one person.", button("Make a link", invite)),
    unused > 0 &&
      line(countOf(unused, "unused link"), "Each lasts a week.", button("Withdraw", withdraw)),
  );
}

/** @param {Access} access */
function openClosing({ staying }) {
  const choices = Object.entries(STAYING).map(([value, label], at) =>
    h(
      "label",
      {},
      h("input", { type: "radio", name: "staying", value, checked: at === 0 }),
      h("span", {}, label),
      h("span", { class: "tag" }, chips(staying[value])),
    ),
  );
  const content = [
    h("fieldset", { class: "staying" }, h("legend", {}, "Who stays?"), choices),
    h("p", {}, "All others, and every guest, are put out at once, even in the middle of a deal."),
  ];
  confirm("Close the site?", content, danger("Close the site"), (data) =>
    decide("close", { staying: data.get("staying") }, "The site is closed."),
  );
}

// Profiles

/** @param {import("../server").ProfilesForOwner} answer */
function drawProfiles({ profiles, found }) {
  const entries = profiles.map((profile) => {
    const manage = button("Manage", () => openProfile(profile));
    manage.ariaLabel = `Manage ${profile.name}`;
    const name = h("a", { href: `/p/${profile.id}` }, h("bdi", {}, profile.name));
    const since = `Since ${day(profile.created)}`;
    return line([name, " ", standing(profile)], since, !profile.is_owner && manage);
  });
  const others = found - profiles.length;
  const more = others ? `And ${chips(others)} more: find them by name.` : "";
  const note = found ? more : "There is no such profile.";
  return h("ul", { class: "entries" }, entries, note && h("li", { class: "muted small" }, note));
}

/** @param {Profile} profile */
function standing({ is_owner, is_barred, is_invited }) {
  if (is_barred) return h("span", { class: "tag barred" }, "Barred");
  return is_invited && h("span", { class: "tag" }, is_owner ? "Owner" : "Invited");
}

/** @param {Profile} profile */
function openProfile({ id, name, is_barred, is_invited }) {
  /** @type {(label: string, body: object, news: string) => HTMLElement} */
  const judge = (label, body, news) =>
    button(
      label,
      once(() => decide(`profiles/${id}`, body, `${name} ${news}.`)),
    );
  const rescue = once(async () => {
    /** @type {import("../server").SecretLink} */
    const { path } = await api(`/api/owner/profiles/${id}/link`, { body: {} });
    const about = `Whoever opens this is signed in as ${name}, so be sure who is asking. It works once, within a day.`;
    share("A sign-in link", about, path);
  });
  const invitation = is_invited
    ? judge("Uninvite", { is_invited: false }, "is no longer invited")
    : judge("Invite", { is_invited: true }, "is invited");
  const bar = is_barred
    ? judge("Unbar", { is_barred: false }, "is no longer barred")
    : judge("Bar", { is_barred: true }, "is barred");
  const entries = [
    line("Lost every device?", "A link signs them in again.", button("Make a link", rescue)),
    line(is_invited ? "Invited" : "Not invited", "It counts while the site is closed.", invitation),
    line(is_barred ? "Barred" : "Not barred", "A bar puts them out at once.", bar),
  ];
  openDialog(name, h("ul", { class: "entries" }, entries));
}

// Games

/** @param {import("../server").GamesInPlay} answer */
function drawGames({ games }) {
  const entries = games.map((game) => {
    const close = button("Close", () => openCloseGame(game));
    close.ariaLabel = `Close ${game.title}`;
    const kind = game.is_tournament && h("span", { class: "tag" }, "Tournament");
    return line([h("bdi", {}, game.title), " ", kind], game.people.join(", "), close);
  });
  const none = !games.length && h("li", { class: "muted small" }, "Nobody is playing just now.");
  const other = line(
    "Another game",
    "Close it by its link.",
    button("Close", () => openCloseGame()),
  );
  return h("ul", { class: "entries" }, none, entries, other);
}

/** @param {Game} [game] Without one, it asks for a link. */
function openCloseGame(game) {
  const input = h("input", { name: "link", required: true, autocomplete: "off", autofocus: true });
  const content = [
    !game && h("label", { class: "field" }, "The game's link", input),
    h("p", {}, "It ends at once, and for good. The deals that have ended are kept."),
  ];
  confirm(`Close ${game?.title ?? "a game"}?`, content, danger("Close the game"), () => {
    const id = input.value.match(/\/(?:t|tournament)\/(\w+)/)?.[1] ?? input.value.trim();
    return decide("games/close", { game: game?.key ?? id }, "The game is closed.");
  });
}

/** @param {string} label */
function danger(label) {
  return h("button", { class: "danger" }, label);
}

search.oninput = onlyBarred.onchange = loadProfiles;
for (const load of [loadAccess, loadProfiles, loadGames, panel("disk", drawDisk)]) load();
