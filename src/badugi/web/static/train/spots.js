// The trainer: deal a spot that is fresh, due or the day's, take an answer, and show its grade.
import { withCards } from "../cards.js";
import { badge, explanation, named, refine, thinking } from "../coach/advice.js";
import { api, byId, failure, fill, h, sentence } from "../dom.js";
import { recall, remember } from "../memory.js";
import { keyed } from "../room/buttons.js";
import { latest, once } from "../waiting.js";
import { countOf, gain } from "../words.js";
import { ask, drawControls, drawTable } from "./asking.js";
import {
  answerMarks,
  dayName,
  drawTabs,
  inDays,
  ratingOf,
  takeInMistakes,
  trainerUrl,
} from "./drills.js";
import { chooseFilters, USUAL_FILTERS } from "./filters.js";

/** @typedef {import("./asking.js").Spot} Spot */
/** @typedef {import("../server").TrainingGrade} Grade */
/** @typedef {import("../server").DrillProgress} Progress */

const MOST_MARKS = 12;
const linked = Object.fromEntries(new URLSearchParams(location.search));
const mode = "due" in linked ? "due" : "daily" in linked ? "daily" : "spots";
const [result, felt, rest] = [byId("result"), byId("felt"), byId("rest")];
/** @type {boolean[]} Those of this visit that counted. */
const answers = [];
/** @type {Progress | undefined} */
let progress;
/** @type {(() => Record<string, string>) | undefined} */
let filters;
let hasTakenInMistakes = false;

const askGrade = latest(result, (why) => {
  fill(result, failure(why));
  drawControls("", [nextButton()]);
});
const askSpot = latest(felt, (why) => {
  showInstead(failure(why), h("button", { onclick: dealNext }, "Try again"));
});
// These two do not wait, since their buttons go at once and a newer choice may overtake them.
const dealNext = once(() => deal());
const answer = once(grade);

/** @param {string} [seed] */
function deal(seed = String(Math.floor(1e9 * Math.random()))) {
  askGrade(() => fill(result));
  fill(byId("story"));
  drawControls(h("span", { class: "coach" }, thinking("Dealing…")), []);
  askSpot(async (signal) => {
    const query = await nextQuery(seed, signal);
    if (!query) return showNothingDue();
    /** @type {Spot} */
    const spot = { ...(await api(trainerUrl("spot", query), { signal })), query };
    if (mode !== "due") history.replaceState(null, "", `?${new URLSearchParams(query)}`);
    if (filters && !query.leak) remember("trainer", filters());
    document.body.classList.remove("resting");
    drawAbout(spot);
    ask(spot, answer);
    prepare(spot, signal).catch(() => {}); // it only saves time
  });
}

/**
 * What names the next spot. Null if nothing is due.
 * @param {string} seed
 * @param {AbortSignal} signal
 * @returns {Promise<Record<string, string> | null>}
 */
async function nextQuery(seed, signal) {
  if (mode === "due") {
    if (!hasTakenInMistakes) await takeInMistakes(signal).catch(() => {}); // the others are still due
    hasTakenInMistakes = true;
    /** @type {import("../server").DueDrill} */
    const due = await api(trainerUrl("due"), { signal });
    drawProgress(due.progress);
    return due.query && { ...due.query, seed };
  }
  const { today, topics } = progress ?? drawProgress(await api(trainerUrl("progress"), { signal }));
  if (mode === "daily") return { daily: linked.daily || today };

  // A link says all that it wants, so that it deals the same to everyone.
  const start = { ...USUAL_FILTERS, ...(linked.seed || linked.leak ? {} : recalled()), ...linked };
  filters ??= chooseFilters(byId("filters", HTMLFormElement), start, topics, () => deal());
  return { ...filters(), seed };
}

/** The filters of the last visit. A link to a topic keeps only their table. */
function recalled() {
  const { position, in_pot, ...others } = recall("trainer", USUAL_FILTERS);
  return linked.topic ? others : { ...others, position: position ?? "", in_pot: in_pot ?? "" };
}

/**
 * While the player thinks.
 * @param {Spot} spot
 * @param {AbortSignal} signal
 */
async function prepare(spot, signal) {
  if (!hasTakenInMistakes) {
    hasTakenInMistakes = true;
    drawTabs(byId("tabs"), mode, await takeInMistakes());
  }
  await api(trainerUrl("study", spot.query), { signal });
}

/** @param {...import("../dom.js").Child} content In place of the table. */
function showInstead(...content) {
  document.body.classList.add("resting");
  fill(rest, content);
}

function showNothingDue() {
  const days = progress?.next_due_in;
  const next = days
    ? `Your next drill comes back ${inDays(days)}.`
    : "Spots that you miss come back here, with the mistakes in your deals and the leaks that you drill.";
  showInstead(
    h("h2", {}, answers.length ? "All done for today" : "Nothing is due"),
    answers.length > 0 && answerMarks(answers),
    h("p", { class: "muted" }, next),
    h(
      "p",
      { class: "row" },
      h("a", { class: "button primary", href: "/train" }, "Fresh spots"),
      h("a", { class: "button", href: "/review/leaks" }, "Find your leaks"),
    ),
  );
}

