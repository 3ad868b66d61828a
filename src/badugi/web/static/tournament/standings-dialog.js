// The dialog at a tournament's table: the live standings and, once the reader is out, their result.
import { closeDialog, failure, fill, h, openDialog, update } from "../dom.js";
import { renderButtons } from "../room/buttons.js";
import { LastingSocket } from "../socket.js";
import { outcomeOf, prizeText } from "./figures.js";
import { socketPath, wholeFrames } from "./frames.js";
import { enterButton, rematchButton, reviewButton, skipButton } from "./offers.js";
import { medal, renderStandings } from "./standings.js";

/** @typedef {import("./frames.js").WholeFrame} WholeFrame */

/** @param {string} id The tournament's. */
export function openStandings(id) {
  const trouble = h("div", { hidden: true });
  const outcome = h("div", { class: "outcome", role: "status" });
  const offers = h("div", { class: "offers" });
  const list = h("div", { class: "standings" });
  const more = h("a", { href: `/tournament/${id}` }, "The tournament's page");
  const dialog = openDialog("Standings", trouble, outcome, offers, list, more);
  let wasOut = false;

  /** @param {WholeFrame} frame */
  function render(frame) {
    const { entry, tournament } = frame;
    const isOut = entry?.table === null;
    if (wasOut && !isOut) return closeDialog(); // they have entered again
    wasOut = isOut;
    trouble.hidden = true;
    update(
      outcome,
      isOut && [entry, tournament.entries, tournament.hurried, tournament.status],
      () => isOut && resultOf(entry, frame),
    );
    renderButtons(offers, entry?.table ? [] : buttonsOf(frame));
    renderStandings(list, frame);
  }

  // A table's own frames tell only of its own players.
  const socket = new LastingSocket(socketPath(id), {
    onFrame: wholeFrames(id, render),
    onDrop(reason) {
      trouble.hidden = false;
      fill(trouble, failure(reason || "Reconnecting."));
    },
  });
  dialog.addEventListener("close", () => socket.close());
}

/**
 * @param {import("../server").EntrantRow} entry
 * @param {WholeFrame} frame
 */
function resultOf(entry, { tournament, terms }) {
  const { place, prize } = entry;
  const notes = [
    place === null && "Your place is settled once entries close.",
    prize &&
      `Your prize is ${prizeText(prize, terms.plan.prizes)}${terms.plan.prizes ? "" : " of the pool"}.`,
    tournament.status === "running" && tournament.hurried && "The bots are playing it out.",
  ];
  return [
    place !== null && medal(place),
    h("h3", {}, outcomeOf(entry, tournament)),
    h("p", { class: "muted" }, notes.filter(Boolean).join(" ")),
  ];
}

/** @param {WholeFrame} frame */
function buttonsOf(frame) {
  const isRunning = frame.tournament.status === "running";
  return [
    enterButton(frame) || skipButton(frame),
    isRunning && { label: "Watch", press: closeDialog },
    rematchButton(frame, frame.terms),
    reviewButton(frame),
  ];
}
