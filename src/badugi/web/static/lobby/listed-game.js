// What the lobby and a club's page say of a game.
import { h } from "../dom.js";
import { countOf, moment } from "../words.js";

/** @typedef {import("../server").ListedGame} ListedGame */

/** @param {ListedGame} game */
export function playersIn({ kind, status, seats, players, bots }) {
  const isShrinking = kind === "tournament" && status !== "waiting";
  const count = isShrinking ? `${players} left` : `${players} of ${seats}`;
  return bots ? `${count}, ${countOf(bots, "bot")}` : count;
}

/** @param {ListedGame} game */
export function stageOf({ status, starts_at, starts_when_full, players, is_awake }) {
  if (status === "paused") return "Paused";
  if (status === "running") return is_awake && players ? "Playing now" : "Nobody is playing now";
  if (starts_at) return moment(1000 * starts_at);
  return starts_when_full ? "Starts when it is full" : "Waiting to start";
}

/** @param {ListedGame} game */
export function wayIn({ id, kind, title, is_open }) {
  const [path, verb] = kind === "table" ? ["t", "Join"] : ["tournament", "Enter"];
  const label = is_open ? verb : "Watch";
  const look = is_open ? "button primary" : "button";
  return h("a", { class: look, href: `/${path}/${id}`, "aria-label": `${label} ${title}` }, label);
}
