// A club's past results, the latest first, and the dialog that shows one in full.
import { askClub } from "../club/common.js";
import { closeDialog, fill, h, openDialog } from "../dom.js";
import { latest, once } from "../waiting.js";
import { capital, chips, countOf, day, moment, ordinal, signed } from "../words.js";
import { peopleTable, SCORE_NAMES, scoreOf } from "./parts.js";
import { openResultForm } from "./result-form.js";

/**
 * @typedef {import("./parts.js").Club} Club
 * @typedef {import("../server").ClubResult} Result
 */

/**
 * A panel that fills itself.
 * @param {Club} club
 * @param {() => void} onChange Called when the organiser has changed what the standings count.
 * @param {number} [season] Left out, it lists all the club's results.
 */
export function resultList(club, onChange, season) {
  const [list, body] = [h("ul", { class: "results" }), h("div", { class: "stack" })];
  const query = season ? `season=${season}&` : "";
  const ask = latest(body);

  /**
   * @param {number} skip
   * @param {AbortSignal} [signal]
   */
  async function load(skip, signal) {
    /** @type {import("../server").ClubResults} */
    const { results, has_more } = await askClub(`/results?${query}skip=${skip}`, { signal });
    if (!skip) fill(list);
    list.append(...results.map((result) => resultRow(club, result, onChange)));
    const none = h("p", { class: "muted" }, "No game has a result yet.");
    fill(body, list.childElementCount ? list : none, has_more && more);
  }
  const more = h(
    "button",
    { onclick: once(() => load(list.childElementCount)) },
    "Earlier results",
  );
  const reload = () => ask((signal) => load(0, signal));
  const onclick = () =>
    openResultForm(club, () => {
      reload();
      onChange();
    });
  const add = club.is_organiser && h("button", { class: "small", onclick }, "Add a result");
  reload();
  const heading = h("div", { class: "row spread" }, h("h2", {}, "Results"), add);
  return h("section", { class: "panel stack" }, heading, body);
}

/**
 * @param {Club} club
 * @param {Result} result
 * @param {() => void} onChange
 * @returns {HTMLElement}
 */
function resultRow(club, result, onChange) {
  const url = `/results/${result.id}`;
  const strike = once(async (/** @type {boolean} */ is_struck) => {
    const changed = await askClub(`${url}/strike`, { body: { is_struck } });
    closeDialog();
    row.replaceWith(resultRow(club, changed, onChange));
    onChange();
  });
  const open = once(async () => openResult(await askClub(url), club.is_organiser ? strike : null));
  const best = result.lines.slice(0, 3).map(({ name, place, score }) => {
    const who = h("bdi", {}, name);
    return h("span", {}, place ? [`${ordinal(place)} `, who] : [who, ` ${signed(score)}`]);
  });
  const note = result.notes.at(-1);
  const row = h(
    "li",
    { class: result.is_struck ? "struck" : null },
    h(
      "button",
      { onclick: open },
      h("b", {}, result.title),
      h("span", { class: "muted small" }, about(result)),
      h("span", { class: "best small" }, best),
      note && h("span", { class: "note small" }, told(note)),
    ),
  );
  return row;
}

/**
 * @param {Result} result
 * @param {((isStruck: boolean) => void) | null} strike
 */
function openResult(result, strike) {
  const { kind, is_struck, lines } = result;
  const table = peopleTable(lines, (line) => line.place, {
    ...(lines[0]?.deals ? { Deals: (line) => chips(line.deals ?? 0) } : {}),
    [SCORE_NAMES[kind]]: (line) => scoreOf(kind, line.score),
  });
  const notes = result.notes.map((note) => h("p", { class: "note small" }, told(note)));
  const label = is_struck ? "Restore this result" : "Strike this result";
  openDialog(
    result.title,
    h("p", { class: "muted" }, about(result)),
    is_struck && h("p", { class: "notice" }, "This result is struck: it counts in no season."),
    table,
    notes.length > 0 && h("div", {}, notes),
    strike && h("button", { onclick: () => strike(!is_struck) }, label),
  );
}

/** @param {Result} result */
function about(result) {
  const { entries, people } = result;
  const size = entries ? `${chips(entries)} entries` : `Cash, ${countOf(people, "player")}`;
  return [day(result.day), size, result.is_by_hand && "real cards"].filter(Boolean).join(" · ");
}

/** @param {import("../server").ResultNote} note */
function told({ action, organiser, time }) {
  return [`${capital(action)} by `, h("bdi", {}, organiser), `, ${moment(1000 * time)}`];
}
