// Following a tournament from its table: where the reader should be, and what to tell them.
import { state } from "./state.js";

/** @typedef {import("../server").TournamentAtTable} Tournament */

/**
 * Where to send the reader, if this is not the page for them.
 * @param {Tournament} tournament
 */
export function betterAddress({ status, entry, table }) {
  if (status === "registering" || status === "called_off") return `/tournament/${state.tableId}`;
  // Only the plain address follows a player from table to table.
  return state.watched && entry?.table === table ? `/t/${state.tableId}` : null;
}

/**
 * What has happened between two frames that the reader must not miss, if anything.
 * @param {Tournament} before
 * @param {Tournament} now
 */
export function newsOfTournament(before, now) {
  if (now.status !== "running") return null;
  const isPlaying = now.entry?.table === now.table;
  if (now.table !== before.table) {
    const where = now.tables === 1 ? "the last table" : `table ${now.table}`;
    return isPlaying ? `You have moved to ${where}.` : `You are now watching ${where}.`;
  }
  if (!isPlaying) return null;
  if (now.tables === 1 && before.tables > 1) return "You have reached the last table.";
  if (now.hand_for_hand && !before.hand_for_hand) {
    return "Hand for hand: one more goes out before the prizes.";
  }
  const isPaid = (/** @type {Tournament} */ { entries_open, players_left, paid_places }) =>
    !entries_open && players_left <= paid_places;
  return isPaid(now) && !isPaid(before) ? "You are among the prizes." : null;
}
