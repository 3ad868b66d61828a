// The panel under the table whenever the player has no bet or draw to think about.
import { h } from "../dom.js";
import { keyed, reviewLink } from "./buttons.js";
import { openInvitation } from "./invite.js";
import { openLedger } from "./ledger.js";
import { openAddBot, openJoin } from "./menu.js";

/**
 * @param {import("./connection.js").Connection} table
 * @param {string[]} results Why the last deal ended as it did.
 * @param {boolean} isInDeal
 * @returns {import("./controls.js").Panel | null} Null if the player is busy with the deal.
 */
export function betweenTurns(table, results, isInDeal) {
  const { table: about, deal, own, timer } = table.state;
  const { me, isHost, isSeated } = table;
  const button = (/** @type {string} */ label, /** @type {() => unknown} */ onclick, kind = "") => {
    return h("button", { class: kind, onclick }, label);
  };
  const ask = (/** @type {string} */ label, /** @type {string} */ type) => {
    return button(label, () => table.ask(type), "primary");
  };
  const isOver = deal?.actor === null;
  const outcome = isOver && results.map(resultOf);
  const seated = about.players.filter((player) => player.chair !== null);
  const hasRoom = seated.length < about.settings.seats;

  const isHostGone = isSeated && !about.players[about.host].online;
  const takeOver = isHostGone && button("Take over as host", () => table.ask("take_host"));

  if (about.paused) {
    const resume = isHost && ask("Resume", "start");
    return { prompt: "The host has paused the game.", buttons: [resume, takeOver] };
  }
  if (me?.leaving) {
    return { prompt: "You leave when this deal ends.", buttons: [ask("Stay", "come_back")] };
  }
  if (about.ended && (isOver || !deal)) {
    const buttons = [
      button("Standings", () => openLedger(table)),
      isHost && ask("Play on", "start"),
    ];
    return { prompt: outcome || "The game has ended.", buttons };
  }
  if (me?.out && !(isInDeal && deal?.actor === own?.seat && (timer?.of ?? 1) >= 1)) {
    const chosen = isInDeal ? "You sit out from the next deal." : "You are sitting out.";
    const why = h("b", {}, me.away ? "You ran out of time, and sit out." : chosen);
    return { prompt: [why, ...(outcome || [])], buttons: [ask("I'm back", "come_back")] };
  }
  if (isInDeal) return null;
  if (isHost && !about.started) {
    const buttons = [
      button("Invite", () => openInvitation(table)),
      hasRoom && button("Add a bot", () => openAddBot(table)),
      seated.length > 1 && ask("Start", "start"),
    ];
    return { prompt: "Invite friends or add bots, then start the game.", buttons };
  }
  if (!isSeated) {
    const sit =
      hasRoom &&
      (isHost || !about.locked) &&
      button("Take a seat", () => openJoin(table), "primary");
    return {
      prompt:
        outcome || (about.locked ? "The table is locked. You are watching." : "You are watching."),
      buttons: [sit],
    };
  }
  if (!about.started)
    return { prompt: "Waiting for the host to start the game.", buttons: [takeOver] };

  const isBroke = !me?.stack && !me?.pending;
  const rebuy = isBroke && ask("Buy more chips", "top_up");
  const idle = timer ? "" : "Waiting for another player.";
  if (!deal || !isOver) {
    const waiting = own ? "You have folded." : "You are dealt in from the next deal.";
    return { prompt: isBroke ? "You are out of chips." : deal ? waiting : idle, buttons: [rebuy] };
  }
  const canShow = own && !deal.seats[own.seat].hand;
  const next =
    timer &&
    keyed(me?.ready ? "Ready" : "Next deal", "N", {
      class: "primary",
      disabled: me?.ready,
      onclick: () => table.ask("next"),
    });
  return {
    prompt: [...(outcome || []), !isBroke && h("span", { class: "muted" }, idle)],
    buttons: [
      canShow && keyed("Show cards", "S", { onclick: () => table.ask("show") }),
      own && reviewLink(table, deal.number),
      rebuy || next,
    ],
  };
}

/**
 * A hand's name is kept on one line.
 * @param {string} text
 */
function resultOf(text) {
  const pieces = text
    .split(/((?:\w-)+\w\b)/)
    .map((piece, at) => (at % 2 ? h("span", {}, piece) : piece));
  return h("span", { class: "result" }, pieces);
}
