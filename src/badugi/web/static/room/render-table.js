// Rendering the felt with its chairs, and the titles above it.
import { byId } from "../dom.js";
import { Felt } from "../felt.js";
import { signed } from "../words.js";
import { toggleCard } from "./input.js";
import { pendingText } from "./ledger.js";
import { openAddBot, openJoin } from "./menu.js";
import {
  hasTimeToAct,
  isDealInPlay,
  isGameOver,
  isHost,
  isSeated,
  mayChooseCards,
  maySit,
  me,
  sitsOut,
  state,
} from "./state.js";

/** @typedef {import("../server").PlayerState} PlayerState */

const felt = new Felt(byId("felt"));

export function renderFelt() {
  const { table, deal, timer } = state.frame;
  const own = Math.max(table.chairs.indexOf(me()?.chair ?? -1), 0);
  const fromBottom = [...table.chairs.slice(own), ...table.chairs.slice(0, own)];
  felt.draw({
    places: fromBottom.map(placeAt),
    scene: deal,
    deal: deal?.number,
    message: message(),
    timer: isPersonToAct() && hasTimeToAct() ? timer : null,
    picker: mayChooseCards() ? { chosen: state.chosen, toggle: toggleCard } : null,
    offer: (at) => offerAt(fromBottom[at]),
  });
}

export function renderTitles() {
  const { table, deal } = state.frame;
  const { net, pending = 0 } = me() ?? {};
  const facts = [
    deal && `Deal ${deal.number}`,
    net && `you ${signed(net)}`,
    pendingText(pending),
    table.blinds_in !== null && !table.ended && blindsRise(table.blinds_in),
    table.ended && isDealInPlay() && "the last deal",
    table.watching && `${table.watching} watching`,
    table.locked && "locked",
  ];
  byId("title").textContent = table.name;
  byId("subtitle").textContent = facts.filter(Boolean).join(" · ");
}

/** @param {number} seconds */
function blindsRise(seconds) {
  return seconds ? `blinds rise in ${Math.ceil(seconds / 60)} min` : "blinds rise next";
}

function isPersonToAct() {
  const { table, deal } = state.frame;
  return typeof deal?.actor === "number" && !table.players[deal.players[deal.actor]].level;
}

/** What stands on the felt in place of the deal's stage, if anything. */
function message() {
  if (state.frame.table.paused) return "Paused";
  if (isGameOver()) return "Game over";
  return state.frame.deal ? undefined : "Waiting to start";
}

/**
 * @param {number} chair An empty one.
 * @returns {import("../felt.js").Offer | null}
 */
function offerAt(chair) {
  if (!isSeated()) return maySit() ? { label: "Sit here", choose: () => openJoin(chair) } : null;
  return isHost() ? { label: "Add a bot", choose: () => openAddBot(chair) } : null;
}

/**
 * @param {number} chair
 * @returns {import("../felt.js").Place | null}
 */
function placeAt(chair) {
  const { table, deal, own } = state.frame;
  const player = table.players.find((each) => each.chair === chair);
  if (!player) {
    // One who left with the end of the deal stays on view for its showdown.
    const seat = deal?.chairs.indexOf(chair) ?? -1;
    return deal?.seats[seat]?.hand ? { ...deal.seats[seat], seat, tag: "left" } : null;
  }
  const { name } = player;
  const tag = tagOf(player);
  const seat = deal?.players.indexOf(player.id) ?? -1;
  if (!deal || seat < 0) return { name, tag, stack: player.stack, note: whyNotDealtIn(player) };

  const inDeal = deal.seats[seat];
  const hand = seat === own?.seat ? own.hand : inDeal.hand;
  const note = sitsOut(player) && !hand ? "Sitting out" : undefined;
  const stack = isDealInPlay() ? inDeal.stack : player.stack;
  return { ...inDeal, name, tag, stack, note, seat, hand };
}

/** @param {PlayerState} player */
function tagOf({ status, online, level }) {
  if (status === "leaving") return "leaving";
  if (!online) return "offline";
  return level ? "bot" : undefined;
}

/** @param {PlayerState} player */
function whyNotDealtIn(player) {
  if (sitsOut(player)) return "Sitting out";
  if (!player.stack) return "Out of chips";
  if (player.status === "waiting") return "Waits for the blind";
  return state.frame.deal ? "In next deal" : undefined;
}
