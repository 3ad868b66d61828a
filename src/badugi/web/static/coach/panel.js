// The coach, for other pages: the review of a deal, the summary of many, and a hint.
import { cardRow } from "../cards.js";
import { api, fill, h, openDialog, update } from "../dom.js";
import { badge, bb, explanation, named, refine, thinking, trouble } from "./advice.js";

export { mountSummary } from "./summary.js";

/** @typedef {import("../server").TurnReport} Turn */
/** @typedef {import("../server").DecisionReport} Grade */

/**
 * Fill `root` with the grades of a deal. `show` opens the one at or just before an event.
 * @param {HTMLElement} root
 * @param {string} key
 * @param {{ onSelect?: (event: number) => void, player?: string }} [options] A `player` is graded
 *   in place of the deal's owner.
 */
export function mountDealReview(root, key, { onSelect, player = "" } = {}) {
  const total = h("div", { class: "total", role: "status" }, thinking("Reading the deal…"));
  const list = h("ol", { class: "decisions" });
  const title = h("h2", {}, "Coach", !!player && [" on ", h("bdi", {}, player)]);
  const heading = h("header", {}, title, total);
  fill(root, h("div", { class: "coach" }, heading, list));
  /** @type {Row[]} */
  let rows = [];
  let now = 0;

  /** @param {number} event */
  function show(event) {
    now = event;
    const current = rows.findLast((row) => row.turn.event <= now);
    for (const row of rows) row.open(row === current);
    // Only a panel that scrolls by itself follows: on a phone, the table must stay in sight.
    if (current && root.scrollHeight > root.clientHeight) {
      const [row, panel] = [current.root, root].map((node) => node.getBoundingClientRect());
      root.scrollTop += Math.min(row.top - panel.top, Math.max(row.bottom - panel.bottom, 0));
    }
  }

  function sumUp() {
    const lost = rows.reduce((sum, row) => sum + (row.grade?.loss_bb ?? 0), 0);
    const loss = h("p", {}, h("b", { class: "bad" }, `−${bb(lost)}`), " big blinds");
    const hasMistake = rows.some((row) => row.grade?.kind);
    const done = hasMistake ? loss : h("p", { class: "good" }, "No mistake found");
    const busy = thinking(rows.every((row) => row.grade) ? "Refining…" : "Grading…");
    fill(total, rows.every((row) => row.isFinal) ? done : busy);
  }

  async function review() {
    const url = `/api/coach/deals/${encodeURIComponent(key)}`;
    const whose = new URLSearchParams(player ? { player } : {});
    /** @type {import("../server").DealTurns} */
    const { turns } = await api(`${url}?${whose}`);
    if (!turns.length) {
      fill(total);
      const none = `${player || "This deal"} has no decision with known cards.`;
      list.replaceWith(h("p", { class: "muted" }, none));
      return;
    }
    const isShared = turns.some((turn) => turn.player !== turns[0].player);
    rows = turns.map((turn) => {
      return new Row(turn, isShared, () => {
        show(turn.event);
        onSelect?.(turn.event);
      });
    });
    fill(list, ...rows.map((row) => row.root));
    show(now);
    for (const effort of ["quick", "full"]) {
      for (const row of rows) {
        sumUp();
        if (row.isFinal || !root.isConnected) continue;
        /** @type {Grade} */
        const grade = await api(`${url}/${row.turn.event}?effort=${effort}&${whose}`);
        row.take(grade, effort === "full" || grade.source === "solver");
        if (!row.body.hidden) show(now);
      }
    }
    sumUp();
  }

  review().catch((error) => {
    fill(total);
    heading.after(trouble(error));
  });
  return { show };
}

/** One decision: a line that opens. */
class Row {
  /**
   * @param {Turn} turn
   * @param {boolean} withName
   * @param {() => void} select
   */
  constructor(turn, withName, select) {
    this.turn = turn;
    /** @type {Grade | null} */
    this.grade = null;
    this.isFinal = false;
    this.mark = h("span", { class: "mark" }, h("span", { class: "verdict" }, "…"));
    this.body = h("div", { hidden: true }, thinking("Thinking…"));
    const who = withName && [h("bdi", {}, turn.player), " · "];
    this.button = h(
      "button",
      { onclick: select, "aria-expanded": false },
      cardRow(turn.hand.cards, turn.hand.plays),
      h("span", { class: "what" }, h("small", {}, who, turn.stage), named(turn.played)),
      this.mark,
    );
    this.root = h("li", {}, this.button, this.body);
  }

  /** @param {boolean} isOpen */
  open(isOpen) {
    this.button.ariaExpanded = String(isOpen);
    this.body.hidden = !isOpen;
  }

  /**
   * @param {Grade} grade
   * @param {boolean} isFinal
   */
  take(grade, isFinal) {
    Object.assign(this, { grade, isFinal });
    update(this.mark, [grade.verdict, grade.loss_bb], () => badge(grade));
    fill(this.body, explanation(grade, isFinal));
  }
}

/**
 * Open a dialog with the coach's advice for the visitor's turn at a table of bots.
 * @param {string} tableId
 */
export function openHint(tableId) {
  const body = h("div", { class: "coach", role: "status" }, thinking("Thinking…"));
  const stop = new AbortController();
  openDialog("Hint", body).addEventListener("close", () => stop.abort());
  let turn = "";
  refine(
    `/api/coach/hint/${encodeURIComponent(tableId)}?`,
    (/** @type {import("../server").Hint} */ advice, isFinal) => {
      turn ||= advice.turn;
      if (advice.turn !== turn) throw new Error("The deal has moved on.");
      const cards = cardRow(advice.hand.cards, advice.hand.plays);
      const lead = h("p", { class: "lead" }, cards, h("b", {}, named(advice.best)));
      fill(body, lead, explanation(advice, isFinal));
    },
    { signal: stop.signal },
  ).catch((error) => fill(body, trouble(error)));
}
