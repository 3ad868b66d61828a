// The analysis board. The address holds the spot, so that it can be shared and Back undoes a change.
import { api, byId, fill, h, openDialog, reason } from "../dom.js";
import { share } from "../share.js";
import { latest, once } from "../waiting.js";
import { capital, percent, vocabulary } from "../words.js";
import { afterAction, search, steppedTo, UNSOLVED, unsized } from "./address.js";
import { frequency, liveSeats, tone } from "./figures.js";
import { drawTable, openCards, openEditor, watchTable } from "./forms.js";
import { gridKey, grids } from "./grid.js";
import { openPlay } from "./play.js";
import { presetBar } from "./presets.js";
import { fillSheet, printCharts } from "./sheet.js";
import { openSolver, progressOf, solve } from "./solve.js";
import { detail, ownHand, ranges } from "./tables.js";

/** @typedef {import("../server").BoardSpot} Spot */
/** @typedef {import("./address.js").Query} Query */
/** @typedef {import("./grid.js").Showing} Showing */

const SPOTS_KEPT = 40;

/** @type {Spot | undefined} */
let spot;
/** @type {Showing} */
let showing = "mix";
let chosen = "";
/** The key of the stored deal that the board was opened from. */
let origin = "";
/** @type {Map<string, Spot>} By query, so that stepping back asks the server nothing. */
const seen = new Map();
const ask = latest(byId("answer"));

/** @param {Query} query */
function href(query) {
  const view = typeof showing === "number" ? `range${showing}` : showing.replace("mix", "");
  return `/board?${search({ ...query, view, deal: origin })}`.replace(/\?$/, "");
}

/**
 * @param {Query} query
 * @param {AbortSignal} signal
 * @param {boolean} hurried
 */
async function fetchSpot(query, signal, hurried) {
  const key = search(query);
  /** @type {Spot} */
  const found =
    seen.get(key) ?? (await api(`/api/board/spot?${key}&hurried=${hurried}`, { signal }));
  if (!found.awaits_values) seen.set(key, found);
  if (seen.size > SPOTS_KEPT) seen.delete([...seen.keys()][0]);
  return found;
}

/**
 * A `Go`. Stepping along one line leaves no trail in the browser's history; any other change does.
 * @param {Query} query
 * @returns {Promise<boolean>}
 */
function go(query, fault = byId("fault"), isNew = true) {
  return new Promise((settle) =>
    ask(async (signal, shown) => {
      try {
        const found = await fetchSpot(query, signal, true);
        const lineOf = (/** @type {Query} */ address) => search({ ...address, at: "", hand: "" });
        const isStep =
          spot &&
          spot.address.at !== found.address.at &&
          lineOf(spot.address) === lineOf(found.address);
        const isSame = href(found.address) === location.pathname + location.search;
        const record = isNew && !isStep && !isSame ? "pushState" : "replaceState";
        history[record](null, "", href(found.address));
        show(found);
        shown();
        settle(true);
        if (found.awaits_values) showValues(await fetchSpot(query, signal, false));
      } catch (error) {
        if (!signal.aborted) fill(fault, reason(error));
        settle(false);
      }
    }),
  );
}

const follow = once(async (/** @type {Query} */ query) => {
  if (await go(query)) byId("heading").focus({ preventScroll: true });
});

/**
 * A real link, which is followed without loading the page again.
 * @param {Query} query
 * @param {import("../dom.js").Attributes} attributes
 * @param {...import("../dom.js").Child} children
 */
function link(query, attributes, ...children) {
  const onclick = (/** @type {MouseEvent} */ event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    follow(query);
  };
  return h("a", { href: href(query), onclick, ...attributes }, ...children);
}

/** @param {Spot} found */
function show(found) {
  spot = found;
  const { hand, seat } = spot;
  chosen = hand && (hand.holder ?? seat) === seat ? hand.cell : mostTelling(spot);
  for (const id of ["fault", "table-fault", "size-fault", "sheet"]) fill(byId(id));
  byId("answer").hidden = false;
  byId("detail").classList.remove("pinned");
  drawTable(spot);
  drawLinks(spot);
  drawTurn(spot);
  fill(byId("ranges"), ranges(spot));
  showValues(spot);
}

/**
 * Draw all that holds values, which may come a moment after the rest.
 * @param {Spot} found
 */
function showValues(found) {
  spot = found;
  fill(byId("own"), ...(ownHand(found, () => openCards(found, go)) ?? []));
  drawGrids(found);
}

