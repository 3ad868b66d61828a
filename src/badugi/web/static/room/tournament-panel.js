// What the panel under a tournament's table says and offers to one who has no chair at it.
import { outcomeOf } from "../tournament/figures.js";
import { enterButton, rematchButton, reviewButton, skipButton } from "../tournament/offers.js";
import { openStandings } from "../tournament/standings-dialog.js";
import { resultsOr } from "./between-turns.js";
import { isGameOver, isHost, state } from "./state.js";

/**
 * Null for one who plays at this table.
 * @param {import("../server").TournamentAtTable} tournament
 * @returns {import("./panel.js").Panel | null}
 */
export function awayFromPlay(tournament) {
  const { entry, cannot_enter, table, paused, hurried } = tournament;
  const reader = { id: state.tableId, tournament, entry, cannot_enter, isHost: isHost() };
  const headline = entry && !entry.table ? `${outcomeOf(entry, tournament)} ` : undefined;
  const press = () => openStandings(state.tableId);
  if (isGameOver()) {
    const slots = [
      { label: "Results", press },
      reviewButton(reader),
      rematchButton(reader, state.frame.table),
    ];
    if (state.frame.table.closed)
      return { text: "The server's owner has closed this game.", slots };
    return { headline, ...resultsOr("The tournament is over."), slots };
  }
  if (entry?.table === table || paused) return null;
  if (entry?.table && !state.watched) {
    return { headline: `You move to table ${entry.table}.`, ...resultsOr(""), slots: [] };
  }
  if (entry?.table) {
    const href = `/t/${state.tableId}`;
    const text = `You are watching table ${table}, and play at table ${entry.table}.`;
    return { text, slots: [{ label: "Go to your table", look: "primary", href }] };
  }
  return {
    headline,
    ...resultsOr(hurried ? "The bots are playing it out." : "You are watching."),
    slots: [{ label: "Standings", press }, enterButton(reader) || skipButton(reader)],
  };
}
