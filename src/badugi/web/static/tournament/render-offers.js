// Rendering the reader's part of a tournament's page: how they stand, and what they may do.
import { byId, sentence, update } from "../dom.js";
import { renderButtons } from "../room/buttons.js";
import { askOnce } from "../room/connection.js";
import { chips, ordinal } from "../words.js";
import { outcomeOf } from "./figures.js";
import { hostButtons } from "./host-controls.js";
import { enterButton, inviteTo, rematchButton, reviewButton, skipButton } from "./offers.js";

/** @typedef {import("./frames.js").WholeFrame} WholeFrame */

/** @param {WholeFrame} frame */
export function renderOffers(frame) {
  const position = positionOf(frame);
  update(byId("position"), position, () => position);
  renderButtons(byId("offers"), buttonsOf(frame));
  const forHost = frame.isHost ? hostButtons(frame.tournament, frame.terms) : [];
  renderButtons(byId("host-buttons"), forHost);
  byId("role").textContent = frame.you?.is_host ? "You are the host" : "You are an organiser";
  byId("hosting").hidden = !forHost.length;
}

/** @param {WholeFrame} frame */
function positionOf({ tournament, entry, you, cannot_enter, terms }) {
  const { status, players_left, entries } = tournament;
  if (terms.closed) return "The server's owner has closed this tournament.";
  if (status === "called_off") {
    const isShort = entries < terms.plan.min_entrants;
    return `The tournament was called off${isShort ? ", with too few entrants" : " by its host"}.`;
  }
  if (you?.removed_by) return `${you.removed_by} has removed you from the tournament.`;
  if (!entry && cannot_enter) return sentence(cannot_enter);
  if (!entry)
    return `Entries are open${terms.members_only ? " to members" : ". No account is needed"}.`;
  if (status === "registering") {
    return `You are registered as ${entry.name}. This page takes you to your table at the start.`;
  }
  if (!entry.table) return outcomeOf(entry, tournament);
  return `You are ${ordinal(entry.rank)} of ${players_left}, with ${chips(entry.stack)} chips.`;
}

/**
 * @param {WholeFrame} frame
 * @returns {(import("../room/buttons.js").Button | false)[]}
 */
function buttonsOf(frame) {
  const { id, entry, tournament, terms } = frame;
  const isRegistering = tournament.status === "registering";
  const isLive = isRegistering || tournament.status === "running";
  const csv = `/api/tournaments/${id}/results.csv`;
  return [
    !!entry?.table && { label: "Go to your table", look: "primary", href: `/t/${id}` },
    enterButton(frame) || skipButton(frame),
    isRegistering && !!entry && { label: "Unregister", press: () => askOnce({ type: "leave" }) },
    rematchButton(frame, terms),
    reviewButton(frame),
    isLive && { label: "Invite", press: () => inviteTo(id, terms.members_only) },
    isLive && { label: "Clock", href: `/tournament/${id}/clock` },
    tournament.status === "finished" && { label: "Download as CSV", href: csv },
    !!terms.club &&
      (terms.members_only || frame.isHost) && {
        label: "The club's page",
        href: `/club/${terms.club}`,
      },
  ];
}
