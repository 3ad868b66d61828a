// The page on which a tournament is hosted, by anyone or for a club.
import { askClub, clubId } from "../club/common.js";
import { addClubGame, timeFields, whoMayCome } from "../club/new-game.js";
import { api, byId, fill, h } from "../dom.js";
import { remember } from "../memory.js";
import { ownName } from "../menu.js";
import {
  amount,
  CLOCKS,
  choice,
  nameField,
  offer,
  opennessFields,
  readOpenness,
  USUAL,
} from "../room/forms.js";
import { leaveFor } from "../waiting.js";
import { capital } from "../words.js";
import { planFields, prizesField, readPrizes, readWanted } from "./plan-fields.js";
import { runPlanForm } from "./plan-form.js";

/** @typedef {import("../server").NewTournament} NewTournament */
/** @typedef {import("../room/forms.js").Choices} Choices */

/** @type {Choices} */
const STARTS = [
  ["host", "When I say"],
  ["now", "Now"],
  ["full", "When it is full"],
  ["time", "At a time"],
];
/** @type {Choices} */
const REENTRIES = [0, 1, 2, 3, 5, 10].map((most) => [most, most ? `${most} each` : "None"]);

/**
 * @param {FormData} data
 * @param {import("./schedule-editor.js").ScheduleEditor} editor
 */
async function create(data, editor) {
  const numberOrNull = (/** @type {string} */ name) =>
    data.get(name) ? Number(data.get(name)) : null;
  /** @type {NewTournament} */
  const body = {
    ...readWanted(data),
    ...readOpenness(data),
    name: String(data.get("name") ?? ownName()),
    title: String(data.get("title")),
    schedule: editor.isEdited ? await editor.settled() : null,
    start: startOf(data),
    plays: data.has("plays"),
    bots: Number(data.get("bots")),
    bot_level: String(data.get("bot_level") ?? "") || null,
    late_entry: data.get("late_entry") === "yes",
    reentries: Number(data.get("reentries")),
    entries_close_after: numberOrNull("closes"),
    prizes: readPrizes(data),
    clock: numberOrNull("clock"),
  };
  /** @type {{ id: string | null }} */
  const { id } = await (club
    ? addClubGame(data, { tournament: body })
    : api("/api/tournaments", { body }));
  remember("name", body.name);
  const page = body.start === "now" && body.plays ? `/t/${id}` : `/tournament/${id}`;
  await leaveFor(id ? page : `/club/${clubId}`);
}

/** @param {FormData} data */
function startOf(data) {
  const start = /** @type {"host" | "now" | "full" | "time"} */ (data.get("start"));
  if (start !== "time") return start;
  // A club's time is on its own clocks, so it is sent beside the tournament.
  return club ? undefined : Math.round(Date.parse(String(data.get("time"))) / 1000);
}

function offerWhatApplies() {
  const data = new FormData(form);
  offer(timeField, data.get("start") === "time");
  offer(playsField, !club || data.get("start") !== "time");
  offer(closesField, data.get("late_entry") === "yes" || Number(data.get("reentries")) > 0);
}

/** @type {import("../server").OwnClub | null} */
const club = clubId ? await askClub() : null;
/** @type {Record<string, string>} */
const levels = await api("/api/levels");
/** @type {Choices} */
const botLevels = Object.keys(levels).map((level) => [level, capital(level)]);
const time = h("input", { type: "datetime-local", name: "time", required: true });
const timeField = club
  ? timeFields(club)
  : h("label", { class: "field whole" }, "Date and time", time);
const closes = h("input", {
  type: "number",
  name: "closes",
  min: 1,
  placeholder: "A third of the way",
});
const closesField = h("label", { class: "field whole" }, "Entries close after level", closes);
const plays = h("input", { type: "checkbox", name: "plays", checked: true });
const playsField = h("label", { class: "row whole" }, plays, "I play too");
const clockField = choice("Time to act", "clock", [["", "30 s with friends"], ...CLOCKS], "");
clockField.classList.add("whole");
const startsField = choice("Starts", "start", STARTS, club ? "time" : "host");
startsField.classList.toggle("whole", club !== null);
const yourName = nameField();
yourName.querySelector("input")?.removeAttribute("autofocus");

if (club) {
  const back = h("a", { href: `/club/${club.id}` }, h("bdi", {}, club.name));
  fill(byId("heading"), h("div", {}, back, h("h1", {}, "Host a tournament")));
}
fill(
  byId("basics"),
  planFields("Most entrants"),
  amount("Bots among them", "bots", 0, 0),
  choice("Their level", "bot_level", [["", "Mixed"], ...botLevels], ""),
  !club && yourName,
  startsField,
  timeField,
  playsField,
  club ? whoMayCome() : opennessFields(USUAL),
);
fill(
  byId("options"),
  choice(
    "Late entry",
    "late_entry",
    [
      ["no", "No"],
      ["yes", "Yes"],
    ],
    "no",
  ),
  choice("Re-entries", "reentries", REENTRIES, 0),
  closesField,
  prizesField(),
  clockField,
);
const form = runPlanForm(create);
form.addEventListener("change", offerWhatApplies);
offerWhatApplies();
