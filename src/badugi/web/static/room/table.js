// A table's page: joins the connection to the felt, the controls and the side panel.
import { byId, h, toast } from "../dom.js";
import { Felt } from "../felt.js";
import { chips } from "../words.js";
import { alertPlayer } from "./alerts.js";
import { Connection } from "./connection.js";
import { Controls } from "./controls.js";
import { openIntro } from "./intro.js";
import { openInvitation } from "./invite.js";
import { openLedger } from "./ledger.js";
import { recall } from "./memory.js";
import { openAddBot, openJoin, openMenu } from "./menu.js";
import { Side } from "./side.js";

const READING_MS = 6000;

const table = new Connection(location.pathname.split("/")[2]);
const felt = new Felt(byId("felt"));
const controls = new Controls(byId("controls"), table, draw);
const side = new Side(table);
let hasArrived = false;
let wasFinished = false;
let wasSeated = false;

function draw() {
  const { table: about, deal, timer } = table.state;
  const count = about.chairs.length;
  const mine = Math.max(about.chairs.indexOf(table.me?.chair ?? -1), 0);
  const chairAt = (/** @type {number} */ at) => about.chairs[(at + mine) % count];
  const actor = typeof deal?.actor === "number" ? about.players[deal.players[deal.actor]] : null;
  felt.draw({
    places: Array.from({ length: count }, (_, at) => placeAt(chairAt(at))),
    scene: deal,
    deal: deal?.number,
    message: message(),
    timer: actor && !actor.level && timer && timer.of >= 1 ? timer : null,
    picker: controls.picker,
    offer: (at) => {
      if (!table.isSeated) return { label: "Sit here", choose: () => openJoin(table, chairAt(at)) };
      return table.isHost
        ? { label: "Add a bot", choose: () => openAddBot(table, chairAt(at)) }
        : null;
    },
  });
  controls.draw();
  drawTitles();
}

/**
 * @param {number} chair
 * @returns {import("../felt.js").Place | null}
 */
function placeAt(chair) {
  const { table: about, deal, own } = table.state;
  const player = about.players.find((each) => each.chair === chair);
  if (!player) {
    // One who left with the end of the deal stays on view for its showdown.
    const seat = deal?.chairs.indexOf(chair) ?? -1;
    return deal?.seats[seat]?.hand ? { ...deal.seats[seat], seat, tag: "left" } : null;
  }
  const states = { leaving: player.leaving, offline: !player.online, bot: player.level };
  const tag = Object.entries(states).find(([, holds]) => holds)?.[0];
  const { name, stack } = player;
  const seat = deal?.players.indexOf(player.id) ?? -1;
  if (!deal || seat < 0) {
    const note = player.out
      ? "Sitting out"
      : !stack
        ? "Out of chips"
        : deal
          ? "In next deal"
          : undefined;
    return { name, stack, tag, note };
  }
  const inDeal = deal.seats[seat];
  const hand = seat === own?.seat ? own.hand : inDeal.hand;
  const note = player.out && !hand ? "Sitting out" : undefined;
  return {
    ...inDeal,
    name,
    seat,
    hand,
    tag,
    note,
    ...(deal.actor === null && !player.level && { stack }),
  };
}

function message() {
  const { table: about, deal } = table.state;
  if (about.paused) return "Paused";
  if (about.ended && typeof deal?.actor !== "number") return "Game over";
  return deal ? undefined : "Waiting to start";
}

function drawTitles() {
  const { table: about, deal } = table.state;
  const facts = [
    deal && `Deal ${deal.number}`,
    table.me?.net && `you ${table.me.net > 0 ? "+" : "−"}${chips(Math.abs(table.me.net))}`,
    about.blinds_in !== null &&
      !about.ended &&
      `blinds rise ${about.blinds_in ? `in ${Math.ceil(about.blinds_in / 60)} min` : "next"}`,
    about.ended && typeof deal?.actor === "number" && "the last deal",
    about.watching && `${about.watching} watching`,
    about.locked && "locked",
  ];
  byId("title").textContent = about.name;
  byId("subtitle").textContent = facts.filter(Boolean).join(" · ");
}

async function arrive() {
  hasArrived = true;
  const code = new URLSearchParams(location.hash.slice(1)).get("move");
  if (code) {
    history.replaceState(null, "", location.pathname);
    if (await table.ask("take_over", { code })) return;
  }
  const next = () => {
    if (!table.me && !table.state.table.locked) openJoin(table);
    else if (table.isHost && !table.state.table.started && !table.state.table.players[1]) {
      openInvitation(table);
    }
  };
  if (table.state.table.ended) return;
  if (recall("introduced", false)) next();
  else openIntro(next);
}

table.addEventListener("state", () => {
  controls.notice();
  draw();
  side.notice();
  alertPlayer(table.state, controls.announcement);
  const isFinished = message() === "Game over";
  if (isFinished && !wasFinished) {
    const pause = table.state.log?.lines.length && hasArrived ? READING_MS : 0;
    setTimeout(() => wasFinished && !document.querySelector("dialog") && openLedger(table), pause);
  }
  if (wasSeated && !table.isSeated) {
    toast(table.me ? "You no longer have a chair." : "Your seat has moved to another device.");
  }
  [wasFinished, wasSeated] = [isFinished, table.isSeated];
  if (!hasArrived) arrive();
  byId("trouble").replaceChildren();
});
table.addEventListener("trouble", () => byId("trouble").replaceChildren(h("b", {}, table.trouble)));

byId("invite").onclick = () => openInvitation(table);
byId("help").onclick = () => openIntro();
byId("menu").onclick = () => table.state && openMenu(table);
document.addEventListener("keydown", (event) => {
  const isTyping =
    event.target instanceof Element && event.target.matches("input:not([type=range])");
  const isModified = event.ctrlKey || event.metaKey || event.altKey || event.repeat;
  if (isTyping || isModified || document.querySelector("dialog[open]")) return;
  if (event.key === "?") openIntro();
  const button =
    /^\w$/.test(event.key) && document.querySelector(`[aria-keyshortcuts="${event.key}" i]`);
  if (button instanceof HTMLElement && !button.closest(".settling")) button.click();
});
