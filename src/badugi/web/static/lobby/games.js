// The lobby: the games that are listed, kept up to date while the page is in view.
import { api, byId, h, update } from "../dom.js";
import { keepFresh } from "../waiting.js";
import { playersIn, stageOf, wayIn } from "./listed-game.js";

/** @typedef {import("../server").ListedGame} ListedGame */

const REFRESH_SECONDS = 5;
const MOST_DOTS = 8;
const HEADINGS = { table: "Tables", tournament: "Tournaments" };

async function refresh() {
  /** @type {import("../server").ListedGames} */
  const { games } = await api("/api/lobby");
  update(byId("games"), games, () => (games.length ? panelsOf(games) : nothingListed()));
}

function nothingListed() {
  const advice = "When you host a table or a tournament, tick “List it in the lobby”.";
  const words = [h("h2", {}, "No game is listed now"), h("p", { class: "muted" }, advice)];
  return h("section", { class: "panel stack empty", "--gap": "6px" }, words);
}

/** @param {ListedGame[]} games */
function panelsOf(games) {
  return Object.entries(HEADINGS).map(([kind, heading]) => {
    const rows = games.filter((game) => game.kind === kind).map(rowOf);
    const list = h("ul", { class: "entries" }, rows);
    return rows.length > 0 && h("section", { class: "panel" }, h("h2", {}, heading), list);
  });
}

/** @param {ListedGame} game */
function rowOf(game) {
  const { title, stakes, host } = game;
  const tag = game.guest_bots && h("span", { class: "tag" }, "guest bots allowed");
  const about = [title === stakes ? "Hosted by " : `${stakes} · hosted by `, h("bdi", {}, host)];
  return h(
    "li",
    {},
    h(
      "p",
      {},
      h("b", {}, h("bdi", {}, title), " ", tag),
      h("span", { class: "muted small" }, about),
    ),
    h("p", { class: "seats small" }, pictureOfSeats(game), h("span", {}, playersIn(game))),
    h("p", { class: "muted small" }, stageOf(game)),
    wayIn(game),
  );
}

/** @param {ListedGame} game */
function pictureOfSeats({ seats, players, bots }) {
  const people = players - bots;
  if (seats > MOST_DOTS) {
    return h("span", { class: "fill bar", "--people": people / seats, "--taken": players / seats });
  }
  const dots = Array.from({ length: seats }, (_, at) =>
    h("i", { class: at < people ? "person" : at < players ? "bot" : null }),
  );
  return h("span", { class: "fill" }, dots);
}

keepFresh(refresh, REFRESH_SECONDS, byId("trouble"));