/** @param {Spot} spot */
function drawLinks(spot) {
  const { line, steps, seats, actions, labels, all } = spot;
  fill(byId("presets"), presetBar(spot, link));
  const crumbs = [...steps, null].map((step, at) => {
    const attributes = {
      "data-action": step && unsized(step.word),
      "aria-current": at === line.length ? "step" : null,
      class: [at > line.length && "ahead", opensDraw(steps, at) && "draw"]
        .filter(Boolean)
        .join(" "),
      title: step?.drawing ? vocabulary.draws[step.round - 1] : null,
    };
    const actor = step?.seat ?? (at === line.length ? spot.seat : null);
    const who = h("small", {}, actor === null ? "Line" : seats[actor].short);
    return link(
      steppedTo(spot, at),
      attributes,
      who,
      step?.label ?? (actor === null ? "End" : "To act"),
    );
  });
  const strip = byId("line");
  fill(strip, crumbs);
  strip.scrollTop = crumbs[line.length].offsetTop - strip.clientHeight / 3;
  byId("earlier").ariaDisabled = String(line.length === 0);
  byId("later").ariaDisabled = String(line.length === steps.length);

  const next = actions.map((word, at) =>
    link(
      afterAction(spot, word),
      { ...tone(spot, at), class: steps[line.length]?.word === word ? "taken" : null },
      h("b", {}, labels[at]),
      all.mix && h("span", {}, frequency(all.mix[at])),
    ),
  );
  fill(byId("actions"), next);
}

/**
 * @param {import("../server").BoardStep[]} steps
 * @param {number} at
 */
function opensDraw(steps, at) {
  const [before, step] = [steps[at - 1], steps[at]];
  return step?.drawing && !(before?.drawing && before.round === step.round);
}

/** @param {Spot} spot */
function drawTurn({
  heading,
  pot,
  all,
  notes,
  source,
  solving,
  method,
  sizes,
  hand,
  seat,
  ...rest
}) {
  fill(byId("heading"), heading);
  const flaw = solving && `: within ${percent(solving.share_of_pot, 2)} of the pot`;
  fill(byId("source"), capital(source), flaw);
  byId("source").dataset.source = source;
  const facts = [
    `Pot ${pot} big blinds`,
    all.snows !== null && `Snows ${frequency(all.snows)} of non-badugis`,
    all.breaks !== null && `Breaks ${frequency(all.breaks)} of badugis`,
  ];
  fill(byId("facts"), facts.filter(Boolean).join(" · "));
  fill(byId("notes"), ...(notes.length ? [notes.join(" ")] : []));
  fill(byId("method"), method);

  const size = byId("size", HTMLInputElement);
  byId("sizing").hidden = !sizes;
  size.value = "";
  size.placeholder = sizes ? `Other size: ${sizes.least} to ${sizes.most}` : "";
  fill(byId("sizing-verb"), rest.seats.some(({ bet }) => bet) ? "Raise" : "Bet");
  fill(byId("cards"), hand ? "Change hand" : "Choose a hand");
  byId("play", HTMLButtonElement).disabled = seat === null;
  fill(byId("solve"), solving ? "Edit ranges" : "Solve from here");
  byId("solve").classList.toggle("muted", !!rest.unsolvable && !solving);
}

/**
 * What the grid can show of what was asked for: a seat that has folded has no range.
 * @param {Spot} spot
 * @returns {Showing}
 */
function shownFor(spot) {
  const live = liveSeats(spot);
  if (typeof showing === "number") return live.includes(showing) ? showing : (spot.seat ?? live[0]);
  return spot.seat === null ? live[0] : showing;
}

/** @param {Spot} spot */
function drawGrids(spot) {
  const shown = shownFor(spot);
  const isRange = typeof shown === "number";
  const focused = document.activeElement?.closest("#grids, #views, #holders");
  /**
   * @param {Showing} view
   * @param {string} name
   */
  const tab = (view, name, isPressed = view === shown) => {
    const onclick = () => {
      showing = view;
      history.replaceState(null, "", href(spot.address));
      drawLinks(spot);
      drawGrids(spot);
    };
    return h("button", { type: "button", "aria-pressed": isPressed, onclick }, name);
  };
  const live = liveSeats(spot);
  const rival = spot.steps
    .slice(0, spot.line.length)
    .findLast(({ seat }) => seat !== spot.seat && live.includes(seat));
  const rangeTab = tab(isRange ? shown : (rival?.seat ?? spot.seat ?? live[0]), "Ranges", isRange);
  const turnTabs = spot.seat === null ? [] : [tab("mix", "Actions"), tab("values", "Values")];
  fill(byId("views"), turnTabs, rangeTab);
  fill(byId("holders"), isRange ? live.map((seat) => tab(seat, spot.seats[seat].short)) : []);

  /** @param {string} cell */
  const choose = (cell) => {
    chosen = cell;
    byId("detail").classList.add("pinned");
    drawGrids(spot);
  };
  const peek = (/** @type {string} */ cell) =>
    cell !== byId("detail").dataset.cell && drawDetail(cell);
  fill(byId("grids"), grids(spot, shown, { chosen, choose, peek }));
  fill(byId("key"), gridKey(shown));
  drawDetail(chosen);
  const pressed = focused?.querySelector("[aria-pressed=true]");
  if (pressed instanceof HTMLElement) pressed.focus({ preventScroll: true });
}

