// The organiser's dialog for the result of a game that was played with real cards.
import { askClub } from "../club/common.js";
import { closeButton, closeDialog, fill, h, openDialog } from "../dom.js";
import { button } from "../entries.js";
import { form, inputField, titleField } from "../room/forms.js";
import { latest } from "../waiting.js";
import { signed } from "../words.js";
import { kindButtons } from "./parts.js";

const FIRST_ROWS = 4;

/**
 * @param {import("./parts.js").Club} club
 * @param {() => void} onAdded
 */
export function openResultForm(club, onAdded) {
  /** @type {import("./parts.js").Kind} */
  let kind = "tournament";
  /** @type {ReturnType<typeof playerRow>[]} */
  let rows = [];
  const [kinds, list] = [h("div", { class: "segments" }), h("div", { class: "stack typed" })];
  const [members, hint] = [h("datalist", { id: "members" }), h("p", { class: "muted small" })];
  const count = { type: "number", inputmode: "decimal" };
  const entries = inputField("Entries", {
    ...count,
    name: "entries",
    min: 2,
    placeholder: "As listed",
  });
  const blind = inputField("Big blind", { ...count, name: "big_blind", step: "any", value: 1 });

  const ask = latest(members, () => fill(members));
  const suggest = (/** @type {string} */ name) =>
    ask(async (signal) => {
      /** @type {{ members: { name: string }[] }} */
      const found = await askClub(`/members?${new URLSearchParams({ name })}`, { signal });
      fill(
        members,
        found.members.map((member) => h("option", { value: member.name })),
      );
    });
  const filledRows = () => rows.filter((row) => row.name.value.trim() || row.won.value);

  function addRow() {
    const place = Math.max(rows.length, ...rows.map((row) => Number(row.place.value))) + 1;
    const row = playerRow(place, suggest, () => {
      rows = rows.filter((other) => other !== row);
      row.node.remove();
      render();
    });
    rows.push(row);
    list.append(row.node);
    render();
    return row;
  }

  function render() {
    const isCash = kind === "cash";
    for (const node of [entries, ...rows.map((row) => row.place)]) node.hidden = isCash;
    for (const node of [blind, ...rows.map((row) => row.won)]) node.hidden = !isCash;
    const sum = signed(rows.reduce((total, row) => total + Number(row.won.value), 0));
    const advice = isCash
      ? `Write a loss with a minus sign. The sums come to ${sum}.`
      : "Those who tie have the same place.";
    fill(hint, `${advice} A name that is no member's counts as a player with no profile.`);
  }

  /** @param {import("./parts.js").Kind} chosen */
  function choose(chosen) {
    kind = chosen;
    fill(kinds, kindButtons(kind, choose));
    render();
  }

  const day = { type: "date", name: "day", required: true, value: club.today, max: club.today };
  const fields = form(
    add,
    kinds,
    titleField("Name of the game", ""),
    h("div", { class: "pair" }, inputField("Date", day), entries, blind),
    list,
    members,
    button("Another player", () => addRow().name.focus()),
    hint,
    h("button", { class: "primary" }, "Add the result"),
  );
  fields.oninput = render;
  fields.noValidate = true; // a hidden field must not hold it up

  /** @param {FormData} data */
  async function add(data) {
    const { title, day, entries, big_blind } = Object.fromEntries(data);
    const isCash = kind === "cash";
    const lines = filledRows().map((row) => ({
      name: row.name.value,
      ...(isCash ? { won: numberIn(row.won.value) } : { place: numberIn(row.place.value) }),
    }));
    const size = isCash ? { big_blind: numberIn(big_blind) } : { entries: numberIn(entries) };
    await askClub("/results", { body: { kind, title, day, lines, ...size } });
    closeDialog();
    onAdded();
  }

  while (rows.length < FIRST_ROWS) addRow();
  choose(kind);
  suggest("");
  openDialog("A game with real cards", fields);
}

/** @param {FormDataEntryValue} typed */
function numberIn(typed) {
  return typed === "" ? null : Number(typed);
}

/**
 * @param {number} nth
 * @param {(typed: string) => void} suggest
 * @param {() => void} remove
 */
function playerRow(nth, suggest, remove) {
  const named = (/** @type {string} */ label) => ({ "aria-label": label, placeholder: label });
  const place = h("input", { ...named("Place"), type: "number", min: 1, value: nth });
  const name = h("input", { ...named("Player"), list: "members", autocomplete: "off" });
  const won = h("input", { ...named("Won"), type: "number", step: "any" });
  name.oninput = () => suggest(name.value);
  const node = h("div", {}, place, name, won, closeButton("Remove this player", remove));
  return { node, place, name, won };
}
