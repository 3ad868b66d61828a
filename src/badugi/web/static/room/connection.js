// The page's own socket, to a table or a tournament: frames come in, and requests go out.
import { sentence, toast } from "../dom.js";
import { LastingSocket } from "../socket.js";
import { once } from "../waiting.js";

/**
 * @template M
 * @typedef {M extends unknown ? Omit<M, "id"> : never} Unnumbered
 */
/** @typedef {Unnumbered<import("../server").Message>} Request A message, before it has its id. */

/** @type {LastingSocket} */
let socket;
let nextId = 1;
/** @type {Map<number | null, (done: boolean) => void>} By the id of the message. */
const unanswered = new Map();

/**
 * @param {string} path
 * @param {Required<import("../socket.js").Listeners>} listeners They hear of no request's answer.
 */
export function connect(path, listeners) {
  socket = new LastingSocket(path, {
    onFrame(frame) {
      if (frame.type !== "done" && frame.type !== "refused") return listeners.onFrame(frame);
      if (frame.type === "refused") toast(sentence(frame.reason));
      unanswered.get(frame.id)?.(frame.type === "done");
      unanswered.delete(frame.id);
    },
    onDrop(reason) {
      for (const resolve of unanswered.values()) resolve(false);
      unanswered.clear();
      listeners.onDrop(reason);
    },
  });
}

/**
 * Ask for something, and tell the player if it is refused. Resolves to whether it was done.
 * @param {Request} request
 * @returns {Promise<boolean>}
 */
export async function ask(request) {
  const id = nextId++;
  if (!socket.send({ ...request, id })) {
    toast("Not connected. Try again in a moment.");
    return false;
  }
  return new Promise((resolve) => unanswered.set(id, resolve));
}

/** For a button that only asks: presses are ignored until the answer has come. */
export const askOnce = once(ask);
