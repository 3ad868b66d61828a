// Rendering the felt with its chairs, and the titles above it.
import { byId } from "../dom.js";
import { Felt } from "../felt.js";
import { signed, vocabulary } from "../words.js";
import { openAddBot } from "./add-bot.js";
import { toggleCard } from "./input.js";
import { pendingText } from "./ledger.js";
import { openJoin } from "./menu.js";
import {
  gameTitle,
  hasTimeToAct,
  isDealInPlay,
  isGameOver,
  isHost,
  isSeated,
  mayChooseCards,
  maySit,
  me,
  playerWith,
  settings,
  sitsOut,
  state,
} from "./state.js";

/** @typedef {import("../server").PlayerState} PlayerState */

const felt = new Felt(byId("felt"));

export function renderFelt() {
  const { table, deal, timer } = state.frame;
  const own = Math.max(table.chairs.indexOf(state.ownChair), 0);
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
  const { tournament } = state.frame;
  const facts = tournament ? tournamentFacts(tournament) : cashFacts();
  byId("title").textContent = gameTitle();
  byId("subtitle").textContent = facts.filter(Boolean).join(" · ");
}

/** @param {import("../server").TournamentAtTable} tournament */
function tournamentFacts({ table, tables, entries, paid_places, hand_for_hand, ending }) {
  const hadSeveral = entries > settings().seats;
  const onlyTable = hadSeveral ? "Last table" : vocabulary.limits[settings().limit];
  const stage = (ending && "the last deal") || (hand_for_hand && "hand for hand");
  return [tables > 1 ? `Table ${table}` : onlyTable, stage || `${paid_places} paid`];
}

function cashFacts() {
  const { table, deal } = state.frame;
  const { net, pending = 0 } = me() ?? {};
  return [
    settings().title && table.name,
    deal && `Deal ${deal.number}`,
    net && `you ${signed(net)}`,
    pendingText(pending),
    settings().blinds_every && `blinds rise every ${settings().blinds_every} min`,
    table.ended && isDealInPlay() && "the last deal",
    table.watching && `${table.watching} watching`,
    table.waiting_list.length && `${table.waiting_list.length} on the waiting list`,
    table.locked && "locked",
    settings().listed && "in the lobby",
  ];
}

function isPersonToAct() {
  const { deal } = state.frame;
  return typeof deal?.actor === "number" && !playerWith(deal.players[deal.actor])?.level;
}

/** What stands on the felt in place of the deal's stage, if anything. */
function message() {
  if (state.frame.table.paused) return "Paused";
  if (isGameOver()) return "Game over";
  const { deal, tournament } = state.frame;
  if (tournament?.waits_for === "break") return "Break";
  return deal || tournament ? undefined : "Waiting to start";
}

/**
 * @param {number} chair An empty one.
 * @returns {import("../felt.js").Offer | null}
 */
function offerAt(chair) {
  if (state.frame.tournament) return null;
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
  if (!player) return leaverFrom(chair);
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

/**
 * One who left with the end of the deal stays on view for its result.
 * @param {number} chair
 * @returns {import("../felt.js").Place | null}
 */
function leaverFrom(chair) {
  const { deal, own, tournament } = state.frame;
  const seat = deal?.chairs.indexOf(chair) ?? -1;
  if (!deal || seat < 0) return null;
  const inDeal = deal.seats[seat];
  if (!tournament) return inDeal.hand ? { ...inDeal, seat, tag: "left" } : null;
  const hasOtherChair = typeof playerWith(deal.players[seat])?.chair === "number";
  if (hasOtherChair) return null;
  const hand = seat === own?.seat ? own.hand : inDeal.hand;
  const withChips = isGameOver() ? undefined : "moves";
  return { ...inDeal, seat, hand, tag: inDeal.stack ? withChips : "out" };
}

/** @param {PlayerState} player */
function tagOf({ status, online, level, guest_bot }) {
  if (guest_bot) return online ? "guest bot" : "bot offline";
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
