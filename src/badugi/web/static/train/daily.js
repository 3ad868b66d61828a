// The daily puzzle's link on the front page. It asks for the cards only once it is in sight.
import { cardRow } from "../cards.js";
import { api, byId, fill, h } from "../dom.js";
import { countOf } from "../words.js";
import { trainerUrl } from "./drills.js";

const link = byId("daily");

async function draw() {
  /** @type {import("../server").DailyPuzzle} */
  const { spot, progress } = await api(trainerUrl("daily"));
  const { scene, own } = spot;
  const question = `${scene.seats[own.seat].name}, ${scene.stage.toLowerCase()}. What do you do?`;
  const answered = `${progress.daily ? "Solved" : "Missed"}. There is a new one tomorrow.`;
  const news = [
    progress.streak > 0 && `${countOf(progress.streak, "day")} in a row`,
    progress.due[0] > 0 && `${countOf(progress.due[0], "drill")} due`,
  ].filter(Boolean);
  fill(
    link,
    h("b", {}, "Daily puzzle", news.length > 0 && h("small", {}, news.join(" · "))),
    h("p", {}, progress.daily === null ? question : answered),
    cardRow(own.hand.cards, own.hand.plays),
  );
}

const sight = new IntersectionObserver((entries) => {
  if (!entries.some((entry) => entry.isIntersecting)) return;
  sight.disconnect();
  draw().catch(() => {}); // the link works without
});
addEventListener("pageshow", () => sight.observe(link));
