// A table's page. Frames from `connection.js` and presses from `input.js` change the one state in
// `state.js`, and each change renders the felt and the panel under it.
import { expectCalls } from "../calls.js";
import { chime, prepareChime } from "../chime.js";
import { byId, closeDialog, fill, h, toast } from "../dom.js";
import { recall } from "../memory.js";
import { openStandings } from "../tournament/standings-dialog.js";
import { alertPlayer } from "./alerts.js";
import { ask, connect } from "./connection.js";
import { followPlan, listenForInput } from "./input.js";
import { openIntro } from "./intro.js";
import { openInvitation } from "./invite.js";
import { openLedger } from "./ledger.js";
import { openJoin, openMenu } from "./menu.js";
import { renderPanel } from "./render-panel.js";
import { renderProgress } from "./render-progress.js";
import { renderFelt, renderTitles } from "./render-table.js";
import { addToSidePanel, clearChat, setUpSidePanel } from "./side-panel.js";
import {
  changed,
  isGameOver,
  isHost,
  isOut,
  isSeated,
  me,
  onChange,
  placeInLine,
  state,
  takeFrame,
} from "./state.js";
import { betterAddress, newsOfTournament } from "./tournament-news.js";

/** Time to read the last deal's result, before the standings cover it. */
const READING_MS = 4500;
const TICK_MS = 250;

/** @param {import("../server").StateFrame} frame */
function onState(frame) {
  const address = frame.tournament && betterAddress(frame.tournament);
  if (address) return location.replace(address);
  const before = state.frame && situation();
  takeFrame(frame);
  followPlan();
  changed();
  if (before?.tournament && before.tournament.table !== frame.tournament?.table) clearChat();
  addToSidePanel(frame);
  alertPlayer(frame);
  fill(byId("trouble"));
  if (me()) expectCalls();

  if (hasFinished() && !before?.hasFinished) {
    setTimeout(showStandings, before && frame.deal ? READING_MS : 0);
  }
  if (before) announceChanges(before);
  else arrive();
}

/** What is compared from one frame to the next. */
function situation() {
  const { tournament } = state.frame;
  return {
    isSeated: isSeated(),
    isInLine: placeInLine() > 0,
    hasFinished: hasFinished(),
    tournament,
  };
}

/** Whether the game is over, at least for the reader. */
function hasFinished() {
  return isGameOver() || (isOut() && !state.watched);
}

/** @param {ReturnType<typeof situation>} before */
function announceChanges(before) {
  const { tournament } = state.frame;
  const news = tournament && before.tournament && newsOfTournament(before.tournament, tournament);
  if (news) toast(news);
  if (before.isInLine && isSeated()) {
    toast("A chair has come free, and it is yours.");
    chime();
  }
  if (before.isSeated && !me()) toast("Your seat has moved to another device.");
  else if (before.isSeated && !isSeated() && !tournament && !me()?.removed_by) {
    toast("You no longer have a chair.");
  }
}

function showStandings() {
  if (!hasFinished() || state.frame.table.closed || document.querySelector("dialog")) return;
  if (state.frame.tournament) openStandings(state.tableId);
  else openLedger();
}

/** Take over a seat if the link is for that. Otherwise teach a newcomer, and then welcome them. */
async function arrive() {
  if ((await followMoveLink()) || state.frame.table.ended || hasFinished()) return;
  if (recall("introduced", false)) welcome();
  else openIntro(welcome);
}

/** Resolves to whether the page's address was a move link, and it worked. */
async function followMoveLink() {
  const code = new URLSearchParams(location.hash.slice(1)).get("move");
  if (!code) return false;
  history.replaceState(null, "", location.pathname);
  const hasMoved = await ask({ type: "take_over", code });
  if (hasMoved) closeDialog();
  return hasMoved;
}

function welcome() {
  if (state.frame.tournament) return;
  const { locked, started, players } = state.frame.table;
  if (!me() && !locked) openJoin();
  else if (isHost() && !started && players.length === 1) openInvitation();
}

onChange(renderFelt);
onChange(renderPanel);
onChange(renderTitles);
onChange(renderProgress);
setInterval(renderProgress, TICK_MS);
prepareChime();
setUpSidePanel();
listenForInput();
byId("invite").onclick = openInvitation;
byId("standings").onclick = () => openStandings(state.tableId);
byId("help").onclick = () => openIntro();
byId("menu").onclick = () => state.frame && openMenu();
// A link that is pasted into a tab at this table does not load the page again.
addEventListener("hashchange", () => state.frame && followMoveLink());
const query = state.watched ? `?table=${state.watched}` : "";
connect(`/api/tables/${state.tableId}/socket${query}`, {
  onFrame: (frame) => frame.type === "state" && onState(frame),
  onDrop(reason) {
    fill(byId("trouble"), h("b", {}, reason || "Reconnecting. Your seat and your cards are kept."));
  },
});
