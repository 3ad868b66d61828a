// The replayer: one deal on the room's table, with its moves, its equities and the coach.
import { cardName } from "../cards.js";
import { mountDealReview } from "../coach/panel.js";
import { api, byId, fill, h, openDialog } from "../dom.js";
import { Felt } from "../felt.js";
import { recall, remember } from "../memory.js";
import { gain, moment, signed } from "../words.js";
import { openDelete, openExport } from "./dialogs.js";
import { Equities } from "./equity.js";
import { chosen, searchWith } from "./filters.js";
import { moveList, placesOf } from "./moves.js";

const PACE = 900; // ms a move, when it plays by itself

const key = location.pathname.split("/")[3];
/** @type {import("../server").ListedReplay} */
const deal = await api(`/api/review/deal/${key}?${chosen()}`).catch((error) => {
  fill(byId("trouble"), error.message);
  return new Promise(() => {});
});
const { frames, names } = deal;
const last = frames.length - 1;
const felt = new Felt(byId("felt"));
const equities = new Equities(byId("equity"), names, draw);
const scrub = byId("scrub", HTMLInputElement);
const hindsight = byId("hindsight", HTMLInputElement);
const listSearch = searchWith({ at: "" });
const onSelect = (/** @type {number} */ event) => go(frameAt(event));
const coaching = { onSelect, player: deal.player ?? "" };
const coach = mountDealReview(byId("coach"), key, coaching);
let now = 0;
let player = 0;
let addressTimer = 0;
/** @type {HTMLElement[]} One for each move. The first `done` of them have been played. */
let rows = [];
let done = 0;

/**
 * The frame just before an event.
 * @param {number} event
 */
function frameAt(event) {
  const found = frames.findIndex((frame) => frame.at >= event);
  return found < 0 ? last : found;
}

/** @param {number} frame */
function go(frame) {
  pause();
  show(frame);
}

/** @param {number} frame */
function show(frame) {
  now = Math.min(Math.max(frame, 0), last);
  draw();
  markMoves();
  coach.show(frames[now].at);
  followCoach();
  const query = new URLSearchParams({ at: String(frames[now].at), player: deal.player ?? "" });
  byId("analyse", HTMLAnchorElement).href = `/board/deal/${key}?${query}`;
  clearTimeout(addressTimer); // browsers limit how often the address may change
  const search = searchWith({ at: now ? String(frames[now].at) : "" });
  addressTimer = setTimeout(() => history.replaceState(null, "", location.pathname + search), 250);
}

function draw() {
  const { scene, then, later } = frames[now];
  const { hands, question } = hindsight.checked ? later : then;
  const idle = now < last ? "Equities appear when two live hands are known." : "";
  const figures = equities.show(question, idle || deal.verdicts.join(" "));
  const places = placesOf(scene, deal.seat ?? names.length - 1).map((place) => {
    return { ...place, hand: hands[place.seat] ?? undefined, tag: figures.get(place.seat) };
  });
  felt.draw({ places, scene, deal: key });
  scrub.value = String(now);
  for (const id of ["start", "earlier"]) byId(id).ariaDisabled = String(now === 0);
  for (const id of ["later", "end"]) byId(id).ariaDisabled = String(now === last);
}

/** Only the rows between the last step and this one are touched, however long the deal is. */
function markMoves() {
  const { moves } = deal;
  rows[done - 1]?.removeAttribute("aria-current");
  while (moves[done]?.at < frames[now].at) rows[done++].classList.remove("ahead");
  while (moves[done - 1]?.at >= frames[now].at) rows[--done].classList.add("ahead");
  rows[done - 1]?.setAttribute("aria-current", "step");
  // Not `scrollIntoView`, which on a phone would scroll the table out of sight.
  const list = byId("moves");
  list.scrollTop = (rows[done - 1]?.offsetTop ?? 0) - list.clientHeight / 2;
  const move = moves[done - 1];
  const said =
    move && now
      ? [names[move.seat], move.text, ...move.cards.map(cardName)].join(" ")
      : "The cards are dealt";
  scrub.ariaValueText = said;
  fill(byId("speech"), `${said}. `, now === last && deal.verdicts.join(" "));
}

/** Where the coach has a pane of its own, keep the open grade within it. */
function followCoach() {
  const pane = byId("coach");
  const open = pane.querySelector('[aria-expanded="true"]')?.parentElement;
  if (!open) return;
  const [outer, inner] = [pane.getBoundingClientRect(), open.getBoundingClientRect()];
  pane.scrollTop += Math.min(inner.top - outer.top, Math.max(inner.bottom - outer.bottom, 0));
}

function pause() {
  clearInterval(player);
  player = 0;
  byId("play").ariaPressed = "false";
}

function playOrPause() {
  if (player) return pause();
  show(now === last ? 0 : now + 1);
  player = setInterval(() => (now + 1 < last ? show(now + 1) : go(last)), PACE);
  byId("play").ariaPressed = "true";
}

/**
 * Go to the player's own next turn, or to anyone's next draw if the deal is nobody's.
 * @param {1 | -1} way
 */
function jump(way) {
  let frame = now + way;
  const isStop = () => (deal.seat === null ? isNewRound(frame) : isOwnTurn(frame));
  while (frame > 0 && frame < last && !isStop()) frame += way;
  go(frame);
}

