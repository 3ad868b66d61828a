// The study page. The address holds the line, the hand and the view, so they can be shared.
import { api, byId, fill, h, reason } from "../dom.js";
import { latest, once } from "../waiting.js";
import { vocabulary } from "../words.js";
import { frequency, SEATS } from "./figures.js";
import { gridKey, grids } from "./grid.js";
import { detail, ownHand, ranges } from "./tables.js";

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
let hasValues = false;
const askDetail = latest(byId("detail"));
const askSpot = latest(byId("answer"), (why) => {
  spot = undefined;
  byId("answer").hidden = true;
  fill(byId("fault"), why);
  drawQuestions();
});

/**
 * @template {keyof Answers} Kind
 * @param {Kind} kind
 * @param {Record<string, string>} query
 * @param {AbortSignal} [signal]
 * @returns {Promise<Answers[Kind]>}
 */
function get(kind, query, signal) {
  return api(`/api/solver/${kind}?${new URLSearchParams(query)}`, { signal });
}

/**
 * This page's address, with some of its query changed. What is empty is left out.
 * @param {{ line?: string, hand?: string, view?: string }} changes
 */
function address(changes) {
  const all = { ...Object.fromEntries(new URLSearchParams(location.search)), ...changes };
  const query = String(new URLSearchParams(Object.entries(all).filter(([, value]) => value)));
  return query ? `/solver?${query}` : "/solver";
}

const follow = once((/** @type {string} */ href) => {
  if (href !== address({})) history.pushState(null, "", href);
  open(() => {
    byId("heading").focus({ preventScroll: true });
    byId("own").scrollIntoView({ block: "nearest" });
  });
});

/**
 * A real link, which is followed without loading the page again.
 * @param {string[]} line
 * @param {import("../dom.js").Attributes} attributes
 * @param {...import("../dom.js").Child} children
 */
function link(line, attributes, ...children) {
  const href = address({ line: line.join("-") });
  const onclick = (/** @type {MouseEvent} */ event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    follow(href);
  };
  return h("a", { href, onclick, ...attributes }, ...children);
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
    line.length && `${frequency(reach[0] * reach[1])} of deals`,
    all.snows !== null && `Snows ${frequency(all.snows)} of non-badugis`,
    all.breaks !== null && `Breaks ${frequency(all.breaks)} of badugis`,
  ];
  fill(byId("facts"), facts.filter(Boolean).join(" · "));
  fill(byId("notes"), ...(notes.length ? [notes.join(" ")] : []));
  const next = actions.map((action, at) =>
    link(
      [...line, action],
      { "data-action": action },
      h("b", {}, labels[at]),
      all.mix && h("span", {}, frequency(all.mix[at])),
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
      history.replaceState(null, "", address({ view: view === "mix" ? "" : view }));
      drawQuestions();
      if (spot) drawLine(spot);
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

/**
 * Draw all that needs the spot's values, which may take a moment.
 * @param {AbortSignal} signal
 */
async function drawValues(signal) {
  if (!spot) return;
  const line = spot.line.join(" ");
  if (!hasValues) {
    spot = await get("spot", { line }, signal);
    hasValues = true;
    if (showing === "values") drawGrids();
  }
  const { hands } = await get("hands", { line, cell: chosen }, signal);
  const panel = byId("detail");
  fill(panel, detail(spot, chosen, hands, found?.cell === chosen ? found : null));
  const row = panel.querySelector("[aria-current=true]");
  if (row instanceof HTMLElement) row.closest(".hands")?.scrollTo(0, row.offsetTop - 50);

  if (!found) return;
  const { cell, place } = found;
  const peers = cell === chosen ? hands : (await get("hands", { line, cell }, signal)).hands;
  fill(
    byId("own"),
    ownHand(
      spot,
      found,
      peers.find((hand) => hand.place === place),
    ),
  );
}

/** @param {string} cell */
function pick(cell) {
  chosen = cell;
  byId("detail").classList.add("pinned");
  drawGrids();
  askDetail(drawValues);
}

/**
 * A hand that cannot be read is no reason to keep the spot back.
 * @param {string} hand
 * @param {AbortSignal} signal
 */
async function find(hand, signal) {
  try {
    return hand.trim() ? await get("find", { hand }, signal) : null;
  } catch (error) {
    signal.throwIfAborted();
    fill(byId("unfound"), reason(error));
    return null;
  }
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
function open(onShown = () => {}) {
  const query = new URLSearchParams(location.search);
  typed.value = query.get("hand") ?? "";
  showing = VIEWS.find(([view]) => view === query.get("view"))?.[0] ?? "mix";
  fill(byId("fault"));
  fill(byId("unfound"));
  askDetail(() => fill(byId("detail")));
  askSpot(async (signal) => {
    const asked = get("spot", { line: query.get("line") ?? "", values: "0" }, signal);
    const answers = await Promise.all([asked, find(typed.value, signal)]);
    signal.throwIfAborted();
    [spot, found] = answers;
    hasValues = false;
    chosen = found?.cell ?? mostTelling(spot);
    byId("answer").hidden = false;
    byId("detail").classList.remove("pinned");
    drawQuestions();
    drawLine(spot);
    drawGrids();
    fill(byId("own"), found && ownHand(spot, found));
    fill(byId("ranges"), ranges(spot));
    askDetail(drawValues);
    onShown();
  });
}

byId("finder").onsubmit = once(() => {
  history.replaceState(null, "", address({ hand: typed.value.trim() }));
  open(() => byId("detail").classList.toggle("pinned", !!found));
});
addEventListener("popstate", () => open());

open();
get("about", {}).then(
  (about) => {
    questions = about.questions;
    drawQuestions();
    fill(
      byId("model"),
      "Every figure is in the solver's model, where draws come from a fresh deck and discards are " +
        `forgotten. There, a perfect opponent wins ${about.mbb_per_deal?.toFixed(1)} thousandths ` +
        "of a big blind a deal from this strategy.",
    );
  },
  (error) => fill(byId("fault"), reason(error)),
);
