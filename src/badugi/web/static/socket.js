// A WebSocket to the server that stays open: it checks that it is alive, and reconnects.
import { sentence } from "./dom.js";

/**
 * @typedef {object} Listeners
 * @property {(frame: import("./server").Frame) => void} onFrame
 * @property {(reason: string) => void} [onDrop] The reason is the server's, or "" if it gave none.
 */

const QUIET_MS = 15000;
const ANSWER_MS = 4000;
const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 4000;

export class LastingSocket {
  #failures = 0;
  #timer = 0;
  #ending = new AbortController();
  #address;
  #listeners;
  #socket;

  /**
   * @param {string} path
   * @param {Listeners} listeners
   */
  constructor(path, listeners) {
    this.#address = location.origin.replace("http", "ws") + path;
    this.#listeners = listeners;
    this.#socket = this.#open();
    // A phone that slept may hold a socket that looks open and is dead.
    const { signal } = this.#ending;
    const wake = () => document.hidden || this.#probe();
    addEventListener("online", () => this.#probe(), { signal });
    document.addEventListener("visibilitychange", wake, { signal });
  }

  /**
   * Send a message that the server will answer. Returns false if there is no connection.
   * @param {object} message
   */
  send(message) {
    if (this.#socket.readyState !== WebSocket.OPEN) return false;
    this.#socket.send(JSON.stringify(message));
    this.#ifUnheardFor(ANSWER_MS, () => this.#probe());
    return true;
  }

  /** For good. */
  close() {
    this.#ending.abort();
    clearTimeout(this.#timer);
    this.#hangUp();
  }

  #open() {
    let reasonToClose = "";
    const socket = new WebSocket(this.#address);
    socket.onmessage = ({ data }) => {
      /** @type {import("./server").Frame} */
      const frame = JSON.parse(data);
      this.#ifUnheardFor(QUIET_MS, () => this.#probe());
      if (frame.type === "closed") reasonToClose = sentence(frame.reason);
      else {
        this.#failures = 0;
        this.#listeners.onFrame(frame);
      }
    };
    socket.onclose = () => this.#drop(reasonToClose);
    this.#ifUnheardFor(2 * ANSWER_MS, () => this.#drop());
    return socket;
  }

  /** Check that an open socket is alive, or open another. */
  #probe() {
    if (this.#socket.readyState === WebSocket.OPEN) {
      this.#socket.send("ping");
      this.#ifUnheardFor(ANSWER_MS, () => this.#drop());
    } else if (this.#socket.readyState !== WebSocket.CONNECTING) this.#socket = this.#open();
  }

  /** Give up this socket, and try again: soon, unless the server closed it for a reason. */
  #drop(reason = "") {
    this.#hangUp();
    this.#listeners.onDrop?.(reason);
    const soon = Math.min(FIRST_RETRY_MS * 2 ** this.#failures++, LONGEST_RETRY_MS);
    this.#ifUnheardFor(reason ? QUIET_MS : soon, () => this.#probe());
  }

  #hangUp() {
    this.#socket.onclose = this.#socket.onmessage = null;
    this.#socket.close();
  }

  /**
   * Set what happens if nothing is heard for so long, in place of what was set before.
   * @param {number} ms
   * @param {() => void} step
   */
  #ifUnheardFor(ms, step) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(step, ms);
  }
}