/**
 * @param {Spot} spot
 * @param {import("../server").Chosen} body
 */
function grade(spot, body) {
  drawTable(spot);
  drawControls(h("span", { class: "coach" }, thinking("Grading…")), []);
  /** @type {Grade | undefined} Only this one can have counted. */
  let first;
  /**
   * @param {Grade} report
   * @param {boolean} isFinal
   */
  function show(report, isFinal) {
    const change = (first ?? report).mark?.rating_change;
    const line = () => [h("b", {}, named(report.played)), badge(report)];
    const points =
      !!change && h("span", { class: "points" }, gain(change), h("span", {}, " rating"));
    const prompt = h("span", { class: "coach" }, h("span", { class: "answer" }, line(), points));
    fill(result, h("p", { class: "answer" }, line()), explanation(report, isFinal));
    if (first) return byId("controls").querySelector(".prompt")?.replaceChildren(prompt);

    first = report;
    if (report.mark) answers.push(report.mark.is_right);
    drawControls(prompt, [h("a", { class: "button", href: spot.board }, "Analyse"), nextButton()]);
    drawProgress(report.progress);
    drawAbout(spot, report);
  }
  askGrade((signal, shown) => {
    shown(); // the last grade went with its spot
    return refine(trainerUrl("answer", spot.query), show, { body, signal });
  });
}

function nextButton() {
  const onclick = mode === "daily" ? () => location.assign("/train") : dealNext;
  return keyed(mode === "daily" ? "More spots" : "Next spot", "N", { class: "primary", onclick });
}

/**
 * Where the spot is from. Its topic and its rating would be hints, so they wait for the answer.
 * @param {Spot} spot
 * @param {Grade} [report]
 */
function drawAbout(spot, report) {
  const facts = report && [spot.topic, spot.rating && `rated ${spot.rating}`].filter(Boolean);
  fill(
    byId("about"),
    h("h2", {}, titleOf(spot)),
    spot.leak && leakMarks(spot, report),
    facts && h("p", { class: "muted" }, `${facts.join(", ")}. `, outcomeOf(report)),
    report && spot.mistake && originOf(spot.mistake),
  );
}

/** @param {Spot} spot */
function titleOf({ leak, mistake, query }) {
  if (leak) return `Leak: ${leak}`;
  if (query.daily) return `Puzzle of ${dayName(query.daily, { day: "numeric", month: "long" })}`;
  if (query.card) return mistake ? "From one of your deals" : "A spot that you missed";
  return "A fresh spot";
}

/**
 * The set that is under way. A finished one stays only until the next spot.
 * @param {Spot} spot
 * @param {Grade} [report]
 */
function leakMarks({ query }, report) {
  const size = progress?.set_size ?? 0;
  const set = progress?.leaks.find((leak) => leak.query.leak === query.leak)?.answers ?? [];
  return answerMarks(set.length < size || report?.mark ? set : [], size);
}

/** @param {Grade} report */
function outcomeOf({ mark, unsaved }) {
  if (unsaved) return `This answer was not saved. ${sentence(unsaved)}`;
  if (!mark) return "You have answered it before, so this does not count.";
  const spot = mark.back_in && `It comes back ${inDays(mark.back_in)}.`;
  const set =
    mark.next_set_in && `The set is done, and the next is due ${inDays(mark.next_set_in)}.`;
  return [spot, set].filter(Boolean).join(" ");
}

/** @param {import("../server").MistakeOrigin} mistake */
function originOf({ deal, event, played }) {
  const link = h("a", { href: `/review/deal/${deal}?at=${event}` }, "In the deal");
  return h("p", { class: "muted" }, link, " you chose: ", withCards(played), ".");
}

/** @param {Progress} news */
function drawProgress(news) {
  progress = news;
  drawTabs(byId("tabs"), mode, progress);
  const figures = [
    [ratingOf(progress), "rating"],
    [countOf(progress.streak, "day"), "in a row"],
    [`${answers.filter(Boolean).length} of ${answers.length}`, "right"],
  ].map(([figure, name]) => h("span", {}, h("b", {}, figure), name));
  fill(byId("score"), figures, answers.length > 0 && answerMarks(answers.slice(-MOST_MARKS)));
  return progress;
}

byId("show-filters").hidden = mode !== "spots";
byId("show-filters").onclick = () => {
  const button = byId("show-filters");
  button.ariaExpanded = String(button.ariaExpanded !== "true");
};
document.addEventListener("keydown", (event) => {
  const isTyping = event.target instanceof Element && event.target.matches("[type=number], select");
  if (isTyping || event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
  const button =
    /^\w$/.test(event.key) && document.querySelector(`[aria-keyshortcuts="${event.key}" i]`);
  if (button instanceof HTMLElement) button.click();
});
drawTabs(byId("tabs"), mode);
deal(linked.seed);
