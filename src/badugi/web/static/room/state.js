// All that the table's page knows: the server's latest frame, and the player's choices so far.
// Whoever changes it calls `changed()`. Nothing here touches the page or the socket.

/** @typedef {import("../server").StateFrame} StateFrame */
/** @typedef {import("../server").DealState} DealState */
/** @typedef {import("../server").OwnSeat} OwnSeat */

/**
 * @typedef {object} Plan An action chosen before the turn has come.
 * @property {"fold" | "call" | "draw"} action
 * @property {number | null} price The plan holds only at this price, or for null at any.
 */

/**
 * @typedef {object} PageState
 * @property {string} tableId
 * @property {number} watched The one of a tournament's tables that the address names, or 0.
 * @property {StateFrame} frame Null until the first one comes, and nothing is shown before that.
 * @property {number} heardAt When it came, by `performance.now()`.
 * @property {number} ownChair The last that the reader had, which stays at the bottom of the felt.
 * @property {string[]} results Why the last deal ended as it did.
 * @property {string[]} chosen The cards picked to be thrown.
 * @property {Plan | null} plan
 * @property {string | null} answeredTurn The turn for which an action has been sent.
 */

/** @type {PageState} */
export const state = {
  tableId: location.pathname.split("/")[2],
  watched: Number(new URLSearchParams(location.search).get("table")) || 0,
  frame: /** @type {never} */ (null),
  heardAt: 0,
  ownChair: 0,
  results: [],
  chosen: [],
  plan: null,
  answeredTurn: null,
};

/** @type {Set<() => void>} */
const listeners = new Set();

/**
 * Call `listener` after each change. Returns a function that ends this.
 * @param {() => void} listener
 */
export function onChange(listener) {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

export function changed() {
  for (const listener of listeners) listener();
}

/**
 * Take in a frame, and drop the choices that no longer fit.
 * @param {StateFrame} frame
 */
export function takeFrame(frame) {
  const isSamePhase = phaseOf(frame.deal) === phaseOf(state.frame?.deal);
  state.frame = frame;
  state.heardAt = performance.now();
  const dealtTo = frame.own && frame.deal?.chairs[frame.own.seat];
  state.ownChair = me()?.chair ?? dealtTo ?? state.ownChair;
  if (startsDeal(frame)) state.results = [];
  for (const { kind, text } of frame.log?.lines ?? []) {
    if (kind === "result") state.results.push(text);
  }
  if (!isSamePhase) {
    state.chosen = [];
    state.plan = null;
  }
  const price = state.plan?.price ?? null;
  if (price !== null && price !== priceToCall()) state.plan = null;
}

/** @param {DealState | null | undefined} deal */
function phaseOf(deal) {
  return [deal?.number, deal?.round, deal?.drawing].join();
}

/**
 * Whether a frame tells its deal from the beginning: it is a new deal, or a new connection.
 * @param {StateFrame} frame
 */
export function startsDeal({ events }) {
  return events?.start === 0;
}

/** The name that the host gave the game, or else its stakes. */
export function gameTitle() {
  return state.frame.tournament?.title ?? (settings().title || state.frame.table.name);
}

/** @param {number} id */
export function playerWith(id) {
  return state.frame.table.players.find((player) => player.id === id) ?? null;
}

/** The reader's own line of the table, or null if they have not joined. */
export function me() {
  const { you } = state.frame;
  return you && playerWith(you.id);
}

export function isHost() {
  return state.frame.may_host;
}

export function isSeated() {
  return (me()?.status ?? "unseated") !== "unseated";
}

export function seatedPlayers() {
  return state.frame.table.players.filter((player) => player.status !== "unseated");
}

export function hasEmptyChair() {
  return seatedPlayers().length < state.frame.table.chairs.length;
}

export function maySit() {
  return mayJoinIn() && hasEmptyChair();
}

export function mayWaitForChair() {
  return mayJoinIn() && !hasEmptyChair() && !placeInLine();
}

/** A tournament's chairs are drawn, and never chosen or waited for. */
function mayJoinIn() {
  const { table, tournament } = state.frame;
  return (
    !tournament && !table.closed && (me()?.id === table.host || !(table.locked || me()?.removed_by))
  );
}

/** The reader's place on the waiting list, from 1, or 0 if they are not on it. */
export function placeInLine() {
  return state.frame.table.waiting_list.indexOf(me()?.id ?? -1) + 1;
}

export function mayTakeOverAsHost() {
  const { table } = state.frame;
  return table.needs_host && !isHost() && isSeated() && !playerWith(table.host)?.online;
}

/** @param {import("../server").PlayerState | null} player */
export function sitsOut(player) {
  return player?.status === "sitting_out" || player?.status === "away";
}

export function isDealInPlay() {
  return typeof state.frame.deal?.actor === "number";
}

export function isGameOver() {
  if (state.frame.tournament) return state.frame.tournament.status === "finished";
  const { ended, paused } = state.frame.table;
  return ended && !paused && !isDealInPlay();
}

/** Whether the reader has played in this tournament, and plays no more. */
export function isOut() {
  return state.frame.tournament?.entry?.table === null;
}

/**
 * The deal and the reader's seat in it, or null unless it is in play and they are still in.
 * @returns {{ deal: DealState, own: OwnSeat } | null}
 */
export function ownPart() {
  const { deal, own } = state.frame;
  return deal && own && isDealInPlay() && deal.seats[own.seat].live ? { deal, own } : null;
}

export function isMyTurn() {
  return state.frame.options !== null && !state.frame.table.paused;
}

/** False when the table acts for a player after a mere moment, as it does for one who is away. */
export function hasTimeToAct() {
  const { timer } = state.frame;
  return !timer || timer.of >= 1;
}

/** Whether a draw is going on, and the reader has yet to make theirs. */
export function mayChooseCards() {
  const part = ownPart();
  if (!part?.deal.drawing) return false;
  return part.deal.seats[part.own.seat].drawn.length < part.deal.round;
}

/** The referee's price on the reader's turn. Before it, what the bets on the table suggest. */
export function priceToCall() {
  const part = ownPart();
  if (!part) return 0;
  if (state.frame.options) return state.frame.options.call;
  const { bet, stack } = part.deal.seats[part.own.seat];
  const highest = Math.max(...part.deal.seats.map((seat) => Number(seat.bet)));
  return Math.min(Number(stack), highest - Number(bet));
}

/** The table's settings. The server always sends them all. */
export function settings() {
  return /** @type {Required<import("../server").Settings>} */ (state.frame.table.settings);
}
