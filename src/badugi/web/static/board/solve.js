// Solve from here: the two ranges to start from, and the solver's progress.
import { api, closeDialog, fill, h, openDialog } from "../dom.js";
import { latest } from "../waiting.js";
import { percent } from "../words.js";
import { search, UNSOLVED } from "./address.js";
import { frequency } from "./figures.js";
import { faultLine } from "./forms.js";

/** @typedef {import("../server").BoardSpot} Spot */
/** @typedef {import("./address.js").Query} Query */

const FIELDS = ["first_range", "second_range"];
const PLAYED = "played";

/**
 * Have the server solve what a query asks for, and tell of each step.
 * @param {Query} query
 * @param {AbortSignal} signal
 * @param {(progress: import("../server").SolveProgress) => void} tell
 */
export async function solve(query, signal, tell) {
  for (let beyond = 0, done = false; !done; ) {
    /** @type {import("../server").SolveProgress} */
    const progress = await api(`/api/board/solve?${search(query)}&beyond=${beyond}`, { signal });
    tell(progress);
    ({ iterations: beyond, done } = progress);
  }
}

/**
 * A bar that fills as the exploitability falls from the whole pot to the goal, and its figures.
 * @param {import("../server").SolveProgress} [progress]
 */
export function progressOf(progress) {
  if (!progress) return [h("progress", { "aria-label": "Solving" }), h("span", {}, "Solving…")];
  const { iterations, share_of_pot: share, goal } = progress;
  const value = Math.min(Math.max(Math.log(share || goal) / Math.log(goal), 0), 1);
  const words = `${iterations} iterations: exploitable by ${percent(share, 2)} of the pot`;
  return [h("progress", { value, "aria-label": "Solving" }), h("span", {}, words)];
}

/**
 * One seat's range: its text, and its classes of hand, each of which a tap takes out or puts back.
 * @param {Query} from
 * @param {number} nth
 * @param {string} name
 */
function rangeField(from, nth, name) {
  const typed = { maxlength: 400, autocomplete: "off", autocapitalize: "off", spellcheck: "false" };
  const input = h("input", { value: from[FIELDS[nth]] || PLAYED, oninput: look, ...typed });
  const [fault, bands] = [faultLine(), h("div", { class: "bands" })];
  const ask = latest(bands, (why) => {
    fill(fault, why);
    input.setCustomValidity(why);
    input.ariaInvalid = "true";
    for (const figure of bands.querySelectorAll("b")) fill(figure, "–");
  });

  function look() {
    ask(async (signal) => {
      const query = search({ ...from, [FIELDS[nth]]: input.value });
      /** @type {import("../server").RangePreview} */
      const preview = await api(`/api/board/range?${query}&nth=${nth}`, { signal });
      const focused = [...bands.children].findIndex((it) => it.contains(document.activeElement));
      fill(fault);
      input.setCustomValidity("");
      input.ariaInvalid = null;
      fill(bands, preview.bands.map(band));
      bands.children[focused]?.querySelector("input")?.focus();
    });
  }

  /** @param {import("../server").BandShare} band */
  function band({ name, share, without }) {
    const checked = !input.value.includes(without);
    const onchange = () => {
      const rest = input.value.replace(without, "").replace(/\s+/g, " ").trim() || PLAYED;
      input.value = box.checked ? rest : `${rest} ${without}`;
      look();
    };
    const box = h("input", { type: "checkbox", checked, onchange });
    return h("label", { "--share": share }, box, name, h("b", {}, frequency(share)));
  }

  look();
  const field = h("label", { class: "field" }, `${name}'s range`, input);
  return { input, node: h("div", { class: "stack" }, field, fault, bands) };
}

/**
 * @param {Spot} spot
 * @param {import("./address.js").Go} go
 */
export function openSolver(spot, go) {
  if (spot.unsolvable && !spot.solving) {
    const when = "The solver takes over in fixed limit, from the second round of betting on.";
    openDialog("Solve from here", h("p", {}, spot.unsolvable), h("p", { class: "muted" }, when));
    return;
  }
  const here = { ...UNSOLVED, solve: String(spot.line.length) };
  /** @type {Query} */
  const from = { ...spot.address, ...(!spot.solving && here) };
  const folds = spot.steps.slice(0, Number(from.solve)).filter(({ word }) => word === "fold");
  const left = spot.seats.filter((_, seat) => !folds.some((fold) => fold.seat === seat));
  const fields = left.map((seat, nth) => rangeField(from, nth, seat.name));
  const [fault, status] = [faultLine(), h("div", { class: "solving", role: "status" })];
  const run = latest(h("div"), (why) => {
    fill(status);
    fill(fault, why);
  });

  /** @param {SubmitEvent} event */
  function onsubmit(event) {
    event.preventDefault();
    /** @type {Query} */
    const query = { ...from };
    for (const [nth, { input }] of fields.entries()) {
      query[FIELDS[nth]] = input.value.trim() === PLAYED ? "" : input.value;
    }
    fill(fault);
    fill(status, progressOf());
    run(async (signal) => {
      await solve(query, signal, (progress) => fill(status, progressOf(progress)));
      if (await go(query, fault)) closeDialog();
    });
  }

  const forget = async () => (await go({ ...spot.address, ...UNSOLVED }, fault)) && closeDialog();
  const help =
    "“played” is what the strategy holds after this line. Untick hands to narrow it, or write a " +
    "range of your own as on the odds page: badugi:J, tri:7.";
  const dialog = openDialog(
    spot.solving ? "The ranges that were solved" : "Solve from here",
    h(
      "form",
      { class: "stack", onsubmit },
      h("p", { class: "small muted" }, help),
      h(
        "div",
        { class: "columns" },
        fields.map(({ node }) => node),
      ),
      fault,
      h(
        "div",
        { class: "row submit" },
        h("button", { class: "primary" }, "Solve"),
        spot.solving && h("button", { type: "button", onclick: forget }, "Drop this solution"),
        status,
      ),
    ),
  );
  dialog.classList.add("wide");
  dialog.addEventListener("close", () => run(() => {}));
}
