// A tournament's live page. Each frame is the whole state, and the page is rendered from it.
import { expectCalls } from "../calls.js";
import { byId, fill } from "../dom.js";
import { connect } from "../room/connection.js";
import { socketPath, wholeFrames } from "./frames.js";
import { renderBanner, renderCountdown } from "./render-banner.js";
import { browseAgain, renderLists } from "./render-lists.js";
import { renderOffers } from "./render-offers.js";
import { renderTerms } from "./render-terms.js";

const TICK_MS = 250;
const id = location.pathname.split("/")[2];

/** @type {import("./frames.js").WholeFrame | undefined} */
let latest;
let hasDropped = false;

/** @param {import("./frames.js").WholeFrame} frame */
function take(frame) {
  const hasJustBeenSeated = latest && !latest.entry?.table && frame.entry?.table;
  if (hasJustBeenSeated) location.href = `/t/${id}`;
  else if (frame.entry) expectCalls();
  if (hasDropped && latest) browseAgain(latest);
  [latest, hasDropped] = [frame, false];
  for (const render of [renderBanner, renderOffers, renderLists, renderTerms]) render(frame);
  fill(byId("trouble"));
  byId("overview").hidden = false;
}

setInterval(() => latest && renderCountdown(latest), TICK_MS);
connect(socketPath(id), {
  onFrame: wholeFrames(id, take),
  onDrop(reason) {
    hasDropped = true;
    fill(byId("trouble"), reason || "Reconnecting.");
  },
});