/** @param {number} frame */
function isOwnTurn(frame) {
  return frame < last && frames[frame].scene.actor === deal.seat && deal.seat !== null;
}

/** @param {number} frame */
function isNewRound(frame) {
  return frame > 0 && frames[frame].scene.drawing && !frames[frame - 1].scene.drawing;
}

/** @type {[keys: string[], label: string, meaning: string, act: () => void][]} */
const KEYS = [
  [["ArrowLeft", "k"], "← or K", "Step back", () => go(now - 1)],
  [["ArrowRight", "j"], "→ or J", "Step forward", () => go(now + 1)],
  [["ArrowUp"], "↑", "Your turn before", () => jump(-1)],
  [["ArrowDown"], "↓", "Your next turn", () => jump(1)],
  [["Home"], "Home", "The start", () => go(0)],
  [["End"], "End", "The end", () => go(last)],
  [[" "], "Space", "Play or pause", playOrPause],
  [["h"], "H", "Cards that were seen later", () => hindsight.click()],
  [["a"], "A", "This moment on the analysis board", () => byId("analyse").click()],
  [["p"], "P", "The previous deal in the list", () => deal.above && byId("above").click()],
  [["n"], "N", "The next deal in the list", () => deal.below && byId("below").click()],
  [["?"], "?", "These keys", openKeys],
];

function openKeys() {
  const rows = KEYS.map(([, label, meaning]) =>
    h("tr", {}, h("th", {}, h("kbd", {}, label)), h("td", {}, meaning)),
  );
  openDialog("Keys", h("table", {}, h("tbody", {}, rows)));
}

/** @param {KeyboardEvent} event */
function press(event) {
  const { key, target, ctrlKey, metaKey, altKey } = event;
  const isTaken = key === " " && target instanceof Element && target.matches(TAKES_SPACE);
  if (isTaken || ctrlKey || metaKey || altKey || document.querySelector("dialog[open]")) return;
  const found = KEYS.find(([keys]) => keys.includes(key.length > 1 ? key : key.toLowerCase()));
  if (!found) return;
  event.preventDefault();
  found[3]();
}
const TAKES_SPACE = "button:not(.move), summary, [type=checkbox]";

function drawHeading() {
  const result = deal.bb === undefined ? [] : [" · ", gain(`${signed(deal.bb)} bb`)];
  fill(byId("title"), deal.game, result);
  document.title = document.title.replace("Replay", () => deal.game);
  const facts = [
    deal.player && `As ${deal.player}`,
    deal.ante && `Ante ${deal.ante}`,
    moment(deal.time),
    deal.table,
    `#${deal.id}`,
  ];
  fill(byId("facts"), facts.filter(Boolean).join(" · "));
  byId("back", HTMLAnchorElement).search = listSearch;
  for (const id of /** @type {const} */ (["above", "below"])) {
    if (deal[id]) byId(id, HTMLAnchorElement).href = `/review/deal/${deal[id]}${listSearch}`;
    byId(id).hidden = !deal[id];
  }
}

function drawSheet() {
  const result = [...deal.verdicts, deal.rake && `The rake is ${deal.rake}.`];
  fill(
    byId("moves"),
    moveList(deal.moves, names, deal.seat, (move) => go(frameAt(move.at + 1))),
    h("p", { class: "verdict" }, result.filter(Boolean).join(" ")),
  );
  rows = [...byId("moves").querySelectorAll("button")];
  for (const row of rows) row.classList.add("ahead");
  const stops = frames.flatMap(({ scene }, frame) => [
    isOwnTurn(frame) && h("i", { "--at": frame / last }),
    isNewRound(frame) && h("b", { "--at": frame / last }, `Draw ${scene.round}`),
  ]);
  fill(byId("stops"), stops);
  const differs = frames.some(({ then, later }) => JSON.stringify(then) !== JSON.stringify(later));
  byId("hindsight-field").hidden = !differs;
  byId("equity").hidden = !frames.some(({ later }) => later.question);
}

const onlyThis = new URLSearchParams({ key });
byId("start").onclick = () => go(0);
byId("earlier").onclick = () => go(now - 1);
byId("play").onclick = playOrPause;
byId("later").onclick = () => go(now + 1);
byId("end").onclick = () => go(last);
byId("keys").onclick = openKeys;
byId("export").onclick = () => openExport(onlyThis, 1);
byId("delete").onclick = () =>
  openDelete(onlyThis, 1, () => location.replace(`/review${listSearch}`));
scrub.max = String(last);
scrub.oninput = () => go(scrub.valueAsNumber);
hindsight.checked = recall("hindsight", true);
hindsight.onchange = () => {
  remember("hindsight", hindsight.checked);
  draw();
};
document.addEventListener("keydown", press);
// Grades arrive late and push the open one down, which is followed until the reader takes over.
const growth = new ResizeObserver(followCoach);
for (const panel of byId("coach").children) growth.observe(panel);
for (const kind of ["wheel", "pointerdown"]) {
  byId("coach").addEventListener(kind, () => growth.disconnect(), { passive: true });
}
drawHeading();
drawSheet();
show(frameAt(Number(new URLSearchParams(location.search).get("at")) || 0));
