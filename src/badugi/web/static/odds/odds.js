// The odds page: each change rewrites the address, and asks the server again.
import { api, byId, fill, h } from "../dom.js";
import { share } from "../share.js";
import { latest } from "../waiting.js";
import { discardAnswer, drawAnswer, equityAnswer, GISTS, startingAnswer } from "./answers.js";
import { Form } from "./form.js";
import { fromAddress, toAddress } from "./question.js";

const TYPING_PAUSE_MS = 120;
const SLOW_MS = 700;
const HALF_TYPED_MS = 600;
const FIRST_USE = "Starting the calculator. Its first use compiles it, which takes a few seconds.";

const question = fromAddress(location.search);
const form = new Form(question, changed);
const views = [...byId("views").querySelectorAll("button")];
const ask = latest(byId("answer"), (why) => withhold(why, true));
let warm = false;
let shownView = question.view;

for (const button of views) {
  const view = /** @type {import("./question.js").View} */ (button.value);
  button.addEventListener("click", () => form.change({ view }));
}
changed(false);

/** @param {boolean} typing */
function changed(typing) {
  for (const button of views) button.ariaPressed = String(button.value === question.view);
  byId("question").hidden = question.view === "starting";
  if (shownView !== question.view) fill(byId("answer"));
  shownView = question.view;
  fill(byId("gist"));
  say("");
  ask((signal) => answer(signal, typing));
}

/**
 * @param {AbortSignal} signal Once it is aborted, the server drops the work too.
 * @param {boolean} typing
 */
async function answer(signal, typing) {
  if (typing) await pause(TYPING_PAUSE_MS);
  signal.throwIfAborted();
  const { view, hands } = question;
  history.replaceState(null, "", toAddress(question));
  const needed = { equity: hands, discard: hands, draw: hands.slice(0, 1), starting: [] }[view];
  if (needed.some((hand) => !hand.trim())) return withhold("Pick or type the cards.", false);

  const slow = setTimeout(() => signal.aborted || say(warm ? "Working…" : FIRST_USE), SLOW_MS);
  try {
    const url = `/api/odds/${view}${toAddress(question)}`;
    show(await api(url, { signal }).finally(() => clearTimeout(slow)));
    warm = true;
  } catch (error) {
    if (typing) await pause(HALF_TYPED_MS); // half a card is no mistake while the rest may come
    throw error;
  }
}

/** @param {number} ms */
function pause(ms) {
  return new Promise((resume) => setTimeout(resume, ms));
}

/** @param {any} report */
function show(report) {
  const parts = {
    equity: () => equityAnswer(report, setKeep),
    draw: () => drawAnswer(report),
    discard: () => discardAnswer(report),
    starting: () => startingAnswer(report),
  }[question.view]();
  const onclick = () =>
    share("This question", "The link opens it, with its answer.", `/odds${toAddress(question)}`);
  const link = h("button", { type: "button", class: "small share", onclick }, "Share");
  fill(byId("answer"), parts, link);
  fill(byId("gist"), GISTS[question.view](report));
  say("");
}

/**
 * The last answer goes, so that it is never taken for the answer to this question.
 * @param {string} why
 * @param {boolean} isError
 */
function withhold(why, isError) {
  fill(byId("answer"));
  say(why, isError);
}

/** @param {string} text */
function say(text, isError = false) {
  byId("status").textContent = text;
  byId("status").classList.toggle("error", isError);
}

/**
 * @param {number} seat
 * @param {string} rank
 */
function setKeep(seat, rank) {
  const hands = question.hands.map((hand, at) => (at === seat ? `${hand}@keep=${rank}` : hand));
  form.change({ hands });
}
