// The front page: play now, host a game, or go back to a table.
import { cardFace } from "../cards.js";
import { api, byId, fill, h, openDialog } from "../dom.js";
import { recall, remember } from "../memory.js";
import { ownName, profileName } from "../menu.js";
import { STATUS_NAMES } from "../tournament/figures.js";
import { leaveFor } from "../waiting.js";
import { countOf, gain, ordinal } from "../words.js";
import {
  choice,
  form,
  LIMITS,
  levelField,
  nameField,
  opennessFields,
  readOpenness,
  readSettings,
  SEATS,
  settingsFields,
  USUAL,
} from "./forms.js";

const FORMATS = { cash: "Cash", sitAndGo: "Sit-and-go" };
/** @typedef {keyof typeof FORMATS} Format */

/** @param {import("../server").NewTable} body */
async function create(body) {
  /** @type {import("../server").CreatedTable} */
  const { id } = await api("/api/tables", { body });
  if (!body.start) remember("name", body.name);
  await leaveFor(`/t/${id}`);
}

/** @param {FormData} data */
function playCashGame(data) {
  const settings = readSettings(data, { ...USUAL, fast: recall("fast", false) });
  const level = String(data.get("level"));
  remember("quick", { limit: settings.limit, seats: settings.seats, level });
  const bots = Array(settings.seats - 1).fill(level);
  return create({ name: ownName("Guest"), settings, bots, start: true });
}

/** @param {FormData} data */
async function playSitAndGo(data) {
  const { limit, seats } = readSettings(data, USUAL);
  remember("sit-and-go", { limit, seats });
  const body = { name: ownName("Guest"), limit, seats, fast: recall("fast", false) };
  /** @type {import("../server").CreatedTable} */
  const { id } = await api("/api/sit-and-go", { body });
  await leaveFor(`/t/${id}`);
}

/** @param {FormData} data */
function host(data) {
  const name = String(data.get("name"));
  const settings = readSettings(data, USUAL);
  remember("hosted", settings);
  return create({ name, settings: { ...settings, ...readOpenness(data) } });
}

async function showOwnClubs() {
  if (!profileName()) return;
  /** @type {import("../server").OwnClubs} */
  const { clubs } = await api("/api/clubs");
  const tiles = clubs.map(({ id, name, members }) => {
    const words = [h("b", {}, h("bdi", {}, name)), h("span", {}, countOf(members, "member"))];
    return h("a", { class: "panel", href: `/club/${id}` }, words);
  });
  fill(byId("clubs"), tiles);
  byId("your-clubs").hidden = !clubs.length;
}

async function showOwnTables() {
  /** @type {import("../server").OwnTables} */
  const { tables } = await api("/api/tables");
  fill(byId("tables"), tables.map(tileOf));
  byId("yours").hidden = !tables.length;
}

async function mentionLobby() {
  /** @type {import("../server").ListedGames} */
  const { games } = await api("/api/lobby");
  byId("lobby").textContent = `Lobby: ${countOf(games.length, "game")}`;
  byId("lobby").hidden = !games.length;
}

/** @param {import("../server").OwnTable} table */
function tileOf({ id, name, others, net, ended, tournament }) {
  const who = others.length ? `With ${others.join(", ")}` : "Nobody else is seated";
  const about = tournament ? standingIn(tournament) : `${ended ? "Ended. " : ""}${who}`;
  const title = h("b", { class: "row spread" }, h("bdi", {}, name), !tournament && gain(net));
  const isAtTable = !tournament || (tournament.status === "running" && tournament.is_in);
  const href = isAtTable ? `/t/${id}` : `/tournament/${id}`;
  return h("a", { class: "panel", href }, title, h("span", {}, about));
}

/** @param {NonNullable<import("../server").OwnTable["tournament"]>} tournament */
function standingIn({ status, entries, place, is_in }) {
  if (place) return `You finished ${ordinal(place)} of ${entries}`;
  if (status === "running" && is_in) return "You are still in";
  return `${STATUS_NAMES[status]}, with ${countOf(entries, "entrant")}`;
}

/**
 * The form of "Play now".
 * @param {(data: FormData) => unknown} play
 * @param {{ limit: string, seats: number }} last What was chosen the last time.
 * @param {HTMLElement[]} bots What is said of the bots.
 */
function quickForm(play, last, bots) {
  const fields = h(
    "div",
    { class: "fields three" },
    choice("Limit", "limit", LIMITS, last.limit),
    choice("Players", "seats", SEATS, last.seats),
    bots,
  );
  return form(play, fields, h("button", { class: "primary large" }, "Play now"));
}

function mixedBots() {
  const field = choice("Bots", "level", [["", "Mixed"]], "");
  field.lastElementChild?.setAttribute("disabled", "");
  const about = "The last with chips wins. 10 to 15 minutes.";
  return [field, h("p", { class: "muted small about" }, about)];
}

/** @param {Format} chosen */
function showFormat(chosen) {
  remember("format", chosen);
  for (const { format, tab } of tabs) {
    tab.ariaPressed = String(format === chosen);
    forms[format].remove();
  }
  byId("quick").append(forms[chosen]);
}

fill(
  byId("fan"),
  ["As", "2h", "3d", "4c"].map((card) => cardFace(card)),
);
byId("host").onclick = () => {
  const submit = h("button", { class: "primary large" }, "Create the table");
  openDialog(
    "Host a game",
    form(
      host,
      nameField(),
      settingsFields({ ...USUAL, ...recall("hosted", {}) }),
      opennessFields(USUAL),
      submit,
    ),
  );
};
addEventListener("pageshow", showOwnTables);
addEventListener("pageshow", showOwnClubs);
addEventListener("pageshow", mentionLobby);

const cash = recall("quick", { limit: "fixed", seats: 4, level: "medium" });
const sitAndGo = recall("sit-and-go", { limit: "fixed", seats: 6 });
const forms = {
  cash: quickForm(playCashGame, cash, await levelField(cash.level)),
  sitAndGo: quickForm(playSitAndGo, sitAndGo, mixedBots()),
};
const tabs = /** @type {Format[]} */ (Object.keys(FORMATS)).map((format) => {
  return { format, tab: h("button", { onclick: () => showFormat(format) }, FORMATS[format]) };
});
byId("formats").append(...tabs.map(({ tab }) => tab));
showFormat(recall("format", /** @type {Format} */ ("cash")));
