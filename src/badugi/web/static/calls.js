// On every page: a note that leads back to a table, while that table is waiting for the visitor.
import { chime, prepareChime } from "./chime.js";
import { byId, closeButton, fill, h, update } from "./dom.js";
import { recall, remember } from "./memory.js";
import { profileName } from "./menu.js";
import { LastingSocket } from "./socket.js";
import { minutesAndSeconds } from "./words.js";

/** @typedef {import("./server").TableCall} TableCall */

const HEADLINES = { turn: "Your turn", chair: "You are being dealt in" };
const TITLE_MARK = "● Your turn at a table · ";

/** @type {LastingSocket | undefined} */
let socket;
/** @type {TableCall[]} */
let calls = [];
/** @type {Set<string>} The calls that the visitor has waved away, for as long as they last. */
let dismissed = new Set();
let heardAt = 0;
let ticker = 0;

/** From now on, this browser's pages listen for calls. Those of a mere reader never do. */
export function expectCalls() {
  if (socket) return;
  remember("plays", true);
  prepareChime();
  socket = new LastingSocket("/api/calls/socket", {
    onFrame: (frame) => frame.type === "calls" && take(frame.calls),
    onDrop: () => take([]),
  });
}

/** @param {TableCall[]} latest */
function take(latest) {
  const before = calls;
  const watchesAnotherTable = new URLSearchParams(location.search).has("table");
  calls = latest.filter((call) => addressOf(call) !== location.pathname || watchesAnotherTable);
  dismissed = new Set(calls.map(keyOf).filter((key) => dismissed.has(key)));
  heardAt = performance.now();
  if (calls.some((call) => isNews(call, before))) chime();
  render();
  clearInterval(ticker);
  if (calls.some((call) => call.left !== null)) ticker = setInterval(renderClocks, 250);
}

/**
 * A turn that has just come is news, but not the lull that follows it.
 * @param {TableCall} call
 * @param {TableCall[]} before
 */
function isNews(call, before) {
  const earlier = before.find(({ id }) => id === call.id);
  return !earlier || (call.reason === "turn" && earlier.reason !== "turn");
}

function render() {
  const shown = calls.filter((call) => !dismissed.has(keyOf(call)));
  update(byId("calls"), shown, () => shown.map(noteOf));
  renderClocks();
  const mark = shown.some((call) => call.reason === "turn") ? TITLE_MARK : "";
  document.title = mark + document.title.replace(TITLE_MARK, "");
}

function renderClocks() {
  const passed = (performance.now() - heardAt) / 1000;
  for (const clock of byId("calls").querySelectorAll("time")) {
    fill(clock, minutesAndSeconds(Number(clock.dataset.left) - passed));
  }
}

/** @param {TableCall} call */
function noteOf(call) {
  const dismiss = () => {
    dismissed.add(keyOf(call));
    render();
  };
  const words = h("span", {}, h("b", {}, HEADLINES[call.reason]), h("bdi", {}, call.title));
  const clock = call.left !== null && h("time", { "data-left": call.left, "aria-hidden": true });
  const link = h("a", { href: addressOf(call) }, words, clock, h("u", {}, "To the table"));
  return h("div", { class: call.reason }, link, closeButton("Dismiss", dismiss));
}

/** @param {TableCall} call */
function keyOf({ id, reason }) {
  return `${id} ${reason}`;
}

/** @param {TableCall} call */
function addressOf({ id }) {
  return `/t/${id}`;
}

function listenIfPlayer() {
  if (recall("plays", false) || profileName()) expectCalls();
}

listenIfPlayer();
addEventListener("storage", listenIfPlayer); // they have sat down in another tab
