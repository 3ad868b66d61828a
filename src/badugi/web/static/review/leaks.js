// A player's leaks, or the scouting report on an opponent. The server finds and ranks them.
import { cardRow } from "../cards.js";
import { bb, thinking } from "../coach/advice.js";
import { newsFrom } from "../coach/news.js";
import { api, byId, fill, h, reason, toast, update } from "../dom.js";
import { capital, chips, countOf, day, percent } from "../words.js";
import { chosen, Filters, searchWith } from "./filters.js";
import { allowImports } from "./importer.js";

/**
 * @typedef {import("../server").LeakFindings} Findings
 * @typedef {import("../server").LeakReport} Leak
 * @typedef {import("../server").HabitReport} Habit
 * @typedef {{ count: number, chances: number, expected: number }} Tally
 */

const FEW = 10;
const MOST_PLAYERS = 12;
const filters = new Filters(show);

/**
 * @param {AbortSignal} signal
 * @param {() => void} shown
 */
async function show(signal, shown) {
  const query = chosen();
  showCompany(signal).catch((error) => signal.aborted || toast(reason(error)));
  /** @type {AsyncGenerator<import("../server").LeakNews>} */
  const reports = newsFrom(`/api/coach/leaks?${query}`, { signal });
  for await (const { progress, findings } of reports) {
    fill(byId("progress"), progress && thinking(progress));
    if (findings) draw(findings, !progress);
    shown();
  }
}

/**
 * @param {Findings} findings
 * @param {boolean} isFinal
 */
function draw(findings, isFinal) {
  const { player, deals, leaks, habits } = findings;
  const name = player !== null && h("bdi", {}, player);
  fill(byId("whose"), name ? ["Scouting report on ", name] : "Your leaks");
  fill(byId("basis"), (deals > 0 || isFinal) && basis(findings, isFinal));
  byId("clean").hidden = !isFinal || !deals || leaks.length > 0;
  fill(
    byId("clean"),
    h("b", { class: "good" }, "No leak stands out."),
    " Chance could explain each gap below. More deals may show more.",
  );
  update(byId("leaks"), [player, leaks, deals], () => leaks.map((it) => leakCard(it, findings)));

  byId("frequencies").hidden = !habits.length;
  fill(
    byId("legend"),
    h("span", { class: "own" }, name ? "They" : "You"),
    h("span", { class: "usual" }, "The strategy"),
  );
  const leaking = new Set(leaks.map((leak) => leak.pattern));
  const spots = [...new Set(habits.map((habit) => habit.spot))];
  const ofSpot = (/** @type {string} */ spot) => habits.filter((habit) => habit.spot === spot);
  fill(
    byId("habits"),
    spots.map((spot) => spotTable(ofSpot(spot), leaking)),
  );
}

/**
 * @param {Findings} findings
 * @param {boolean} isFinal
 */
function basis({ player, chosen, deals, decisions, unseen }, isFinal) {
  if (!deals) {
    const hint = player === null ? " Where a file is nobody's own, choose a player." : "";
    return `No deal of ${player ?? "yours"} matches.${hint}`;
  }
  const which =
    isFinal && deals < chosen ? `${chips(deals)} of ${countOf(chosen)}` : countOf(deals);
  const counted = `${countOf(decisions, "decision")} in ${which}`;
  if (!unseen) return `${counted}, beside what the strategy would do with the same cards.`;
  const known =
    unseen < decisions ? "Where their cards are unknown" : "Their cards are unknown, so";
  return `${counted}. ${known} the strategy plays every hand that they could hold.`;
}

/**
 * @param {Leak} leak
 * @param {Findings} findings
 */
function leakCard(leak, { player, deals }) {
  const { name, spot_name, did, count, chances, expected, loss_bb, answer } = leak;
  const cost =
    loss_bb !== null &&
    h(
      "p",
      { class: "cost" },
      h("b", { class: "bad" }, `${loss_bb >= 0.005 ? "−" : ""}${bb(loss_bb)} bb`),
      h("small", {}, `${bb((100 * loss_bb) / deals)} in 100 deals`),
    );
  const usual = expected.toLocaleString("en", { maximumFractionDigits: expected < 10 ? 1 : 0 });
  return h(
    "li",
    { class: "panel coach leak" },
    h("header", {}, h("div", {}, h("h3", {}, name), h("small", {}, spot_name)), cost),
    h(
      "div",
      { class: "finding" },
      h(
        "p",
        { class: "why" },
        `${player === null ? "You" : "They"} ${did} `,
        h("b", {}, `${chips(count)} of ${chips(chances)}`),
        ` times (${percent(count / chances, 0)}). The strategy would have done so `,
        h("b", {}, usual),
        ` times (${percent(expected / chances, 0)}).`,
      ),
      player === null &&
        h("a", { class: "button small primary", href: `/train?leak=${leak.pattern}` }, "Drill it"),
    ),
    player !== null && h("p", { class: "answer" }, h("b", {}, "Against it: "), answer),
    h(
      "div",
      { class: "evidence" },
      h("section", {}, h("h4", {}, "Over time"), overTime(leak.periods)),
      h("section", {}, h("h4", {}, "Examples"), examples(leak, player)),
    ),
  );
}

