// What a club adds to the forms on which any game is hosted: a time, a repeat, and who may come.
import { closeDialog, fill, h, openDialog } from "../dom.js";
import { ownName } from "../menu.js";
import {
  choice,
  form,
  offer,
  opennessFields,
  readOpenness,
  readSettings,
  settingsFields,
  USUAL,
} from "../room/forms.js";
import { leaveFor } from "../waiting.js";
import { askClub, zoneName } from "./common.js";

/** @typedef {import("../server").OwnClub} OwnClub */
/** @typedef {import("../server").NewClubGame} NewClubGame */

const NTH = ["first", "second", "third", "fourth"];

/**
 * A date and time on the club's clocks, and the ways in which that date can repeat.
 * @param {OwnClub} club
 */
export function timeFields({ time_zone }) {
  const time = h("input", { type: "datetime-local", name: "time", required: true });
  const repeats = h("div");
  const offerRepeats = () => {
    const chosen = repeats.querySelector("select")?.value ?? "never";
    fill(repeats, choice("Repeats", "repeat", repeatsOf(time.value), chosen));
  };
  time.addEventListener("change", offerRepeats);
  offerRepeats();
  const field = h("label", { class: "field" }, `Date and time, in ${zoneName(time_zone)}`, time);
  return h("div", { class: "stack whole", "--gap": "10px" }, field, repeats);
}

/**
 * @param {string} time Such as 2027-01-08T19:30, or nothing.
 * @returns {import("../room/forms.js").Choices}
 */
function repeatsOf(time) {
  const date = new Date(`${time.slice(0, 10)}T12:00`);
  const isKnown = !Number.isNaN(date.getTime());
  const weekday = isKnown ? date.toLocaleString("en", { weekday: "long" }) : "week";
  const nth = NTH[Math.floor((date.getDate() - 1) / 7)];
  const weekLater = new Date(date.getFullYear(), date.getMonth(), date.getDate() + 7);
  const isLast = weekLater.getMonth() !== date.getMonth();
  const names = {
    never: "Never",
    weekly: `Every ${weekday}`,
    fortnightly: `Every other ${weekday}`,
    monthly: isKnown ? nth && `The ${nth} ${weekday} of each month` : "Every month",
    monthly_last: isKnown && isLast ? `The last ${weekday} of each month` : "",
  };
  return Object.entries(names).filter(([, name]) => name);
}

/** Only a game that is not for members alone can be listed, or take guest bots. */
export function whoMayCome() {
  /** @type {import("../room/forms.js").Choices} */
  const choices = [
    ["members", "Members only"],
    ["anyone", "Anyone with the game's link"],
  ];
  const who = choice("Who may come", "who", choices, "members");
  const openness = opennessFields(USUAL);
  offer(openness, false);
  who.onchange = () => offer(openness, who.querySelector("select")?.value === "anyone");
  return h("div", { class: "stack whole", "--gap": "10px" }, who, openness);
}

/**
 * @param {FormData} data With the fields above.
 * @param {Pick<NewClubGame, "table" | "tournament">} game
 * @returns {Promise<import("../server").AddedGame>}
 */
export function addClubGame(data, game) {
  const when = data.has("time") && { starts: data.get("time"), repeat: data.get("repeat") };
  const body = { ...game, ...when, members_only: data.get("who") === "members" };
  return askClub("/games", { body });
}

/**
 * @param {OwnClub} club
 * @param {() => unknown} refresh
 */
export function openNewTable(club, refresh) {
  /** @param {FormData} data */
  async function create(data) {
    const settings = { ...readSettings(data, USUAL), ...readOpenness(data) };
    const { id } = await addClubGame(data, { table: { name: ownName(), settings } });
    if (id) return leaveFor(`/t/${id}`);
    closeDialog();
    return refresh();
  }
  /** @type {import("../room/forms.js").Choices} */
  const choices = [
    ["now", "Now"],
    ["time", "At a time"],
  ];
  const starts = choice("Starts", "start", choices, "now");
  const time = timeFields(club);
  offer(time, false);
  starts.onchange = () => offer(time, starts.querySelector("select")?.value === "time");
  const submit = h("button", { class: "primary large" }, "Create the table");
  const fields = [settingsFields(USUAL), starts, time, whoMayCome()];
  openDialog("A table for the club", form(create, fields, submit));
}
