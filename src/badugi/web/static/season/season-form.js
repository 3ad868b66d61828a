// The organiser's dialog for a season's name and dates.
import { askClub, clubId, zoneName } from "../club/common.js";
import { closeDialog, h, openDialog } from "../dom.js";
import { button, confirm } from "../entries.js";
import { form, inputField } from "../room/forms.js";
import { leaveFor } from "../waiting.js";

const LONGEST_NAME = 40;

/**
 * Make a season or, given one, change or delete it.
 * @param {import("./parts.js").Club} club
 * @param {() => void} onSaved
 * @param {import("./parts.js").Season} [season]
 */
export function openSeasonForm(club, onSaved, season) {
  const url = `/seasons${season ? `/${season.id}` : ""}`;
  const shown = season ?? { name: "", first_day: club.today, last_day: endOfYearFrom(club.today) };
  const date = { type: "date", required: true };
  const remove = () =>
    confirm(
      "Delete this season?",
      [h("p", {}, "Its results stay with the club.")],
      h("button", { class: "danger" }, "Delete"),
      () => askClub(`${url}/delete`, { body: {} }).then(() => leaveFor(`/club/${clubId}`)),
    );
  /** @param {FormData} data */
  async function save(data) {
    await askClub(url, { body: Object.fromEntries(data) });
    closeDialog();
    onSaved();
  }
  const fields = form(
    save,
    inputField("Name", {
      name: "name",
      required: true,
      maxlength: LONGEST_NAME,
      value: shown.name,
    }),
    h(
      "div",
      { class: "pair" },
      inputField("First day", { ...date, name: "first_day", value: shown.first_day }),
      inputField("Last day", { ...date, name: "last_day", value: shown.last_day }),
    ),
    h(
      "p",
      { class: "muted small" },
      `It counts every game of the club that begins on these days, past ones too, by the clock of ${zoneName(club.time_zone)}.`,
    ),
    h("button", { class: "primary" }, season ? "Save" : "Start the season"),
    season && button("Delete this season", remove),
  );
  openDialog(season ? "Change the season" : "A new season", fields);
}

/** @param {string} first Such as "2027-03-31". */
function endOfYearFrom(first) {
  const [year, month, day] = first.split("-").map(Number);
  return new Date(Date.UTC(year + 1, month - 1, day - 1)).toISOString().slice(0, 10);
}
