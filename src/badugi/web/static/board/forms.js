// Changing the spot by hand: the table, each stack, the line and the cards.
import { byId, closeDialog, fill, h, openDialog } from "../dom.js";
import { cardField } from "../review/deck.js";
import { once } from "../waiting.js";
import { vocabulary } from "../words.js";
import { UNSOLVED, unsized, withHand, withLine } from "./address.js";
import { liveSeats } from "./figures.js";
import { nearest, presetAt } from "./presets.js";

/** @typedef {import("../server").BoardSpot} Spot */
/** @typedef {import("./address.js").Go} Go */

const players = byId("players", HTMLSelectElement);
const limit = byId("limit", HTMLSelectElement);
const stacks = byId("stacks", HTMLInputElement);
const ante = byId("ante", HTMLInputElement);

/** A place for the reason why a field was refused. */
export function faultLine() {
  return h("p", { class: "notice error", role: "alert" });
}

/** @param {string[][]} pairs Each a value and its text. */
function options(pairs, chosen = "") {
  return pairs.map(([value, text]) => h("option", { value, selected: value === chosen }, text));
}

/** @param {Spot} spot */
export function drawTable(spot) {
  const depths = new Set(spot.seats.map((seat) => seat.began_with));
  players.value = String(spot.seats.length);
  limit.value = spot.limit;
  stacks.value = depths.size > 1 ? "" : spot.seats[0].began_with;
  ante.value = spot.ante;
  for (const field of [players, limit, stacks, ante]) field.ariaInvalid = null;
}

/**
 * The spot with other stacks or another ante. A preset's raises take the sizes that suit them.
 * @param {Spot} spot
 * @param {import("./address.js").Query} changes
 */
function withChips(spot, changes) {
  const isPreset = presetAt(spot) && spot.steps.length === spot.line.length;
  const line = isPreset ? spot.line.map(unsized).join("-") : spot.address.line;
  return { ...spot.address, line, at: String(spot.line.length), ...UNSOLVED, ...changes };
}

/**
 * @param {() => Spot | undefined} current
 * @param {Go} go
 */
export function watchTable(current, go) {
  const sizes = Object.keys(vocabulary.positions).map((count) => [count, count]);
  fill(players, options(sizes));
  fill(limit, options(Object.entries(vocabulary.limits)));
  const fault = byId("table-fault");

  /**
   * @param {HTMLInputElement | HTMLSelectElement} field
   * @param {(spot: Spot) => Promise<boolean>} change
   */
  function watch(field, change) {
    field.onchange = async () => {
      const spot = current();
      if (!spot || (await change(spot))) return;
      if (field instanceof HTMLSelectElement) drawTable(spot);
      field.ariaInvalid = String(fault.hasChildNodes());
    };
  }

  // No line fits a table of another size, but the same kind of preset may.
  watch(players, async (spot) => {
    const hand = spot.hand?.cards.join("") ?? "";
    const table = { limit: spot.limit, stacks: stacks.value, ante: spot.ante, hand };
    if (!(await go({ ...table, players: players.value }, fault))) return false;
    const [now, kind] = [current() ?? spot, presetAt(spot)?.kind];
    const alike = now.presets.filter((preset) => preset.kind === kind && kind !== "open");
    return !alike.length || go(withLine(now, nearest(alike, {}).line.join("-")), fault);
  });
  watch(limit, (spot) => {
    const line = spot.steps.map((step) => unsized(step.word)).join("-");
    return go(withChips(spot, { limit: limit.value, line }), fault);
  });
  watch(stacks, (spot) => go(withChips(spot, { stacks: stacks.value || " " }), fault));
  watch(ante, (spot) => go(withChips(spot, { ante: ante.value }), fault));
  byId("table").onsubmit = (event) => event.preventDefault();
}

/**
 * A form in a dialog, which closes once the spot that it makes is shown.
 * @param {() => import("./address.js").Query} read
 * @param {Go} go
 * @param {HTMLElement[]} fields
 * @param {...HTMLElement} buttons
 */
function form(read, go, fields, ...buttons) {
  const fault = faultLine();
  const onsubmit = once(async () => (await go(read(), fault)) && closeDialog());
  const [first, ...others] = fields;
  const row = h("div", { class: "row" }, buttons);
  return h("form", { class: "stack", onsubmit }, first, fault, others, row);
}

/**
 * @param {Spot} spot
 * @param {Go} go
 */
export function openEditor(spot, go) {
  const each = spot.seats.map(({ began_with }) =>
    h("input", {
      value: began_with,
      inputmode: "decimal",
      maxlength: 20,
      pattern: "[^,\\s]+",
      required: true,
    }),
  );
  const labelled = each.map((input, seat) =>
    h("label", { class: "field" }, spot.seats[seat].name, input),
  );
  const typed = { autocapitalize: "off", spellcheck: "false", maxlength: 2000, rows: 3 };
  const line = h("textarea", typed, spot.line.join(" "));
  const hint = "Its words are fold, check, call, bet, raise, all-in, pat and draw 1 to draw 4.";
  const example = spot.limit === "fixed" ? "" : " A bet may have an amount: raise 2.5.";
  const legend = h("legend", {}, "Stacks at the start, in big blinds");
  openDialog(
    "Stacks and line",
    form(
      () => withChips(spot, { stacks: each.map((input) => input.value).join(",") }),
      go,
      [h("fieldset", { class: "stacks" }, legend, labelled)],
      h("button", {}, "Set the stacks"),
    ),
    form(
      () => withLine(spot, line.value),
      go,
      [
        h("label", { class: "field" }, "Line", line),
        h("p", { class: "small muted" }, hint, example),
      ],
      h("button", {}, "Follow the line"),
    ),
  );
}

/**
 * @param {Spot} spot
 * @param {Go} go
 */
export function openCards(spot, go) {
  const value = spot.hand?.cards.join(" ");
  const cards = cardField("Cards, or the ranks that play", { name: "cards", count: 4, value });
  const seats = liveSeats(spot).map((seat) => [String(seat), spot.seats[seat].name]);
  const anyone = ["", "Whoever is to act"];
  const holder = h("select", {}, options([anyone, ...seats], spot.address.seat));
  const typed = () => cards.querySelector("input")?.value.replaceAll("_", " ") ?? "";
  const remove = once(async () => (await go(withHand(spot, "", ""))) && closeDialog());
  openDialog(
    "Choose a hand",
    form(
      () => withHand(spot, typed(), holder.value),
      go,
      [cards, h("label", { class: "field" }, "Held by", holder)],
      h("button", { class: "primary" }, "Show this hand"),
      h("button", { type: "button", hidden: !spot.hand, onclick: () => remove() }, "No hand"),
    ),
  );
}
