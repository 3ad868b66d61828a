// The study page. The address holds the line and the hand, so both can be shared.
import { api, byId, fill, h } from "../dom.js";
import { vocabulary } from "../words.js";
import { percent, SEATS } from "./figures.js";
import { gridKey, grids } from "./grid.js";
import { detail, ranges } from "./tables.js";

/** @typedef {import("../server").Chart} Chart */
/** @typedef {import("./grid.js").Showing} Showing */

/**
 * What each route answers.
 * @typedef {object} Answers
 * @property {import("../server").AboutSolver} about
 * @property {Chart} spot
 * @property {import("../server").CellHands} hands
 * @property {import("../server").FoundHand} find
 */

/** @type {[Showing, string][]} */
const VIEWS = [
  ["mix", "Actions"],
  ["values", "Values"],
  ["range1", "Button's range"],
  ["range0", "Big blind's"],
];
const typed = byId("hand", HTMLInputElement);

/** @type {Chart | undefined} */
let spot;
/** @type {import("../server").StudyLine[]} */
let questions = [];
/** @type {import("../server").FoundHand | null} */
let found = null;
/** @type {Showing} */
let showing = "mix";
let chosen = "";
/** @type {Record<string, AbortController>} */
const asking = {};

/**
 * Ask the server, and give up on the last question of the same kind.
 * @template {keyof Answers} Kind
 * @param {Kind} kind
 * @param {Record<string, string>} query
 * @param {string} faultId Where a refusal is shown.
 * @returns {Promise<Answers[Kind] | null>}
 */
async function ask(kind, query, faultId = "fault") {
  asking[kind]?.abort();
  asking[kind] = new AbortController();
  const { signal } = asking[kind];
  try {
    const answer = await api(`/api/solver/${kind}?${new URLSearchParams(query)}`, { signal });
    return signal.aborted ? null : answer;
  } catch (error) {
    if (!signal.aborted) fill(byId(faultId), /** @type {Error} */ (error).message);
    return null;
  }
}

/** @param {string[]} line */
function address(line) {
  const query = new URLSearchParams();
  if (line.length) query.set("line", line.join("-"));
  if (found) query.set("hand", found.cards.join("") || typed.value);
  return query.size ? `/solver?${query}` : "/solver";
}

/**
 * A real link, which is followed without loading the page again.
 * @param {string[]} line
 * @param {import("../dom.js").Attributes} attributes
 * @param {...import("../dom.js").Child} children
 */
function link(line, attributes, ...children) {
  const onclick = async (/** @type {MouseEvent} */ event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    history.pushState(null, "", address(line));
    await open(() => byId("heading").focus({ preventScroll: true }));
  };
  return h("a", { href: address(line), onclick, ...attributes }, ...children);
}

function drawQuestions() {
  const links = questions.map(({ title, line }) => {
    const current = line === spot?.line.join(" ") ? "true" : null;
    return link(line.split(" ").filter(Boolean), { "aria-current": current }, title);
  });
  fill(byId("questions"), links);
}

/** @param {Chart} spot */
function drawLine({ line, steps, heading, pot, reach, notes, all, actions, labels }) {
  const crumbs = steps.map(({ seat, round, drawing, label }, at) =>
    link(
      line.slice(0, at),
      { "data-action": line[at], title: "Go back to this choice" },
      h(
        "small",
        {},
        SEATS[seat],
        drawing && h("span", { class: "unseen" }, `, ${vocabulary.draws[round - 1]}`),
      ),
      label,
    ),
  );
  fill(byId("line"), crumbs);
  fill(byId("heading"), heading);
  const facts = [
    `Pot ${pot} big blinds`,
    line.length && `${percent(reach[0] * reach[1])} of deals`,
    all.snows !== null && `Snows ${percent(all.snows)} of non-badugis`,
    all.breaks !== null && `Breaks ${percent(all.breaks)} of badugis`,
  ];
  fill(byId("facts"), facts.filter(Boolean).join(" · "));
  fill(byId("notes"), ...(notes.length ? [notes.join(" ")] : []));
  const next = actions.map((action, at) =>
    link(
      [...line, action],
      { "data-action": action },
      h("b", {}, labels[at]),
      all.mix && h("span", {}, percent(all.mix[at])),
    ),
  );
  fill(byId("actions"), next);
}

