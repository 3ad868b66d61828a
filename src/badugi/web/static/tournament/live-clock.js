// The full-screen clock of a tournament that is played here.
import { byId, fill } from "../dom.js";
import { renderButtons } from "../room/buttons.js";
import { connect } from "../room/connection.js";
import { fullScreenButton, renderFace } from "./clock-face.js";
import { countdownNow, STATUS_NAMES, timeLeft, timeToStart } from "./figures.js";
import { socketPath, wholeFrames } from "./frames.js";
import { clockButtons } from "./host-controls.js";

/** @typedef {import("./frames.js").WholeFrame} WholeFrame */

const TICK_MS = 200;
const id = location.pathname.split("/")[2];

/** @type {WholeFrame | undefined} */
let latest;

function render() {
  if (!latest) return;
  const { tournament, terms, isHost } = latest;
  const { status, players_left, entries } = tournament;
  renderFace({
    title: tournament.title,
    isPaused: tournament.paused,
    limit: terms.plan.schedule.limit,
    players: status === "running" ? `${players_left} of ${entries}` : String(entries),
    average: status === "running" ? tournament.average_stack : terms.plan.schedule.stack,
    prizes: terms.prizes,
    hostsPrizes: terms.plan.prizes,
    ...(status === "running" ? inPlay(latest) : outOfPlay(latest)),
  });
  renderButtons(byId("clock-buttons"), [
    ...(isHost && status === "running" ? clockButtons(tournament) : []),
    fullScreenButton(),
    { label: "The tournament's page", href: `/tournament/${id}` },
  ]);
}

/** @param {WholeFrame} frame */
function inPlay({ tournament, terms, heardAt }) {
  const { level, next_level, on_break, break_follows } = tournament;
  const { levels } = terms.plan.schedule;
  const { length, break_seconds } = levels[Math.min(level.number, levels.length) - 1];
  return {
    stage: on_break ? "Break" : `Level ${level.number}`,
    time: timeLeft(tournament, heardAt),
    share: countdownNow(tournament, heardAt) / (on_break ? break_seconds : length),
    level: on_break ? null : level,
    next: `Next: ${break_follows ? "a break, then " : ""}${next_level.name}`,
  };
}

/** @param {WholeFrame} frame */
function outOfPlay({ tournament, entrants, heardAt }) {
  const { status, starts_in, level } = tournament;
  const stage = STATUS_NAMES[status];
  if (status === "registering") {
    const time = starts_in === null ? "Soon" : timeToStart(starts_in, heardAt);
    return { stage: starts_in === null ? stage : "Starts in", time, share: 1, level, next: "" };
  }
  const winners = entrants.rows.filter((row) => row.place === 1).map((row) => row.name);
  const time = winners.length === 1 ? winners[0] : "The end";
  return {
    stage: winners.length === 1 ? "The winner" : stage,
    time,
    share: 0,
    level: null,
    next: "",
  };
}

setInterval(render, TICK_MS);
connect(socketPath(id), {
  onFrame: wholeFrames(id, (frame) => {
    latest = frame;
    fill(byId("trouble"));
    render();
  }),
  onDrop: (reason) => fill(byId("trouble"), reason || "Reconnecting."),
});
