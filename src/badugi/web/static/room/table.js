// A table's page. Frames from `connection.js` and presses from `input.js` change the one state in
// `state.js`, and each change renders the felt and the panel under it.
import { byId, closeDialog, fill, h, toast } from "../dom.js";
import { recall } from "../memory.js";
import { alertPlayer } from "./alerts.js";
import { ask, connect } from "./connection.js";
import { followPlan, listenForInput } from "./input.js";
import { openIntro } from "./intro.js";
import { openInvitation } from "./invite.js";
import { openLedger } from "./ledger.js";
import { openJoin, openMenu } from "./menu.js";
import { renderPanel } from "./render-panel.js";
import { renderFelt, renderTitles } from "./render-table.js";
import { addToSidePanel, setUpSidePanel } from "./side-panel.js";
import { changed, isGameOver, isHost, isSeated, me, onChange, state, takeFrame } from "./state.js";

/** Time to read the last deal's result, before the standings cover it. */
const READING_MS = 6000;

/** @param {import("../server").StateFrame} frame */
function onState(frame) {
  const isFirst = !state.frame;
  const wasSeated = !isFirst && isSeated();
  const wasOver = !isFirst && isGameOver();
  takeFrame(frame);
  followPlan();
  changed();
  addToSidePanel(frame);
  alertPlayer(frame);
  fill(byId("trouble"));

  if (isGameOver() && !wasOver) {
    setTimeout(showStandings, !isFirst && frame.events?.list.length ? READING_MS : 0);
  }
  if (wasSeated && !isSeated() && !me()?.removed_by) {
    toast(me() ? "You no longer have a chair." : "Your seat has moved to another device.");
  }
  if (isFirst) arrive();
}

function showStandings() {
  if (isGameOver() && !document.querySelector("dialog")) openLedger();
}

/** Take over a seat if the link is for that. Otherwise teach a newcomer, and then welcome them. */
async function arrive() {
  if ((await followMoveLink()) || state.frame.table.ended) return;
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
  const { locked, started, players } = state.frame.table;
  if (!me() && !locked) openJoin();
  else if (isHost() && !started && players.length === 1) openInvitation();
}

onChange(renderFelt);
onChange(renderPanel);
onChange(renderTitles);
setUpSidePanel();
listenForInput();
byId("invite").onclick = openInvitation;
byId("help").onclick = () => openIntro();
byId("menu").onclick = () => state.frame && openMenu();
// A link that is pasted into a tab at this table does not load the page again.
addEventListener("hashchange", () => state.frame && followMoveLink());
connect(state.tableId, { onState, onDrop: (reason) => fill(byId("trouble"), h("b", {}, reason)) });