function drawGrids() {
  if (!spot) return;
  const views = VIEWS.filter(([view]) => spot?.seat !== null || view.startsWith("range"));
  const shown = views.some(([view]) => view === showing) ? showing : views[0][0];
  const focused = document.activeElement?.closest("#grids, #views");
  const buttons = views.map(([view, name]) => {
    const onclick = () => {
      showing = view;
      drawGrids();
    };
    return h("button", { type: "button", "aria-pressed": view === shown, onclick }, name);
  });
  fill(byId("views"), buttons);
  fill(byId("grids"), grids(spot, shown, chosen, pick));
  fill(byId("key"), gridKey(shown));
  const pressed = focused?.querySelector("[aria-pressed=true]");
  if (pressed instanceof HTMLElement) pressed.focus({ preventScroll: true });
}

async function drawDetail() {
  const here = spot;
  if (!here) return;
  const panel = byId("detail");
  panel.ariaBusy = "true";
  const answer = await ask("hands", { line: here.line.join(" "), cell: chosen });
  if (!answer) return;
  fill(panel, detail(here, chosen, answer.hands, found?.cell === chosen ? found : null));
  panel.ariaBusy = "false";
  const row = panel.querySelector("[aria-current=true]");
  if (row instanceof HTMLElement) row.closest(".hands")?.scrollTo(0, row.offsetTop - 50);
}

/** @param {string} cell */
async function pick(cell) {
  chosen = cell;
  byId("detail").classList.add("pinned");
  drawGrids();
  await drawDetail();
}

/** @param {string} hand */
async function find(hand) {
  fill(byId("unfound"));
  found = hand.trim() ? await ask("find", { hand }, "unfound") : null;
}

/**
 * The cell that shows best what is at stake here: much held, and played in more than one way.
 * @param {Chart} spot
 */
function mostTelling({ cells, seat }) {
  const score = (/** @type {string} */ key) =>
    cells[key].shares[seat ?? 0] * (1.02 - Math.max(...(cells[key].mix ?? [1])));
  return Object.keys(cells).reduce((best, key) => (score(key) > score(best) ? key : best));
}

/** Show what the address says. */
async function open(onShown = () => {}) {
  const query = new URLSearchParams(location.search);
  const line = query.get("line") ?? "";
  typed.value = query.get("hand") ?? "";
  fill(byId("fault"));
  const [answer] = await Promise.all([ask("spot", { line, values: "0" }), find(typed.value)]);
  if (!answer && !byId("fault").textContent) return; // a newer question has been asked
  spot = answer ?? undefined;
  byId("spot").hidden = byId("study").hidden = !spot;
  drawQuestions();
  if (!spot) return;
  chosen = found?.cell ?? mostTelling(spot);
  byId("detail").classList.remove("pinned");
  drawLine(spot);
  drawGrids();
  fill(byId("ranges"), ranges(spot));
  onShown();
  const valued = await ask("spot", { line });
  if (!valued) return;
  spot = valued;
  if (showing === "values") drawGrids();
  await drawDetail();
}

byId("finder").addEventListener("submit", async (event) => {
  event.preventDefault();
  await find(typed.value);
  if (!spot) return;
  history.replaceState(null, "", address(spot.line));
  drawQuestions();
  drawLine(spot);
  if (found) await pick(found.cell);
});
addEventListener("popstate", () => open());

const [about] = await Promise.all([ask("about", {}), open()]);
if (about) {
  questions = about.questions;
  drawQuestions();
  fill(
    byId("model"),
    "Every figure is in the solver's model, where draws come from a fresh deck and discards are " +
      `forgotten. There, a perfect opponent wins ${about.mbb_per_deal?.toFixed(1)} thousandths ` +
      "of a big blind a deal from this strategy.",
  );
}