/** @param {Leak["periods"]} periods */
function overTime(periods) {
  const top = Math.max(...periods.map((it) => Math.max(it.count, it.expected) / it.chances));
  const columns = periods.map((period) =>
    h(
      "li",
      { ...shares(period, top), title: inWords(period) },
      h("span", {}, percent(period.count / period.chances, 0)),
    ),
  );
  const [first, last] = [periods[0], periods[periods.length - 1]].map(({ time }) => day(time));
  const ends = first && last && first !== last ? [first, last] : ["Earliest", "Latest"];
  return h(
    "div",
    { class: "trend" },
    h("ol", {}, columns),
    h(
      "p",
      { class: "row spread method" },
      h("span", {}, ends[0]),
      h("span", { class: "legend" }, h("span", { class: "usual" }, "Strategy")),
      h("span", {}, ends[1]),
    ),
  );
}

/**
 * @param {Leak} leak
 * @param {string | null} player
 */
function examples(leak, player) {
  const items = leak.examples.map(({ deal, event, position, stage, hand, chances, loss_bb }) => {
    const query = new URLSearchParams({ at: String(event), ...(player !== null && { player }) });
    const mix = Object.entries(chances)
      .sort(([, one], [, other]) => other - one)
      .filter(([, chance]) => chance >= 0.005)
      .map(([deed, chance]) => `${deed}\u00a0${percent(chance, 0)}`);
    const link = h(
      "a",
      { href: `/review/deal/${deal}?${query}` },
      hand ? cardRow(hand.cards, hand.plays) : cardRow([null, null, null, null]),
      h(
        "span",
        { class: "what" },
        h("small", {}, `${position} · ${stage}`),
        h("span", {}, `Strategy: ${mix.join(", ")}`),
      ),
      h("span", { class: "bad" }, !!loss_bb && `−${bb(loss_bb)}`),
    );
    return h("li", {}, link);
  });
  return h("ol", { class: "decisions" }, items);
}

/**
 * @param {Habit[]} habits Those of one kind of spot.
 * @param {Set<string>} leaking
 */
function spotTable(habits, leaking) {
  const rows = habits.map((habit) =>
    h(
      "tr",
      {
        class: leaking.has(habit.pattern) ? "leaking" : habit.chances < FEW ? "few" : null,
        title: inWords(habit),
      },
      h("th", { scope: "row" }, capital(habit.deed)),
      h("td", {}, h("i", { class: "gauge", ...shares(habit) })),
      h("td", { class: "number" }, h("b", {}, percent(habit.count / habit.chances, 0))),
      h("td", { class: "number muted" }, percent(habit.expected / habit.chances, 0)),
      h("td", { class: "number muted" }, h("small", {}, `of ${chips(habit.chances)}`)),
    ),
  );
  const head = ["Choice", "Gauge", "Played", "The strategy", "Chances"].map((text) =>
    h("th", {}, h("span", { class: "unseen" }, text)),
  );
  return h(
    "table",
    {},
    h("caption", {}, habits[0].spot_name),
    h("thead", {}, h("tr", {}, head)),
    h("tbody", {}, rows),
  );
}

/**
 * @param {Tally} tally
 * @param {number} [whole] The share that fills the bar.
 */
function shares({ count, chances, expected }, whole = 1) {
  return { "--own": count / chances / whole, "--usual": expected / chances / whole };
}

/** @param {Tally} tally */
function inWords({ count, chances, expected }) {
  return `${chips(count)} of ${chips(chances)}, where the strategy averages ${expected.toFixed(1)}`;
}

/** @param {AbortSignal} signal */
async function showCompany(signal) {
  const query = chosen();
  const current = query.get("player");
  query.delete("player");
  /** @type {import("../server").Regulars} */
  const { players } = await api(`/api/review/players?${query}`, { signal });
  const link = (/** @type {string} */ player, /** @type {import("../dom.js").Child[]} */ label) => {
    const href = location.pathname + searchWith({ player });
    return h("a", { class: "button small", href }, label);
  };
  const others = players.filter(({ name }) => name !== current).slice(0, MOST_PLAYERS);
  byId("company").hidden = !others.length;
  fill(
    byId("players"),
    current !== null && link("", ["Your own leaks"]),
    others.map(({ name, deals }) => link(name, [h("bdi", {}, name), h("small", {}, chips(deals))])),
  );
}

allowImports(() => filters.load());
filters.load();
