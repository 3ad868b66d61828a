// The socket to the table: frames come in, and messages go out. It reconnects when it drops.
import { sentence, toast } from "../dom.js";
import { once } from "../waiting.js";

/** @typedef {import("../server").StateFrame} StateFrame */
/**
 * @template M
 * @typedef {M extends unknown ? Omit<M, "id"> : never} Unnumbered
 */
/** @typedef {Unnumbered<import("../server").Message>} Request A message, before it has its id. */
/**
 * @typedef {object} Listeners
 * @property {(frame: StateFrame) => void} onState
 * @property {(reason: string) => void} onDrop
 */

const QUIET_MS = 15000;
const ANSWER_MS = 4000;
const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 4000;

let address = "";
/** @type {Listeners} */
let listeners;
/** @type {WebSocket} */
let socket;
let nextId = 1;
let failures = 0;
let timer = 0;
/** @type {Map<number | null, (done: boolean) => void>} By the id of the message. */
const unanswered = new Map();

/**
 * @param {string} tableId
 * @param {Listeners} given
 */
export function connect(tableId, given) {
  address = `${location.origin.replace("http", "ws")}/api/tables/${tableId}/socket`;
  listeners = given;
  open();
  // A phone that slept may hold a socket that looks open and is dead.
  addEventListener("online", probe);
  document.addEventListener("visibilitychange", () => document.hidden || probe());
}

/**
 * Ask for something, and tell the player if it is refused. Resolves to whether it was done.
 * @param {Request} request
 * @returns {Promise<boolean>}
 */
export async function ask(request) {
  if (socket.readyState !== WebSocket.OPEN) {
    toast("Not connected. Try again in a moment.");
    return false;
  }
  const id = nextId++;
  socket.send(JSON.stringify({ ...request, id }));
  nextStep(ANSWER_MS, probe);
  return new Promise((resolve) => unanswered.set(id, resolve));
}

/** For a button that only asks: presses are ignored until the answer has come. */
export const askOnce = once(ask);

function open() {
  let reasonToClose = "";
  socket = new WebSocket(address);
  socket.onmessage = ({ data }) => {
    /** @type {import("../server").Frame} */
    const frame = JSON.parse(data);
    nextStep(QUIET_MS, probe);
    if (frame.type === "state") {
      failures = 0;
      listeners.onState(frame);
    } else if (frame.type === "closed") {
      reasonToClose = sentence(frame.reason);
    } else if (frame.type === "done" || frame.type === "refused") {
      if (frame.type === "refused") toast(sentence(frame.reason));
      unanswered.get(frame.id)?.(frame.type === "done");
      unanswered.delete(frame.id);
    }
  };
  socket.onclose = () => drop(reasonToClose);
  nextStep(2 * ANSWER_MS, drop);
}

/** Check that an open socket is alive, or open another. */
function probe() {
  if (socket.readyState === WebSocket.OPEN) {
    socket.send("ping");
    nextStep(ANSWER_MS, drop);
  } else if (socket.readyState !== WebSocket.CONNECTING) open();
}

/** Give up this socket, and try again: soon, unless the server closed it for a reason. */
function drop(reason = "") {
  socket.onclose = socket.onmessage = null;
  socket.close();
  for (const resolve of unanswered.values()) resolve(false);
  unanswered.clear();
  listeners.onDrop(reason || "Reconnecting. Your seat and your cards are kept.");
  if (reason) nextStep(QUIET_MS, probe);
  else nextStep(Math.min(FIRST_RETRY_MS * 2 ** failures++, LONGEST_RETRY_MS), probe);
}

/**
 * Set what happens if nothing is heard for so long, in place of what was set before.
 * @param {number} ms
 * @param {() => void} step
 */
function nextStep(ms, step) {
  clearTimeout(timer);
  timer = setTimeout(() => step(), ms);
}
