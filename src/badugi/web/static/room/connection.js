// The line to one table: its latest state, and requests to it. It mends itself when it drops.
import { sentence, toast } from "../dom.js";

/** @typedef {import("./types.js").State} State */

const QUIET_MS = 15000;
const ANSWER_MS = 4000;

export class Connection extends EventTarget {
  /** @param {string} tableId */
  constructor(tableId) {
    super();
    this.tableId = tableId;
    this.api = `/api/tables/${tableId}`;
    this.state = /** @type {State} */ (/** @type {unknown} */ (null));
    this.nextId = 1;
    this.failures = 0;
    this.timer = 0;
    /** @type {Map<number, (done: boolean) => void>} */
    this.waiting = new Map();
    /** Why there is no line, if there is none. */
    this.trouble = "";
    this.socket = this.open();
    // A phone that slept may hold a socket that looks open and is dead.
    addEventListener("online", () => this.probe());
    document.addEventListener("visibilitychange", () => document.hidden || this.probe());
  }

  get me() {
    return this.state.you ? this.state.table.players[this.state.you.id] : null;
  }

  get isHost() {
    return this.state.you?.id === this.state.table.host;
  }

  get isSeated() {
    return typeof this.me?.chair === "number";
  }

  /**
   * Ask for something, and tell the player if it is refused. Resolves to whether it was done.
   * @param {string} type
   * @param {object} [fields]
   * @returns {Promise<boolean>}
   */
  async ask(type, fields = {}) {
    if (this.socket.readyState !== WebSocket.OPEN) {
      toast("Not connected. Try again in a moment.");
      return false;
    }
    const id = this.nextId++;
    this.socket.send(JSON.stringify({ type, id, ...fields }));
    this.after(ANSWER_MS, () => this.probe());
    return new Promise((resolve) => this.waiting.set(id, resolve));
  }

  open() {
    const socket = new WebSocket(`${location.origin.replace("http", "ws")}${this.api}/socket`);
    let reason = "";
    socket.onmessage = ({ data }) => {
      const frame = JSON.parse(data);
      this.after(QUIET_MS, () => this.probe());
      if (frame.type === "state") {
        Object.assign(this, { state: frame, failures: 0, trouble: "" });
        this.dispatchEvent(new Event("state"));
      }
      if (frame.type === "closed") reason = sentence(frame.reason);
      if (frame.type === "refused") toast(sentence(frame.reason));
      this.waiting.get(frame.id)?.(frame.type === "done");
      this.waiting.delete(frame.id);
    };
    socket.onclose = () => this.drop(reason);
    this.after(2 * ANSWER_MS, () => this.drop());
    return socket;
  }

  probe() {
    if (this.socket.readyState === WebSocket.OPEN) {
      this.socket.send("ping");
      this.after(ANSWER_MS, () => this.drop());
    } else if (this.socket.readyState !== WebSocket.CONNECTING) this.socket = this.open();
  }

  drop(reason = "") {
    this.socket.onclose = this.socket.onmessage = null;
    this.socket.close();
    for (const resolve of this.waiting.values()) resolve(false);
    this.waiting.clear();
    this.trouble = reason || "Reconnecting. Your seat and your cards are kept.";
    this.dispatchEvent(new Event("trouble"));
    this.after(reason ? QUIET_MS : Math.min(250 * 2 ** this.failures++, 4000), () => this.probe());
  }

  /**
   * @param {number} ms
   * @param {() => void} step
   */
  after(ms, step) {
    clearTimeout(this.timer);
    this.timer = setTimeout(step, ms);
  }
}