/** @param {string} cell */
function drawDetail(cell) {
  if (!spot) return;
  const [panel, shown] = [byId("detail"), shownFor(spot)];
  panel.dataset.cell = cell;
  fill(panel, detail(spot, cell, typeof shown === "number" ? shown : null));
  const row = panel.querySelector("[aria-current=true]");
  if (row instanceof HTMLElement) row.closest(".hands")?.scrollTo(0, row.offsetTop - 50);
}

/**
 * The cell that shows best what is at stake here: much held, and played in more than one way.
 * @param {Spot} spot
 */
function mostTelling({ cells, seat, seats }) {
  const holder = seat ?? seats.findIndex(({ live }) => live);
  const score = (/** @type {string} */ key) =>
    cells[key].shares[holder] * (1.02 - Math.max(...(cells[key].mix ?? [1])));
  return Object.keys(cells).reduce((best, key) => (score(key) > score(best) ? key : best));
}

/** Show what the address says. If it cannot be, say why, and show as much of it as can. */
async function open() {
  const {
    view = "",
    deal = "",
    ...query
  } = Object.fromEntries(new URLSearchParams(location.search));
  showing = /^range\d$/.test(view) ? Number(view.at(-1)) : view === "values" ? view : "mix";
  origin = /^[\w-]+$/.test(deal) ? deal : "";
  if (origin) byId("origin", HTMLAnchorElement).href = `/review/deal/${origin}`;
  byId("origin").hidden = !origin;
  if (query.solve && !spot) {
    const status = h("div", { class: "solving", role: "status" }, progressOf());
    fill(byId("presets"), status);
    const tell = (/** @type {import("../server").SolveProgress} */ it) =>
      fill(status, progressOf(it));
    await solve(query, new AbortController().signal, tell).catch(() => {}); // `go` will say why
    fill(byId("presets"));
  }
  const fault = h("p");
  if ((await go(query, fault, false)) || !fault.hasChildNodes()) return;
  const unsolved = { ...query, ...UNSOLVED };
  const noHand = { ...unsolved, seat: "", hand: "" };
  const fromTheStart = { ...noHand, at: "0" };
  for (const less of [unsolved, noHand, fromTheStart, {}]) {
    if (spot || (await go(less, h("p")))) break;
  }
  fill(byId("fault"), fault.textContent);
}

/**
 * A handler that needs a spot, and does nothing before there is one.
 * @param {(spot: Spot) => unknown} act
 */
function withSpot(act) {
  return () => spot && act(spot);
}

/** @param {number} by */
function step(by) {
  if (!spot) return;
  const at = Math.min(Math.max(spot.line.length + by, 0), spot.steps.length);
  if (at !== spot.line.length) go(steppedTo(spot, at));
}

/** @param {KeyboardEvent} event */
function press(event) {
  const { key, target, ctrlKey, metaKey, altKey } = event;
  const by = { ArrowLeft: -1, ArrowRight: 1, Home: -Infinity, End: Infinity }[key];
  const isTyping = target instanceof Element && target.matches("input, select, textarea");
  const isTaken = isTyping || event.defaultPrevented || ctrlKey || metaKey || altKey;
  if (!by || isTaken || document.querySelector("dialog[open]")) return;
  event.preventDefault();
  step(by);
}

watchTable(() => spot, go);
byId("earlier").onclick = () => step(-1);
byId("later").onclick = () => step(1);
byId("edit").onclick = withSpot((spot) => openEditor(spot, go));
byId("cards").onclick = withSpot((spot) => openCards(spot, go));
byId("play").onclick = withSpot((spot) => openPlay(spot, go));
byId("solve").onclick = withSpot((spot) => openSolver(spot, go));
byId("print").onclick = once(withSpot(printCharts));
byId("source").onclick = withSpot(({ method }) => openDialog("These figures", h("p", {}, method)));
byId("share").onclick = withSpot(({ address }) =>
  share(
    "Share this spot",
    "The link holds the table, the line and the hand.",
    `/board?${search(address)}`,
  ),
);
byId("sizing").onsubmit = once(
  withSpot((spot) => {
    const amount = byId("size", HTMLInputElement).value.trim();
    if (/^\d*\.?\d+$/.test(amount))
      return go(afterAction(spot, `raise${amount}`), byId("size-fault"));
    fill(byId("size-fault"), "Give a number of big blinds, such as 2.5.");
  }),
);
byId("grids").onpointerleave = ({ pointerType }) => pointerType === "mouse" && drawDetail(chosen);
document.addEventListener("keydown", press);
addEventListener("popstate", open);
addEventListener("beforeprint", () => spot && !byId("sheet").hasChildNodes() && fillSheet([spot]));
open();
