// The expert's manual, laid out from the words and hands that the server gives.
import { cardInline, withCards } from "../cards.js";
import { byId, fill, h } from "../dom.js";
import { drawTable, pageData, SIDE_NAMES, SIDES } from "./table.js";

/** @type {import("../server").BombManual} */
const { rows, introduction, steps, primer, example } = pageData();

/** @param {import("../server").BombHand} hand */
function drawHand({ cards, plays, name }) {
  const tiles = cards.map((card) => h(plays.includes(card) ? "span" : "s", {}, cardInline(card)));
  return h("figure", {}, h("div", { class: "tiles" }, tiles), h("figcaption", {}, name));
}

const lessons = primer.map(({ title, text, verb, hands }) =>
  h(
    "div",
    { class: "lesson" },
    h("div", {}, h("h3", {}, title), h("p", {}, text)),
    h("div", { class: "versus" }, drawHand(hands[0]), h("em", {}, verb), drawHand(hands[1])),
  ),
);
const walks = example.hands.flatMap((line, side) => [
  h(
    "p",
    { class: SIDES[side] },
    h("b", {}, SIDE_NAMES[side]),
    withCards(` shows ${line.cards[0]} then ${line.cards[1]}. Its line runs ${line.route}.`),
  ),
  drawHand(line),
]);

fill(byId("introduction"), introduction);
fill(byId("steps"), ...steps.map((step) => h("li", {}, step)));
fill(byId("table"), drawTable(rows));
fill(byId("primer"), lessons);
fill(
  byId("example"),
  h("div", { class: "stack" }, walks, h("p", {}, h("b", {}, example.reason))),
  drawTable(rows, example.hands),
);
byId("print").addEventListener("click", () => print());
