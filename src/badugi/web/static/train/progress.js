// How the drills are going: the rating, the streak, what is due, and each leak and topic.
import { api, byId, fill, h, svg } from "../dom.js";
import { latest } from "../waiting.js";
import { capital, chips, countOf, percent } from "../words.js";
import {
  answerMarks,
  dayAfter,
  dayName,
  drawTabs,
  inDays,
  ratingOf,
  takeInMistakes,
  trainerUrl,
} from "./drills.js";

/** @typedef {import("../server").DrillProgress} Progress */
/** @typedef {import("../dom.js").Child} Child */

const WEEK = [0, 1, 2, 3, 4, 5, 6];
const LEAST_RATING_SPAN = 100;
const FEWEST_TO_JUDGE = 5;

/**
 * @param {string} title
 * @param {Child} figure
 * @param {Child | Child[]} note
 * @param {Child} picture
 */
function tile(title, figure, note, picture) {
  const line = h("p", { class: "figure" }, h("b", {}, figure), h("span", {}, note));
  return h("section", { class: "panel tile" }, h("h2", {}, title), line, picture);
}

/** @param {Progress} progress */
function ratingTile(progress) {
  const answered = progress.topics.reduce((sum, topic) => sum + topic.answered, 0);
  const ratings = Object.values(progress.days);
  const wait = h("p", { class: "muted small" }, "Its graph begins on your second day.");
  const note = `after ${countOf(answered, "answer")}`;
  return tile("Puzzle rating", ratingOf(progress), note, ratings.length > 1 ? line(ratings) : wait);
}

/** @param {number[]} ratings */
function line(ratings) {
  const [low, high] = [Math.min(...ratings), Math.max(...ratings)];
  const span = Math.max(high - low, LEAST_RATING_SPAN);
  const y = (/** @type {number} */ rating) => 0.5 - (rating - (low + high) / 2) / span;
  const d = `M${ratings.map((it, at) => `${at / (ratings.length - 1)} ${y(it)}`).join("L")}`;
  const label = `From ${ratings[0]} to ${ratings.at(-1)} in ${countOf(ratings.length, "day")} of drills`;
  const frame = { viewBox: "0 0 1 1", preserveAspectRatio: "none" };
  return svg("svg", { ...frame, role: "img", "aria-label": label }, svg("path", { d }));
}

/** @param {Progress} progress */
function streakTile({ streak, best_streak, days, today }) {
  const week = WEEK.toReversed().map((ago) => {
    const isDone = dayAfter(today, -ago) in days;
    const mark = h("i", { class: isDone ? "day done" : "day" }, isDone && "✓");
    return h("li", {}, mark, dayName(today, { weekday: "short" }, -ago));
  });
  const note = best_streak > 0 && `your best is ${chips(best_streak)}`;
  return tile("Streak", countOf(streak, "day"), note, h("ol", { class: "week" }, week));
}

/** @param {Progress} progress */
function dueTile({ due, today }) {
  const week = due.map((count, days) => {
    const bar = h("i", { class: "bar", "--share": count / Math.max(...due, 1) });
    return h(
      "li",
      {},
      count > 0 && h("b", {}, count),
      bar,
      dayName(today, { weekday: "short" }, days),
    );
  });
  const start =
    due[0] > 0 && h("a", { class: "button small primary", href: "/train?due" }, "Start");
  return tile("Due today", chips(due[0]), start, h("ol", { class: "week" }, week));
}

/** @param {Progress} progress */
function leakList({ leaks, set_size }) {
  const rows = leaks.map(({ name, query, due_in, answers }) =>
    h(
      "a",
      { class: "panel drill", href: `/train?${new URLSearchParams(query)}` },
      h("b", {}, name),
      h("span", { class: due_in ? "muted" : "good" }, capital(`due ${inDays(due_in)}`)),
      answerMarks(answers, set_size),
    ),
  );
  const find = h("a", { href: "/review/leaks" }, "Find your leaks");
  const none = h("p", { class: "muted" }, "A leak that you drill comes back, until it has closed.");
  const heading = h("div", { class: "row spread" }, h("h2", {}, "Leaks"), find);
  return h(
    "section",
    { class: "stack" },
    heading,
    rows.length ? h("div", { class: "drills" }, rows) : none,
  );
}

/** @param {Progress} progress */
function topicList({ topics }) {
  const lately = (/** @type {boolean[]} */ latest) => latest.filter(Boolean).length / latest.length;
  const judged = topics.filter(({ latest }) => latest.length >= FEWEST_TO_JUDGE);
  const [weakest] = judged.toSorted((a, b) => lately(a.latest) - lately(b.latest));
  const rows = topics.map(({ topic, name, answered, right, latest }) => {
    const isWeakest = judged.length > 1 && topic === weakest.topic && lately(latest) < 1;
    const count = answered ? `${chips(right)} of ${chips(answered)} right` : "Not tried yet";
    return h(
      "a",
      { class: "panel drill", href: `/train?topic=${topic}` },
      h("b", {}, name),
      answered > 0 && h("span", {}, `${percent(lately(latest), 0)} lately`),
      h("i", { class: "meter", "--share": answered ? lately(latest) : 0 }),
      h("small", {}, count, isWeakest && h("em", {}, "Your weakest")),
    );
  });
  const charts = h("a", { href: "/board" }, "Study the charts");
  const heading = h("div", { class: "row spread" }, h("h2", {}, "Topics"), charts);
  return h("section", { class: "stack" }, heading, h("div", { class: "drills" }, rows));
}

/** @param {Progress} progress */
function draw(progress) {
  const tiles = [ratingTile, streakTile, dueTile].map((make) => make(progress));
  drawTabs(byId("tabs"), "progress", progress);
  fill(
    byId("progress"),
    h("div", { class: "tiles" }, tiles),
    leakList(progress),
    topicList(progress),
  );
}

const ask = latest(byId("progress"));
drawTabs(byId("tabs"), "progress");
ask(async (signal, shown) => {
  /** @type {Progress} */
  const stored = await api(trainerUrl("progress"), { signal });
  draw(stored);
  shown();
  const news = await takeInMistakes(signal).catch(() => stored);
  if (news.due[0] !== stored.due[0]) draw(news);
});
