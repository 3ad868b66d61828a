// A profile's public page: the rating, among those of the bots, and the results.
import { api, byId, fill, h } from "../dom.js";
import { graph, tile } from "../graph.js";
import { latest, once } from "../waiting.js";
import { capital, chips, countOf, day, gain, ordinal, percent, signed } from "../words.js";

/** @typedef {import("../server").PlayerPage} Player */

const url = `/api/players/${location.pathname.split("/")[2]}`;
/** A rating with a wider margin is called a first guess. */
const SETTLED_MARGIN = 100;
const whole = (/** @type {number} */ value) => String(Math.round(value));

const EXPLANATION = [
  "Everyone starts at 1500. Outlasting others in a tournament raises the rating, the more so the stronger they are, and going out early lowers it. Of two players 100 apart, the better outlasts the other in about two tournaments of three.",
  "The bots' ratings are fixed, so sit-and-gos against them count too. Only a player's first entry counts. A tournament that its host ends early counts only for those who were out. Cash games, and games with real cards, do not count.",
];

/**
 * @param {import("../server").PlayerCurve} curve
 * @param {string} noun
 */
function curveOf({ start, times, values }, noun) {
  return {
    label: `Over the last ${countOf(times.length, noun)}`,
    start,
    steps: times.map((time, nth) => ({ at: nth + 1, labels: [day(time)] })),
    lines: [{ values }],
  };
}

/** @param {Player} player */
function ratingPanel(player) {
  const { rating, is_you } = player;
  const paragraphs = EXPLANATION.map((text) => h("p", {}, text));
  const how = h("details", { class: "small" }, h("summary", {}, "How it works"), paragraphs);
  if (!rating) {
    const play = is_you && [" ", h("a", { href: "/" }, "Play a sit-and-go"), " to get one."];
    const none = h("p", { class: "muted" }, "No rating yet: it comes from tournaments.", play);
    return [h("h2", {}, "Rating"), none, ladder(player), how];
  }
  const [mean, margin] = [Math.round(rating.mean), Math.round(rating.margin)];
  const figure = h("b", {}, mean, h("small", {}, ` ± ${margin}`));
  const range = `very likely between ${mean - margin} and ${mean + margin}`;
  const meaning =
    margin > SETTLED_MARGIN
      ? `A first guess: the true strength is ${range}. Luck weighs heavily in one tournament, so this narrows with each that is played.`
      : `The true strength is ${range}.`;
  return [
    h("h2", {}, "Rating"),
    h("div", { class: "headline" }, tile(figure, `after ${countOf(rating.games, "tournament")}`)),
    h("p", { class: "small" }, meaning),
    rating.games > 1 && graph({ ...curveOf(rating.curve, "tournament"), figure: whole }),
    ladder(player),
    how,
  ];
}

/** @param {Player} player */
function ladder({ name, rating, bot_ratings }) {
  const bots = Object.entries(bot_ratings).map(([level, mean]) => ({
    name: `${capital(level)} bots`,
    mean,
    isOwn: false,
  }));
  const rungs = [
    ...bots.toReversed(),
    ...(rating ? [{ name, mean: rating.mean, isOwn: true }] : []),
  ];
  const rows = rungs
    .toSorted((a, b) => b.mean - a.mean)
    .map((it) =>
      h("li", { class: it.isOwn ? "own" : null }, h("bdi", {}, it.name), whole(it.mean)),
    );
  return h("ol", { class: "ladder", "aria-label": "Beside the bots" }, rows);
}

/** @param {import("../server").PlayerCash} cash */
function cashPanel({ games, deals, big_blinds, curve }) {
  const tiles = [
    tile(gain(big_blinds), "big blinds"),
    tile(chips(games), games === 1 ? "game" : "games"),
    tile(chips(deals), deals === 1 ? "deal" : "deals"),
  ];
  return [
    h("h2", {}, "Cash games"),
    h("div", { class: "headline" }, tiles),
    games > 1 && graph({ ...curveOf(curve, "game"), figure: signed, unit: " bb", isGain: true }),
  ];
}

/** @param {import("../server").PlayerResult} result */
function resultRow({ title, time, place, entries, big_blinds, deals, rating_change }) {
  const outcome = place
    ? [h("b", {}, ordinal(place)), ` of ${chips(entries ?? 0)}`]
    : [gain(big_blinds ?? 0), " bb"];
  const rated = rating_change === null ? "not rated" : ["rating ", gain(Math.round(rating_change))];
  const name = title ?? (place ? "Tournament" : "Cash game");
  return h(
    "tr",
    {},
    h("th", { scope: "row" }, name, h("small", {}, day(time))),
    h("td", { class: "number" }, outcome, h("small", {}, place ? rated : countOf(deals ?? 0))),
  );
}

/** @param {Player} player */
function resultsPanel({ tournaments, results, has_more, is_you }) {
  const heading = h("h2", {}, "Results");
  if (!results.length) return [heading, h("p", { class: "muted" }, "No game has a result yet.")];
  const rows = h("tbody", {}, results.map(resultRow));
  const showMore = once(async () => {
    /** @type {Player} */
    const earlier = await api(`${url}?skip=${rows.childElementCount}`);
    rows.append(...earlier.results.map(resultRow));
    more.hidden = !earlier.has_more;
  });
  const more = h("button", { onclick: showMore, hidden: !has_more }, "Earlier results");
  const tiles = tournaments && [
    tile(chips(tournaments.played), tournaments.played === 1 ? "tournament" : "tournaments"),
    tile(chips(tournaments.won), "won"),
    tile(percent(tournaments.outlasted, 0), "of rivals outlasted"),
  ];
  const privacy =
    "Anyone with this page's link sees it, without the names of the games. Your cards and reviews are never shown.";
  return [
    heading,
    tiles && h("div", { class: "headline" }, tiles),
    h("table", {}, rows),
    more,
    is_you && h("p", { class: "muted small" }, privacy),
  ];
}

latest(byId("player"))(async (signal) => {
  /** @type {Player} */
  const player = await api(url, { signal });
  const since = h("p", { class: "muted" }, `Here since ${day(player.created)}`);
  fill(
    byId("heading"),
    h("div", {}, h("h1", {}, player.name), since),
    player.is_you && h("a", { class: "button", href: "/me" }, "Devices and data"),
  );
  fill(byId("rating"), ratingPanel(player));
  fill(byId("results"), resultsPanel(player));
  byId("cash").hidden = !player.cash;
  if (player.cash) fill(byId("cash"), cashPanel(player.cash));
});
