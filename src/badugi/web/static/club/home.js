// A club's page: its games, kept up to date while the page is in view, and its results.
import { byId, h, update } from "../dom.js";
import { mountResults } from "../season/club-results.js";
import { keepFresh } from "../waiting.js";
import { countOf } from "../words.js";
import { offerCalendar } from "./calendar.js";
import { askClub, inviteButton } from "./common.js";
import { gamePanels } from "./games.js";

/** @typedef {import("../server").OwnClub} OwnClub */

const REFRESH_SECONDS = 10;

/** @type {string[]} The ids of the games that were on, when it was last asked. */
let wereOn = [];

async function refresh() {
  /** @type {[OwnClub, import("../server").ClubGames]} */
  const [club, games] = await Promise.all([askClub(), askClub("/games")]);
  const { name, members, is_organiser, time_zone } = club;
  update(byId("heading"), [name, members, is_organiser], () => heading(club));
  update(byId("games"), [games, is_organiser, time_zone], () => gamePanels(club, games, refresh));
  const areOn = games.running.map((game) => game.id);
  if (wereOn.some((id) => !areOn.includes(id))) mountResults(byId("results"));
  wereOn = areOn;
}

/** @param {OwnClub} club */
function heading({ id, name, members, is_organiser }) {
  const about = `${countOf(members, "member")}${is_organiser ? " · you organise it" : ""}`;
  return [
    h("div", {}, h("h1", {}, h("bdi", {}, name)), h("p", {}, about)),
    h(
      "div",
      { class: "row" },
      h("a", { class: "button", href: `/club/${id}/members` }, "Members"),
      h("button", { onclick: offerCalendar }, "Calendar"),
      is_organiser && inviteButton(),
    ),
  ];
}

keepFresh(refresh, REFRESH_SECONDS, byId("trouble"));
mountResults(byId("results"));
